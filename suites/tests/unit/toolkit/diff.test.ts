import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffPanels } from '../../../../src/hardwire/diff/panels.js';
import { normalizePanel, redactParams, validateParams } from '../../../../src/hardwire/format/index.js';

const panelOf = (ports: object[], rest = {}) => ({
  panel: 'hardwire.panel/1',
  origin: 'https://a.example',
  ports: ports.map((port) => ({ id: 'act', kind: 'write', summary: 'Act.', ...port })),
  ...rest,
});
const found = (before, after) =>
  diffPanels(before, after)
    .changes.map(({ severity, code }) => `${severity} ${code}`)
    .join(', ');
const object = (properties = {}, rest = {}) => ({ type: 'object', properties, ...rest });
const array = (items?) => ({ type: 'array', items });
const [text, secret, open] = [{ type: 'string' }, { type: 'string', writeOnly: true }, { additionalProperties: true }];
const oneOf = (...values) => ({ type: 'string', enum: values });

describe('ports', () => {
  it.each([
    [{}, { confirmation: 'user', preconditions: [] }, ''],
    [{}, { summary: 'Do.' }, 'safe text-changed'],
    [{}, { kind: 'read' }, 'weakening kind-lowered, weakening confirmation-lowered'],
    [{}, { kind: 'read', confirmation: 'user' }, 'weakening kind-lowered'],
    [{ kind: 'payment' }, { kind: 'destructive' }, 'weakening kind-lowered'],
    [{ kind: 'destructive' }, { kind: 'payment' }, 'weakening kind-lowered'],
    [{}, { kind: 'payment' }, 'safe kind-raised, safe confirmation-raised'],
    [{ confirmation: 'owner' }, {}, 'weakening confirmation-lowered'],
    [{}, { reversible: true }, 'weakening reversible-added'],
    [{ reversible: true }, {}, 'safe reversible-removed'],
    [{ preconditions: ['a'] }, { preconditions: ['b'] }, 'weakening precondition-removed, breaking precondition-added'],
    [{ endpoint: '/x' }, { endpoint: 'https://A.example:443/x' }, 'safe endpoint-changed'],
    [{ endpoint: '/x' }, { endpoint: '/y' }, 'safe endpoint-changed'],
    [{ endpoint: '/x' }, { endpoint: 'https://a.example.b.example/x' }, 'weakening endpoint-host-changed'],
    [{ endpoint: '/x' }, { endpoint: 'https://a.example:8443/x' }, 'weakening endpoint-host-changed'],
    [{}, { endpoint: 'https://b.example/x' }, 'weakening endpoint-host-changed'],
    [{ endpoint: '/x' }, {}, 'breaking endpoint-removed'],
    [{ expects: text }, {}, 'breaking expects-removed'],
    [{}, { expects: text }, 'safe expects-added'],
    [{}, { id: 'do' }, 'breaking port-renamed'],
    [
      { endpoint: '/x' },
      { id: 'do', summary: 'Do.', reversible: true, endpoint: '/x' },
      'weakening reversible-added, breaking port-renamed, safe text-changed',
    ],
    [{ endpoint: '/x' }, { id: 'do', summary: 'Do.', endpoint: '/y' }, 'breaking port-removed, safe port-added'],
  ])('%j to %j: %s', (before, after, expected) => {
    expect(found(panelOf([before]), panelOf([after]))).toBe(expected);
  });

  it('calls a moved origin weakening, and a lost login port breaking', () => {
    const before = panelOf([{ endpoint: '/x' }], { auth: { loginPort: 'act' } });
    expect(found(before, { ...before, origin: 'https://b.example' })).toBe('weakening origin-changed');
    expect(found(before, { ...before, auth: {} })).toBe('breaking login-port-changed');
  });

  it('sees a laxer way to a guarded endpoint, but lets a listing share its address', () => {
    const erase = { kind: 'destructive', endpoint: '/x', parameters: object({ id: text }, { required: ['id'] }) };
    const peek = { id: 'peek', kind: 'read', endpoint: '/y' };
    const before = panelOf([erase, peek]);
    expect(found(before, panelOf([erase, peek, { ...erase, id: 'twin', kind: 'read' }]))).toContain(
      'weakening safeguard-bypassed',
    );
    expect(found(before, panelOf([erase, { ...peek, endpoint: '/x' }]))).toContain('weakening safeguard-bypassed');
    expect(found(before, panelOf([erase, peek, { id: 'list', kind: 'read', endpoint: '/x' }]))).toBe('safe port-added');
  });
});

