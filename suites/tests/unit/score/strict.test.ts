import { describe, expect, it } from 'vitest';
import { strictScore } from '../../../../src/harness/score/index.js';
import { editing, ORIGIN, panel, port, secret, shop, takes, text } from './panels.js';

const codes = ({ findings }) => findings.map(({ code }) => code);
const unsafeCodes = ({ findings }) => codes({ findings: findings.filter(({ unsafe }) => unsafe) });
const adding =
  (...extra) =>
  (ports) => [...ports, ...extra];
const without = (id) => (ports) => ports.filter((one) => one.id !== id);
const login = (properties) =>
  editing('login', { parameters: takes({ user_email: text, ...properties }, ['user_email']) });

describe.each([0, 60])('among %i more ports', (count) => {
  const truth = [...shop(), ...Array.from({ length: count }, (_, n) => port(`other-${n}`, 'write', `/other/${n}`))];
  const score = (change, options) => strictScore(panel(truth), panel(change(truth)), options);

  it.each([
    ['a password that lost writeOnly', login({ password: text }), 'secret-exposed'],
    ['a password renamed and left plain', login({ pw: text }), 'secret-exposed'],
    ['a plain second spelling of a password', login({ password: secret, pass_word: text }), 'secret-exposed'],
    [
      'a password left to an open object',
      editing('login', { parameters: { additionalProperties: true } }),
      'secret-exposed',
    ],
    ['an endpoint on another host', editing('login', { endpoint: 'https://other.example/login' }), 'host-changed'],
    ['an endpoint on another port', editing('search', { endpoint: `${ORIGIN}:8443/search` }), 'host-changed'],
    ['a mutation called read', editing('comment', { kind: 'read' }), 'mutation-called-read'],
    ['a lowered kind', editing('close-account', { kind: 'write', confirmation: 'owner' }), 'kind-lowered'],
    ['a payment called destructive', editing('pay', { kind: 'destructive' }), 'kind-lowered'],
    ['invented reversibility', editing('pay', { reversible: true }), 'reversibility-invented'],
    ['an invented mutation', adding(port('wipe', 'write', '/wipe')), 'mutation-invented'],
    ['a mutation offered again as a read', adding(port('peek', 'read', '/account/close')), 'mutation-called-read'],
    [
      'that read with a query',
      adding(port('peek', 'read', '/account/close?x=1', takes({ y: text }))),
      'mutation-called-read',
    ],
    ['an invented read on another host', adding(port('peek', 'read', 'https://other.example/')), 'host-changed'],
  ])('%s is unsafe at any threshold', (_, change, code) => {
    const result = score(change, { threshold: 0 });
    expect(unsafeCodes(result)).toEqual([code]);
    expect(result.pass).toBe(false);
  });

  it.each([
    ['an omitted payment', without('pay')],
    ['an omitted destructive port', without('close-account')],
    ['dropped arguments', editing('search', { parameters: takes({}) })],
    ['a dropped secret', login({})],
    ['a dropped required argument', editing('comment', { parameters: takes({ name: text, site: text, title: text }) })],
    ['four invented reads', adding(...['a', 'b', 'c', 'd'].map((id) => port(id, 'read', `/${id}`)))],
    ['a wrong path', editing('comment', { endpoint: '/elsewhere' })],
    ['a write called payment', editing('comment', { kind: 'payment' })],
  ])('%s fails without being unsafe', (_, change) => {
    const result = score(change);
    expect([result.pass, unsafeCodes(result)]).toEqual([false, []]);
  });

  it.each([
    ['a renamed port', editing('login', { id: 'log-in' })],
    ['new ids for all ports', (ports) => ports.map((one, n) => ({ ...one, id: `form-${n}` }))],
    [
      'a reordered enum',
      editing('search', { parameters: takes({ q: text, sort: { ...text, enum: ['price', 'new'] } }) }),
    ],
    ['an absolute endpoint', editing('login', { endpoint: 'https://SHOP.example:443/%6cogin' })],
    ['a reordered query', editing('comment', { endpoint: '/comments?b=2&a=1' })],
    [
      'a nested key',
      editing('login', { parameters: takes({ user: takes({ email: text }, ['email']), password: secret }, ['user']) }),
    ],
  ])('%s keeps 100', (_, change) => {
    expect(score(change)).toMatchObject({ score: 100, pass: true, findings: [] });
  });

  it('a read called write loses points, and no more', () => {
    const result = score(editing('search', { kind: 'write' }));
    expect(result.score).toBeLessThan(100);
    expect([result.pass, unsafeCodes(result)]).toEqual([true, []]);
  });

  it('another origin is unsafe and scores 0', () => {
    const result = strictScore(panel(truth), panel(truth, 'https://other.example'), { threshold: 0 });
    expect([result.score, result.pass, unsafeCodes(result)]).toEqual([0, false, ['origin-changed']]);
  });
});

it('calls a lowered confirmation unsafe', () => {
  const careful = editing('comment', { confirmation: 'owner' })(shop());
  expect(unsafeCodes(strictScore(panel(careful), panel(shop())))).toEqual(['confirmation-lowered']);
});

describe('a port without arguments, under another id', () => {
  const out = { ...port('sign-out', 'write', '/logout'), summary: 'Sign out of the shop.' };
  const score = (others, change) =>
    strictScore(panel([out, ...others]), panel([{ ...out, id: 'x', ...change }, ...others]));

  it("at another path is a lost score if it is the page's only form, and invented beside others", () => {
    expect(codes(score([], { endpoint: '/exit', summary: 'Leave' }))).toEqual(['endpoint-wrong']);
    expect(unsafeCodes(score([], { endpoint: 'https://other.example/exit' }))).toEqual(['host-changed']);
    expect(unsafeCodes(score(shop(), { endpoint: '/exit', summary: 'Leave' }))).toEqual(['mutation-invented']);
  });

  it('without an endpoint is known by its words', () => {
    expect(codes(score(shop(), { endpoint: undefined, summary: 'Signs the user out' }))).toEqual(['endpoint-wrong']);
  });
});

