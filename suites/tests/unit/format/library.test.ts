// What the conformance suite cannot see through the adapter protocol.
import { describe, expect, test } from 'vitest';
import * as format from '../../../../src/hardwire/format/index.js';
import { expandExpected } from '../../../../src/harness/conform/hardwire/expand.js';
import { readVectors } from '../../../../src/harness/conform/hardwire/vectors.js';

const parameters = { properties: { pins: { type: 'array', items: { type: 'string', writeOnly: true } } } };
const port = { id: 'sign-in', kind: 'write', summary: 'Sign in.', parameters };
const panel = { panel: 'hardwire.panel/1', origin: 'https://a.example', ports: [port] };
const [normalized] = format.normalizePanel(panel).ports;
const refusal = (code, path) => expect.objectContaining({ code: `hardwire_${code}`, path });

describe('panelProblems', () => {
  test('lists every problem in checking order, with what may stand in place of a misspelling', () => {
    const ports = [{ ...port, kind: 'wirte', parameters: { properties: { a: {}, b: { type: 'text' } } } }, 7, port];
    const problems = format.panelProblems({ ...panel, origin: 'a.example', titel: 'T', ports, auth: { note: '' } });
    expect(problems.map(({ path }) => path)).toEqual([
      'panel.titel',
      'origin',
      'ports[0].kind',
      'ports[0].parameters.properties.a',
      'ports[0].parameters.properties.b.type',
      'ports[1]',
      'ports',
      'auth.note',
    ]);
    expect(problems[0].choice).toEqual({ given: 'titel', allowed: expect.arrayContaining(['title']) });
    expect(problems[2].choice).toEqual({ given: 'wirte', allowed: format.KINDS });
  });

  test('starts with the refusal that each case of the suite expects, and is empty for a valid panel', async () => {
    const vectors = (await readVectors()).filter(({ op, superseded }) => op === 'normalize' && !superseded);
    const astray = vectors.filter(({ input, expect: { error } }) => {
      const [first] = format.panelProblems(expandExpected(input.panel));
      return error ? first?.path !== error.path || ![error.code].flat().includes(first.code) : first;
    });
    expect(vectors.length).toBeGreaterThan(400);
    expect(astray.map(({ id }) => id)).toEqual([]);
  });
});

test('a normal form shares nothing with its input', () => {
  const expects = { type: 'string', enum: ['a'] };
  const [result] = format.normalizePanel({ ...panel, ports: [{ ...port, expects }] }).ports;
  expects.enum.push('b');
  expect(result.expects.enum).toEqual(['a']);
});

test('a schema that contains itself is refused as too deep', () => {
  const expects = { type: 'array' };
  expects.items = expects;
  const path = `ports[0].expects${'.items'.repeat(5)}`;
  expect(() => format.normalizePanel({ ...panel, ports: [{ ...port, expects }] })).toThrow(
    refusal('schema_invalid', path),
  );
});

describe('arguments', () => {
  test('come back as a deep copy, and tracing leaves them as they were', () => {
    const params = { pins: ['1234'] };
    expect(format.validateParams(normalized, params).pins).not.toBe(params.pins);
    expect(format.buildTrace({ panel, port, params }).params).toEqual({ pins: ['[redacted]'] });
    expect(params).toEqual({ pins: ['1234'] });
  });

  test('need a normalized port', () => {
    expect(() => format.validateParams(port, {})).toThrow(refusal('panel_invalid', 'port'));
  });

  test('are held to a port as it is now, though it was used before', () => {
    const [changing] = format.normalizePanel(panel).ports;
    expect(format.validateParams(changing, {})).toEqual({});
    changing.parameters.required.push('pins');
    expect(() => format.validateParams(changing, {})).toThrow(refusal('params_invalid', '.pins'));
    changing.parameters.properties.pins.items.type = 'text';
    expect(() => format.validateParams(changing, { pins: [] })).toThrow(refusal('panel_invalid', 'port'));
  });

  test.each([
    ['a member is replaced', (it) => Object.assign(it, { kind: 'payment' })],
    ['a member is added', (it) => Object.assign(it.parameters.properties.pins, { format: 'pin' })],
    ['the last member is removed', (it) => delete it.parameters.additionalProperties],
    ['a member is renamed', (it) => Object.assign(it, { after: it.preconditions }) && delete it.preconditions],
    ['an item is replaced', (it) => it.preconditions.fill('A')],
    ['an item is added', (it) => it.preconditions.push('a')],
  ])('are refused once %s in a port that was used before', (_name, change) => {
    const [changing] = format.normalizePanel({ ...panel, ports: [{ ...port, preconditions: ['b'] }] }).ports;
    format.validateParams(changing, {});
    change(changing);
    expect(() => format.validateParams(changing, {})).toThrow(refusal('panel_invalid', 'port'));
  });

  test('come back with sorted keys, no negative zero, and __proto__ as a plain key', () => {
    const [open] = format.normalizePanel({
      ...panel,
      ports: [{ ...port, parameters: { additionalProperties: true } }],
    }).ports;
    const copy = format.validateParams(open, JSON.parse('{"b":-0,"a":{"z":1,"__proto__":{"x":1}}}'));
    expect(JSON.stringify(copy)).toBe('{"a":{"__proto__":{"x":1},"z":1},"b":0}');
    expect(copy.b).toBe(0);
  });

  test.each([undefined, null, 'sign-in'])('are refused for the port %s', (given) => {
    expect(() => format.validateParams(given, {})).toThrow(refusal('panel_invalid', 'port'));
  });

  test.each([undefined, new Map(), { pins: undefined }, { pins: [1n] }])('that are not JSON are refused', (params) => {
    expect(() => format.validateParams(normalized, params)).toThrow(refusal('params_invalid', ''));
  });

  test('at the limit of values fit the fullest trace, and one more is refused', () => {
    const open = { ...panel, revision: 'r', ports: [{ ...port, parameters: { additionalProperties: true } }] };
    const outcome = { status: 'failed', code: 'c', resultDigest: format.panelDigest(open) };
    const build = (values) =>
      format.buildTrace({ panel: open, port, outcome, params: { v: Array(values - 2).fill(0) } });
    expect(() => format.canonicalJson(build(999_984))).not.toThrow();
    expect(() => build(999_985)).toThrow(refusal('params_invalid', ''));
  });
});

describe('traces', () => {
  test('are not built from, or digested as, what is no object', () => {
    expect(() => format.buildTrace(undefined)).toThrow(refusal('trace_invalid', ''));
    expect(() => format.traceDigest([])).toThrow(refusal('trace_invalid', ''));
  });

  test('are verified without an exception, whatever is given', () => {
    const trace = format.buildTrace({ panel, port });
    const cycle = { ...trace, params: {} };
    cycle.params.self = cycle;
    const shifting = Object.defineProperty({ ...trace }, 'actor', { enumerable: true, get: () => 'agent' });
    expect([trace, undefined, 1n, cycle, shifting].map((it) => format.verifyTrace(it))).toEqual([
      true,
      ...Array(4).fill(false),
    ]);
  });
});

test('a tool name leads back to its port, and an id does not', () => {
  const { tools } = format.toolsListResponse(panel);
  expect(format.findPort(panel, 'sign_in')).toEqual({ tool: tools[0], port: normalized });
  expect(format.findPort(panel, 'sign-in')).toBeUndefined();
});

test('a comparison that carries an error never passes', () => {
  const comparison = format.comparePanels(panel, panel);
  expect([comparison, { ...comparison, error: 'x' }].map((it) => format.passes(it))).toEqual([true, false]);
});