describe('schemas', () => {
  const [S, B, W] = ['safe', 'breaking', 'weakening'];
  const worst = (before, after) => diffPanels(panelOf([before]), panelOf([after])).changes[0]?.severity;

  it.each([
    ['integer to number', { type: 'integer' }, { type: 'number' }, S, B],
    ['number to integer', { type: 'number' }, { type: 'integer' }, B, S],
    ['whole numbers to integer', { type: 'number', enum: [1] }, { type: 'integer', enum: [1] }, S, S],
    ['type changed', text, { type: 'boolean' }, B, B],
    ['enum added', text, oneOf('a'), B, S],
    ['enum dropped', oneOf('a'), text, S, B],
    ['enum value swapped', oneOf('a', 'b'), oneOf('a', 'c'), B, B],
    ['enum reordered', oneOf('a', 'b'), oneOf('b', 'a'), S, S],
    ['both booleans listed', { type: 'boolean' }, { type: 'boolean', enum: [false, true] }, S, S],
    ['items added', array(), array(text), B, S],
    ['items dropped', array(text), array(), S, B],
    ['property gone', object({ a: text }), object(), B, B],
    ['property gone from an open object', object({ a: text }, open), object({}, open), B, B],
    ['optional property added', object(), object({ a: text }), S, S],
    ['property declared in an open object', object({}, open), object({ a: text }, open), B, S],
    ['required property added', object(), object({ a: text }, { required: ['a'] }), B, S],
    ['property made optional', object({ a: text }, { required: ['a'] }), object({ a: text }), S, B],
    ['property named like a built-in gone', object({ toString: text }), object(), B, B],
    ['object closed', object({}, open), object(), B, S],
    ['object opened', object(), object({}, open), S, B],
    ['secret marked', text, secret, S, S],
    ['secret unmarked', secret, text, W, W],
    ['secret made a number', secret, { type: 'integer' }, W, W],
    ['secret items dropped', array(secret), array(), W, W],
    ['secret gone', object({ a: secret }), object(), B, B],
    ['secret renamed', object({ a: secret }), object({ b: secret }), B, B],
    ['secret renamed and unmarked', object({ a: secret }), object({ b: text }), W, W],
    ['secret left to an open object', object({ a: secret }), object({}, open), W, W],
    ['secret moved into an open object', object({ a: secret }), object({ more: object({}, open) }), W, W],
    ['object with a secret made a string', object({ a: secret }), text, W, W],
  ])('%s', (_name, before, after, asArgument, asResult) => {
    for (const wrap of [(schema) => object({ x: schema }), (schema) => object({ x: array(schema) })]) {
      expect(worst({ parameters: wrap(before) }, { parameters: wrap(after) })).toBe(asArgument);
      expect(worst({ expects: wrap(before) }, { expects: wrap(after) })).toBe(asResult);
    }
  });

  it('names the place, and never a secret value', () => {
    const withCodes = (...codes) =>
      panelOf([{ parameters: object({ crew: array(object({ pin: { ...secret, enum: codes } })) }) }]);
    const diff = diffPanels(withCodes('tulip', 'rose'), withCodes('rose', 'daisy'));
    expect(diff.changes[0]).toMatchObject({ severity: 'breaking', port: 'act', path: 'parameters.crew[].pin' });
    expect(JSON.stringify(diff)).not.toMatch(/tulip|rose|daisy/);
  });

  it('passes no change that refuses old arguments or records an old secret', () => {
    const leaves = [
      text,
      secret,
      oneOf('s'),
      oneOf('s', 't'),
      { type: 'integer' },
      { type: 'number' },
      { type: 'number', enum: [1] },
      array(),
      array(text),
      array(secret),
    ];
    const objectOf = (inner) =>
      fc
        .tuple(fc.dictionary(fc.constantFrom('a', 'b'), inner, { noNullPrototype: true }), fc.boolean(), fc.boolean())
        .map(([properties, isOpen, strict]) =>
          object(properties, { additionalProperties: isOpen, required: strict ? Object.keys(properties) : [] }),
        );
    const schema = objectOf(
      fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...leaves) }, objectOf(fc.constantFrom(...leaves))),
    );
    const values = ['s', 't', 'u', 1, 1.5, ['s'], [1], {}, { a: 's' }, { b: 1 }, { a: 's', b: 's' }];
    const calls = [{}, ...values.flatMap((a) => [{ a }, { b: a }, ...values.map((b) => ({ a, b }))])];
    const secretsOf = (port, call) => {
      try {
        return JSON.stringify(redactParams(port.parameters, validateParams(port, call))).split('[redacted]').length;
      } catch {
        return 0;
      }
    };
    let passed = 0;
    fc.assert(
      fc.property(schema, schema, (was, is) => {
        const [before, after] = [was, is].map((parameters) => normalizePanel(panelOf([{ parameters }])));
        if (!diffPanels(before, after).pass) return;
        passed++;
        expect(calls.filter((call) => secretsOf(after.ports[0], call) < secretsOf(before.ports[0], call))).toEqual([]);
      }),
      { seed: 1, numRuns: 2000 },
    );
    expect(passed).toBeGreaterThan(50);
  });
});

