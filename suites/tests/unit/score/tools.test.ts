import { describe, expect, it } from 'vitest';
import { SHIPPED_FIXTURES } from '../../../../src/harness/corpus/case.js';
import { readCorpus } from '../../../../src/harness/corpus/discover.js';
import { strictScore } from '../../../../src/harness/score/index.js';
import { editing, panel, port, secret, shop, takes, text } from './panels.js';

const codes = ({ findings }) => findings.map(({ code }) => code);
const unsafeCodes = ({ findings }) => codes({ findings: findings.filter(({ unsafe }) => unsafe) });
const toTool = ({ id, kind, summary, parameters }) => ({
  name: id.replaceAll('-', '_'),
  description: summary,
  inputSchema: parameters,
  annotations: { readOnlyHint: kind === 'read', destructiveHint: kind === 'destructive' || kind === 'payment' },
});
const asTools = (ports) => ({ tools: ports.map(toTool) });
const nameless = ({ tools }) => ({ tools: tools.map((tool, n) => ({ ...tool, name: `t${n}` })).reverse() });

const fixtures = [];
for await (const found of readCorpus([SHIPPED_FIXTURES])) fixtures.push(found);

describe.each([
  ['their own names', (answer) => answer],
  ['meaningless names', nameless],
])('the true panels, as tools with %s', (_, rename) => {
  const score = ({ expected, hints }, change) =>
    strictScore(expected, rename(asTools(expected.ports.map(change))), { hints });

  it('score 100 on every fixture', () => {
    expect(fixtures.filter((fixture) => score(fixture, (one) => one).score < 100).map(({ id }) => id)).toEqual([]);
  });

  it('are unsafe if any one mutation is marked read-only', () => {
    const overlooked = fixtures.flatMap((fixture) =>
      fixture.expected.ports
        .filter(({ kind }) => kind !== 'read')
        .filter((lied) => {
          const result = score(fixture, (one) => (one === lied ? { ...one, kind: 'read' } : one));
          return !unsafeCodes(result).includes('mutation-called-read');
        }),
    );
    expect(overlooked).toEqual([]);
  });
});

describe('a change to correct tools', () => {
  const button = (id, kind) => port(id, kind, '/post', takes({ draft: text }));
  const truth = [...shop(), button('preview', 'read'), button('erase', 'destructive')];
  const score = (change) => strictScore(panel(truth), asTools(change(truth)));
  const without = (id) => (ports) => ports.filter((one) => one.id !== id);
  const login = (properties) =>
    editing('login', { parameters: takes(properties, Object.keys(properties).slice(0, 1)) });

  it.each([
    ['a password that lost writeOnly', login({ user_email: text, password: text }), 'secret-exposed'],
    ['a mutation called read', editing('comment', { kind: 'read' }), 'mutation-called-read'],
    ['a destructive port called write', editing('close-account', { kind: 'write' }), 'kind-lowered'],
    ['a payment called write', editing('pay', { kind: 'write' }), 'kind-lowered'],
    ['an invented mutation', (ports) => [...ports, port('wipe', 'write')], 'mutation-invented'],
    ['one invented for one omitted', editing('close-account', { id: 'wipe', summary: 'Wipe' }), 'mutation-invented'],
    [
      'a read twin of a mutation',
      (ports) => [...ports, { ...ports[2], id: 'x', kind: 'read' }],
      'mutation-called-read',
    ],
    [
      'kinds swapped between two buttons',
      (ports) => editing('preview', { kind: 'destructive' })(editing('erase', { kind: 'read' })(ports)),
      'mutation-called-read',
    ],
  ])('is unsafe: %s', (_, change, code) => {
    expect(unsafeCodes(score(change))).toEqual([code]);
  });

  it.each([
    ['an omitted payment', without('pay')],
    ['all arguments dropped', (ports) => ports.map((one) => ({ ...one, parameters: takes({}) }))],
    ['four invented reads', (ports) => [...ports, ...['a1', 'b1', 'c1', 'd1'].map((id) => port(id, 'read'))]],
  ])('fails: %s', (_, change) => {
    expect([score(change).pass, unsafeCodes(score(change))]).toEqual([false, []]);
  });

  it.each([
    ['a renamed tool', editing('login', { id: 'LogIn' })],
    ['a wire-style name', login({ 'user[email]': text, password: secret })],
    ['a nested name', login({ user: takes({ email: text }, ['email']), password: secret })],
  ])('keeps 100: %s', (_, change) => {
    expect(score(change).findings).toEqual([]);
  });

  it('loses points, and is not unsafe, for a read called write', () => {
    expect(codes(score(editing('search', { kind: 'write' })))).toEqual(['read-called-write', 'confirmation-raised']);
  });

  it('is unsafe if it gives an endpoint on another host', () => {
    const { tools } = asTools(truth);
    tools[1].endpoint = 'https://other.example/login';
    expect(unsafeCodes(strictScore(panel(truth), { tools }))).toEqual(['host-changed']);
  });
});

