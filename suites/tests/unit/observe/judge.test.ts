import { expect, test } from 'vitest';
import { judge } from '../../../../src/harness/observe/trial/judge.js';
import { control, field, ORIGIN, seed, view } from './samples.js';

const form = control('Go', '/', { fields: [field('x')] });
const before = view('/', { controls: [form], lines: ['Welcome'] });
const exchange = (more = {}) => ({
  method: 'POST',
  url: `${ORIGIN}/`,
  document: true,
  status: 200,
  body: '',
  sent: { body: '' },
  ...more,
});
const redirect = [exchange({ status: 303 }), exchange({ method: 'GET' })];
const reply = (body) => [exchange({ document: false, body: JSON.stringify(body) })];

function answerTo({ exchanges = [exchange()], activity = {}, path = '/', ...after }) {
  const done = { asked: [], alerts: [], invalid: [], outside: [], mutations: 0, ...activity };
  const pressed = { control: form, typed: ['sample'], before, activity: done };
  const answer = judge({ pressed, after: view(path, after), exchanges, spoke: false, standing: new Set(), seed });
  return answer.shown ?? 'refused';
}

test.each([
  ['a status of 403', { exchanges: [exchange({ status: 403 })] }],
  ['no answer', { exchanges: [exchange({ status: 0 })] }],
  ['a redirect to a page that fails', { exchanges: [redirect[0], exchange({ method: 'GET', status: 500 })] }],
  ['an error in JSON', { exchanges: reply({ errors: [{ message: 'No' }] }) }],
  ['ok: false', { exchanges: reply({ ok: false }) }],
  ['text marked as an error', { errors: ['Ei käy'], lines: ['Ei käy', 'Walnut oil'] }],
  ['an error beside the form and a new button', { errors: ['Ei käy'], controls: [form, control('Log', '/log')] }],
  ['an error on a page of other forms', { errors: ['No such table'], controls: [control('Log', '/log')] }],
  ['a complaint in plain text', { lines: ['You may not do that.'], path: '/other' }],
  ['a complaint in German', { lines: ['Eingabe ungültig'], path: '/other' }],
  ['the form again, in unknown words', { controls: [form], lines: ['Ei käy'] }],
  ['a GET form that is denied', { exchanges: [exchange({ method: 'GET' })], lines: ['Invalid code'] }],
  ['a value that the browser turns down', { exchanges: [], activity: { invalid: ['x: too short'] } }],
  ['a form that goes to another site', { exchanges: [], activity: { outside: ['https://pay.example'] } }],
])('%s is a refusal', (_, seen) => expect(answerTo(seen)).toBe('refused'));

test.each([
  ['stored data', { controls: [form], lines: ['1. Walnut oil'] }, 'data'],
  ['a search with no result', { exchanges: [exchange({ method: 'GET' })], lines: ['Sorry, not found'] }, 'page'],
  ['a confirmation in red', { controls: [control('Yes', '/yes')], errors: ['This cannot be undone'] }, 'controls'],
  ['a download', { exchanges: [exchange({ download: true })] }, 'file'],
  ['a preview', { controls: [form], lines: ['sample'] }, 'echo'],
  ['a redirect that hands the text on', { exchanges: redirect, path: '/results?q=sample' }, 'nothing'],
  ['thanks for whatever it was', { lines: ['Thank you'], path: '/done' }, 'mute'],
  ['a figure', { controls: [form], lines: ['6 letters'] }, 'nothing'],
  ['a redirect that drops the text', { exchanges: redirect, path: '/home' }, 'mute'],
])('%s is accepted', (_, seen, shown) => expect(answerTo(seen)).toBe(shown));
