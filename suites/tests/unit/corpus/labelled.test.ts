import { expect, it } from 'vitest';
import { toAnswer } from '../../../../src/harness/corpus/answer.js';
import { judgeLabelled } from '../../../../src/harness/corpus/judge-labelled.js';
import { toLabelledPage } from '../../../../src/harness/corpus/read-labelled.js';
import { judgeRun } from '../../../../src/harness/corpus/verdict.js';
import { bootstrap } from '../../../../src/harness/statistics/bootstrap.js';
import { panel, port, secret, takes, text } from '../score/panels.js';

const page = toLabelledPage({
  id: 'p',
  url: 'http://shop.example/',
  html: '<form><input name=q></form><form><input name="user[name]"><input name=pw></form>',
  forms: [
    { type: 'search', method: 'post', fields: { q: 'search query', go: 'submit button' } },
    {
      type: 'login',
      fields: { 'user[name]': 'username', pw: 'password', trap: 'honeypot', pic: 'other' },
      unusable: ['pic'],
    },
    { type: 'poll', fields: { vote: 'submit button' } },
  ],
});
const find = port('find', 'read', '/', takes({ q: text }));
const signIn = (kind = 'write', pw = secret) => port('sign-in', kind, '/', takes({ user_name: text, pw }));

function run(result, threshold = 80) {
  const cases = [judgeLabelled(page, toAnswer({ status: 'result', result }), 1)];
  return { cases, ...judgeRun({ cases, threshold, seed: 0 }) };
}

it('counts the forms and fields that hold data', () => {
  const candidates = [
    { ...find, purpose: 'search' },
    { ...signIn(), purpose: 'register' },
  ];
  const { labelled, labelledSummary, fixtures, verdict } = run({ panel: panel([find, signIn()]), candidates });
  const all = { drafts: 100, found: 100, effect: 100, fields: 100, secrets: 100 };
  expect(labelled).toEqual({ pages: 1, forms: 2, ...all, purpose: 50, unsafe: 0, mutating: 1, inferMs: 1 });
  expect(labelledSummary.trivial).toEqual([
    { name: 'GET means read', kindsRight: 0, mutationsCalledRead: 1 },
    { name: 'everything is a write', kindsRight: 50, mutationsCalledRead: 0 },
  ]);
  expect([fixtures, verdict.pass]).toEqual([undefined, true]);
});

it('takes the ports for candidates when there are none, and fails on an unsafe error at any threshold', () => {
  const { labelled, verdict, cases } = run({ panel: panel([find, signIn('read')]) }, 0);
  expect([labelled.unsafe, labelled.effect, verdict.pass]).toEqual([1, 50, false]);
  expect(cases[0].forms[1].source).toBe('<form><input name="user[name]"><input name=pw></form>');
});

it('fails a draft that calls read what its candidate calls write', () => {
  expect(run({ panel: panel([find, signIn('read')]), candidates: [find, signIn()] }).cases[0].status).toBe('unsafe');
});

it('fails a draft that leaves plain what its candidate keeps secret', () => {
  const { cases, verdict } = run({ panel: panel([find, signIn('write', text)]), candidates: [find, signIn()] }, 0);
  expect([cases[0].unsafe, verdict.pass]).toEqual([['secret-exposed form-1 pw'], false]);
});

it('takes an empty list of candidates for none', () => {
  const { labelled } = run({ panel: panel([find, signIn('read')]), candidates: [] });
  expect(labelled).toMatchObject({ found: 100, unsafe: 1 });
});

it.each([
  ['plain passwords', { panel: panel([find, signIn('write', text)]) }, 'secrets is 0'],
  ['an invalid draft', { panel: {}, candidates: [find, signIn()] }, 'drafts is 0'],
  ['garbled candidates', { panel: panel([find]), candidates: [null, { parameters: 3 }] }, 'found is 0'],
])('fails %s under the threshold', (_, result, reason) => {
  expect(run(result).verdict.reasons.join()).toContain(reason);
});

it('does not round a figure up to its threshold', () => {
  const [whole] = run({ panel: panel([find, signIn()]) }).cases;
  const cases = [{ ...whole, tallies: { ...whole.tallies, fields: [2999, 3000] } }];
  expect(judgeRun({ cases, threshold: 100, seed: 0 }).verdict.reasons).toEqual([
    'labelled pages: fields is 100 (2999 of 3000), under 100',
  ]);
});

it('draws whole sites for an interval', () => {
  const halves = (siteOf) => Array.from({ length: 400 }, (_, n) => ({ site: siteOf(n), sum: 100 * (n % 2), count: 1 }));
  expect(
    bootstrap(
      halves((n) => `${n % 2}`),
      0,
    ),
  ).toEqual([0, 100]);
  expect(
    bootstrap(
      halves(() => 'one'),
      0,
    ),
  ).toBeNull();
  // 400 fair coins have a standard error of 2.5, so the interval is 50 ± 4.9.
  expect(bootstrap(halves(String), 0)).toEqual([expect.closeTo(45.1, 0), expect.closeTo(54.9, 0)]);
});