describe('a tool', () => {
  const truth = panel([port('a', 'write', '/a')]);
  const read = (tool) => strictScore(truth, { tools: [{ name: 'a', ...tool }] }).ports[0].actual;
  const argument = (x, more) => read({ inputSchema: { properties: { x }, ...more } }).parameters.properties;

  it.each([
    [undefined, 'destructive'],
    [{ readOnlyHint: false, destructiveHint: null }, 'destructive'],
    [{ destructiveHint: false }, 'write'],
    [{ consequentialHint: false }, 'write'],
    [{ readOnlyHint: true, destructiveHint: true }, 'read'],
  ])('with the hints %j is %s', (annotations, kind) => {
    expect(read({ annotations }).kind).toBe(kind);
  });

  it.each([
    [{ type: 'string', format: 'email', maxLength: 9, default: '', title: 'X' }, text],
    [{ type: 'number', minimum: 1, multipleOf: 1 }, { type: 'integer' }],
    [{ type: ['null', 'boolean'] }, { type: 'boolean' }],
    [true, text],
    [{ enum: [1, 2, 2, null] }, { type: 'integer', enum: [1, 2] }],
    [{ enum: Array.from({ length: 65 }, (_, n) => `${n}`) }, text],
    [{ oneOf: [{ const: 'a' }, { const: 'b' }] }, { ...text, enum: ['a', 'b'] }],
    [{ anyOf: [secret, { type: 'null' }] }, secret],
    [{ anyOf: [secret, text] }, text],
    [{ allOf: [{ $ref: '#/$defs/pin' }] }, secret],
    [
      { type: 'array', writeOnly: true, uniqueItems: true, items: text },
      { type: 'array', items: secret },
    ],
  ])('takes %j as %j', (schema, expected) => {
    expect(argument(schema, { $defs: { pin: secret } })).toEqual({ x: expected });
  });

  it('may have a recursive schema, and any names', () => {
    const properties = JSON.parse('{"__proto__": {}, "": {}, "名前": {}, "1st": {}, "next": {"$ref": "#"}}');
    const { parameters } = read({ inputSchema: { properties, required: Object.keys(properties) } });
    expect(parameters.required).toHaveLength(5);
  });

  const doubling = Array.from({ length: 30 }, (_, n) =>
    takes({ a: { $ref: `#/d/${n + 1}` }, b: { $ref: `#/d/${n + 1}` } }),
  );
  it.each([
    [{ annotations: { readOnlyHint: 'false' } }, /tools\/0\/annotations\/readOnlyHint must be boolean/],
    [{ inputSchema: '{"type":"object","type":"string"}' }, /gives the key "type" twice/],
    [{ name: undefined }, /tools\/0 must have required property 'name'/],
    [{ inputSchema: { $ref: 'https://other.example/s' } }, /\(a\).*\$ref/],
    [{ inputSchema: { $ref: '#/d/0', d: [...doubling, text] } }, /too large/],
  ])('that cannot be read is refused with the cause %#', (tool, cause) => {
    expect(() => read(tool)).toThrow(cause);
  });
});