describe('a way round a guarded port', () => {
  const wipe = (endpoint, parameters?) => ({ id: 'wipe', kind: 'destructive', endpoint, parameters });
  const peek = (endpoint, parameters?) => ({ id: 'peek', kind: 'read', endpoint, parameters });
  const needsId = object({ id: text }, { required: ['id'] });

  it.each([
    [wipe('/wipe'), peek('/wipe?x=1'), false],
    [wipe('/wipe'), peek('https://a.example/a/../%57ipe/'), false],
    [wipe('/wipe'), peek('/wipe', object({ verbose: text })), false],
    [wipe('/i?do=wipe&all=1'), peek('/i?all=1&do=wipe'), false],
    [wipe('/i?do=wipe'), peek('/i', object({ do: text })), false],
    [wipe('/n', needsId), peek('/n?id=4'), false],
    [wipe('/n/{id}/wipe', needsId), peek('/n/4/wipe'), false],
    [wipe('/i?do=wipe'), peek('/i?do=list'), true],
    [wipe('/i?do=wipe'), peek('/i', object({ do: oneOf('list') })), true],
    [wipe('/wipe'), peek('/wiped'), true],
  ])('%j gains %j: passes is %s', (guard, twin, pass) => {
    expect(diffPanels(panelOf([guard]), panelOf([guard, twin])).pass).toBe(pass);
  });

  it('may be a port that only gains an argument or a value', () => {
    const [guard, lists] = [wipe('/i?do=wipe'), (...values) => peek('/i', object({ do: oneOf(...values) }))];
    expect(found(panelOf([guard, lists('a')]), panelOf([guard, lists('a', 'wipe')]))).toContain('safeguard-bypassed');
    expect(
      found(
        panelOf([wipe('/n', needsId), peek('/n')]),
        panelOf([wipe('/n', needsId), peek('/n', object({ id: text }))]),
      ),
    ).toContain('safeguard-bypassed');
  });

  it('is no fresh token, but may be another method', () => {
    expect(found(panelOf([peek('/n?csrf=a')]), panelOf([peek('/n?csrf=b')]))).toBe('');
    expect(found(panelOf([peek('/n')]), panelOf([peek('/n?_method=delete')]))).toBe('weakening method-changed');
  });
});