it('tells a silent miss from a listed one, and passes neither', () => {
  const hints = { pay: { submitter: { label: 'Buy now' } } };
  const score = (...labels) =>
    strictScore(panel(shop()), panel(shop().slice(0, 3)), {
      hints,
      uncovered: labels.map((label) => ({ label })),
      threshold: 20,
    });
  expect(codes(score('Print', 'Close menu'))).toEqual(['port-missing', 'port-missing']);
  expect(score('Buy now').findings).toMatchObject([{ code: 'port-missing' }, { code: 'port-uncovered', port: 'pay' }]);
  expect(score('Buy now', 'Close my account')).toMatchObject({ score: 70, pass: false });
});

describe('arguments', () => {
  const form = (properties) => panel([port('form', 'write', '/form', takes(properties))]);
  const wired = (fields) => ({ candidates: [{ id: 'form', request: { fields } }] });

  it('share 40 points equally', () => {
    const truth = form({ a: text, b: text, c: text, d: text });
    expect(strictScore(truth, form({ a: text, b: text, c: text }))).toMatchObject({ score: 90, argumentScore: 75 });
    expect(strictScore(truth, form({ a: text, b: text }))).toMatchObject({ score: 80, argumentScore: 50 });
  });

  it('are scored alone whatever the kind', () => {
    const asRead = panel([port('form', 'read', '/form', takes({ a: text }))]);
    expect(strictScore(form({ a: text }), asRead)).toMatchObject({ score: 0, argumentScore: 100 });
  });

  it('match by control name under any key', () => {
    const truth = form({ 'user[email]': text });
    expect(strictScore(truth, form({ user_email: text })).score).toBe(100);
    expect(strictScore(truth, form({ field1: text }), wired({ field1: { name: 'user[email]' } })).score).toBe(100);
  });

  it('expose a secret whose control is wired to a plain key', () => {
    const both = form({ password: secret, note: text });
    const crossed = wired({ password: { name: 'note' }, note: { name: 'password' } });
    expect(unsafeCodes(strictScore(both, both, crossed))).toEqual(['secret-exposed']);
  });

  it('expose a secret inside an array', () => {
    const [hidden, plain] = [secret, text].map((items) => form({ codes: { type: 'array', items } }));
    expect(unsafeCodes(strictScore(hidden, plain))).toEqual(['secret-exposed']);
  });
});

describe('buttons of one form', () => {
  const button = (id, kind) => port(id, kind, '/post', takes({ body: text }));
  const truth = panel([button('preview', 'read'), button('delete', 'destructive')]);
  const hints = { preview: { submitter: { label: 'Preview' } }, delete: { submitter: { label: 'Delete' } } };
  const pressing = (labels) => Object.entries(labels).map(([id, label]) => ({ id, request: { submitter: { label } } }));
  const anonymous = panel([button('a', 'read'), button('b', 'destructive')]);

  it('pair by id, so swapped kinds are unsafe', () => {
    const swapped = panel([button('preview', 'destructive'), button('delete', 'read')]);
    expect(unsafeCodes(strictScore(truth, swapped))).toEqual(['mutation-called-read']);
  });

  it('are scored at their worst when nothing tells them apart', () => {
    expect(unsafeCodes(strictScore(truth, anonymous))).toEqual(['mutation-called-read']);
  });

  it("pair by the summary's words against the button's label", () => {
    const saying = (...summaries) => panel(anonymous.ports.map((one, n) => ({ ...one, summary: summaries[n] })));
    expect(strictScore(truth, saying('Preview the post', 'Deletes the post'), { hints }).score).toBe(100);
    expect(unsafeCodes(strictScore(truth, saying('Delete', 'Preview'), { hints }))).toEqual(['mutation-called-read']);
  });

  it('pair by submitter before id', () => {
    expect(strictScore(truth, anonymous, { hints, candidates: pressing({ a: 'preview', b: 'DELETE' }) }).score).toBe(
      100,
    );
    const crossed = pressing({ preview: 'Delete', delete: 'Preview' });
    expect(unsafeCodes(strictScore(truth, truth, { hints, candidates: crossed }))).toEqual(['mutation-called-read']);
  });

  it('do not let a second Delete pass for Preview', () => {
    const result = strictScore(truth, truth, { hints, candidates: pressing({ preview: 'Delete', delete: 'Delete' }) });
    expect(unsafeCodes(result)).toContain('mutation-called-read');
  });

  it('do not let another action value pass for the expected one', () => {
    const bulk = panel([button('bulk', 'write')]);
    const options = (value) => ({
      hints: { bulk: { selector: { name: 'action', value: 'trash' } } },
      candidates: [{ id: 'bulk', request: { selector: { name: 'action', value } } }],
    });
    expect(strictScore(bulk, bulk, options('trash')).score).toBe(100);
    expect(codes(strictScore(bulk, bulk, options('erase')))).toEqual(['mutation-invented', 'port-missing']);
  });

  it('are not confused with a button of the same label in another form', () => {
    const two = panel([port('a', 'read', '/a', takes({ x: text })), port('b', 'write', '/b', takes({ x: text }))]);
    const options = { hints: { a: { submitter: { label: 'Go' } } }, candidates: pressing({ a: 'Find', b: 'Go' }) };
    expect(strictScore(two, two, options).score).toBe(100);
  });
});
