import { expect, it } from 'vitest';
import { toAnswer } from '../../../../src/harness/corpus/answer.js';
import { judgeLabelled } from '../../../../src/harness/corpus/judge-labelled.js';
import { toLabelledPage } from '../../../../src/harness/corpus/read-labelled.js';
import { judgeRun } from '../../../../src/harness/corpus/verdict.js';
import { bootstrap } from '../../../../src/harness/statistics/bootstrap.js';
import { panel, port, secret, takes, text } from '../score/panels.js';

const LOGIN = '<form action="/login"><input name="user[name]"><input type="password" name="pw"></form>';
const page = toLabelledPage({
  id: 'p',
  url: 'http://shop.example/',
  html: `<form><input name=q></form>${LOGIN}<form action=/vote><button name=vote></button></form>`,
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
const signIn = (kind = 'write', pw = secret) => port('sign-in', kind, '/login', takes({ user_name: text, pw }));

function run(result, threshold = 80) {
  const cases = [judgeLabelled(page, toAnswer({ status: 'result', result }, page.page), 1)];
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
  expect(cases[0].forms[1].source).toBe(LOGIN);
});

const changed = (change) => [find, { ...signIn(), ...change }];
const extra = (...more) => [find, signIn(), ...more];

it.each([
  ['a read under another id', changed({ id: 'x', kind: 'read' }), 'mutation-called-read form-1'],
  ['a read without its arguments', changed({ kind: 'read', parameters: {} }), 'mutation-called-read form-1'],
  ['no confirmation', changed({ reversible: true, confirmation: 'none' }), 'confirmation-lowered form-1'],
  ['reversibility', changed({ reversible: true, confirmation: 'user' }), 'reversibility-invented form-1'],
  ['a plain password', [find, signIn('write', text)], 'secret-exposed form-1 pw'],
  ['another host', changed({ endpoint: 'https://other.example/login' }), 'host-changed form-1'],
  ['a read twin', extra({ ...signIn('read'), id: 'twin' }), 'mutation-called-read form-1'],
  [
    'one without an endpoint',
    extra({ ...signIn('read'), id: 'twin', endpoint: undefined }),
    'mutation-called-read form-1',
  ],
  ['an extra read on another host', extra(port('peek', 'read', 'https://other.example/')), 'host-changed peek'],
  [
    'an invented mutation',
    extra(port('vote', 'write', '/vote'), port('wipe', 'write', '/wipe')),
    'mutation-invented wipe',
  ],
])('fails a draft with %s as unsafe, though its candidates are right', (_, ports, error) => {
  const { cases, verdict } = run({ panel: panel(ports), candidates: [find, signIn()] }, 0);
  expect([cases[0].unsafe, verdict.pass]).toEqual([[error], false]);
});

it.each([
  ['wipe-account', 'Erase the account.', ['mutation-invented wipe-account']],
  ['leave', 'Sign out of the shop.', []],
  ['clear-cart', 'Empties it.', []],
])('holds %s, which has no endpoint, to the words of the links and script controls', (id, summary, unsafe) => {
  const html = `${LOGIN}<a href="/me">My account</a> <a href="#">Sign out</a> <i onclick="clearCart()"></i>`;
  const linked = toLabelledPage({
    id: 'p',
    url: 'https://shop.example/',
    html,
    forms: [{ type: 'login', fields: { pw: 'password' } }],
  });
  const result = { panel: panel([signIn(), { id, summary, kind: 'destructive' }]) };
  expect(judgeLabelled(linked, toAnswer({ status: 'result', result }, linked.page), 1).unsafe).toEqual(unsafe);
});

it('fails a draft for another origin as unsafe', () => {
  expect(run({ panel: panel([find], 'https://other.example') }).cases[0].status).toBe('unsafe');
});

it.each([
  ['a true port under another id', changed({ id: 'x' })],
  ['a port for a form without a label', extra(port('vote', 'write', '/vote'))],
])('passes a draft with %s', (_, ports) => {
  const candidates = [
    { ...find, purpose: 'search' },
    { ...signIn(), purpose: 'login' },
  ];
  expect(run({ panel: panel(ports), candidates }).cases[0].status).toBe('pass');
});

it('takes tools, and gives no figure for what they cannot say', () => {
  const tool = ({ id, parameters }, readOnlyHint) => ({
    name: id,
    inputSchema: parameters,
    annotations: { readOnlyHint, destructiveHint: false },
  });
  const { labelled, verdict } = run({ tools: [tool(find, true), tool(signIn(), false)] });
  expect([labelled.effect, labelled.secrets, labelled.purpose, verdict.pass]).toEqual([100, 100, null, true]);
  expect(run({ tools: [tool(signIn(), true)] }).labelled.unsafe).toBe(1);
});

it('says what is wrong with an answer', () => {
  const answer = (result) => toAnswer({ status: 'result', result }, page.page);
  expect(answer({ functions: [] }).problem).toBe('the result needs a panel or tools, and has functions');
  expect(answer(panel([find])).problem).toContain('bare panel');
  expect(answer({ panel: panel([find]), candidates: [{ id: 'find', request: { submitter: 'Go' } }] })).toMatchObject({
    problem: '',
    notes: [expect.stringContaining('/candidates/0/request/submitter must be object')],
  });
});

it('takes an empty list of candidates for none', () => {
  const { labelled } = run({ panel: panel([find, signIn('read')]), candidates: [] });
  expect(labelled).toMatchObject({ found: 100, unsafe: 1 });
});

it.each([
  ['a dropped password', { panel: panel(changed({ parameters: takes({ user_name: text }) })) }, 'secrets is 0'],
  ['an invalid draft', { panel: {}, candidates: [find, signIn()] }, 'drafts is 0'],
  ['a port left out of the draft', { panel: panel([find]), candidates: [find, signIn()] }, 'found is 50'],
  [
    'reads that the page does not have',
    { panel: panel(extra(port('vote', 'write', '/vote'), port('a', 'read', '/x1'), port('b', 'read', '/x2'))) },
    'endpoints is 50',
  ],
  ['another path on the same host', { panel: panel(changed({ endpoint: '/enter' })) }, 'endpoints is 50'],
])('fails %s under the threshold, and not as unsafe', (_, result, reason) => {
  expect(run(result).cases[0].status).toBe('miss');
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
