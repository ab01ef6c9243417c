import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { toWire } from '../../../../src/harness/adapter/protocol.js';
import { expandExpected, expandInput } from '../../../../src/harness/conform/hardwire/expand.js';
import { hardwireSuite } from '../../../../src/harness/conform/hardwire/suite.js';
import { readVectors, runVector } from '../../../../src/harness/conform/hardwire/vectors.js';
import { suiteFaults } from '../../../../src/harness/conform/index.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';

const suite = await hardwireSuite();
const vectors = await readVectors();
const required = vectors.filter(({ level }) => level === 'required');

describe('the suite', () => {
  test('has a case or a reasoned exclusion for each requirement, and no other case', () => {
    expect(suiteFaults(suite)).toEqual([]);
    expect(required.length).toBeGreaterThanOrEqual(400);
  });

  test('gives each case the level that its requirement is marked with', () => {
    const marks = new Map(suite.requirements.map(({ id, text }) => [id, /^_\((\w+)\)_/.exec(text)?.[1] ?? 'required']));
    const astray = suite.cases.filter((it) => marks.get(it.requirement) !== (it.superseded ? 'superseded' : it.level));
    expect(astray.map(({ id }) => id)).toEqual([]);
  });

  test('expects every error code that an operation can give', () => {
    const folder = 'src/hardwire/format';
    const sources = readdirSync(folder);
    const thrown = sources.flatMap((file) => readFileSync(`${folder}/${file}`, 'utf8').match(/hardwire_\w+/g) ?? []);
    const expected = new Set(vectors.flatMap(({ expect }) => expect.error?.code ?? []));
    // The one left is for values that are not JSON.
    expect([...new Set(thrown)].filter((code) => !expected.has(code))).toEqual(['hardwire_document_invalid']);
  });
});

describe('the published schemas', () => {
  const violations = (schema, pairs) =>
    pairs.map(([id, value]) => [id, schemaViolation(schema, expandExpected(value))]).filter(([, why]) => why);
  const accepted = required.filter(({ op, expect }) => op === 'normalize' && !expect.error);

  test('admit every valid panel, normal form and trace', () => {
    const panels = accepted.flatMap(({ id, input, expect }) => [input.panel, expect.normalized].map((it) => [id, it]));
    const traces = required.filter(({ expect }) => expect.trace || expect.valid);
    expect(panels.length * traces.length).toBeGreaterThan(0);
    expect(violations('panel', panels)).toEqual([]);
    expect(
      violations(
        'trace',
        traces.map(({ id, input, expect }) => [id, expect.trace ?? input.trace]),
      ),
    ).toEqual([]);
  });

  test.each([
    ['panel', /^(PANEL-[1-59]|PORT-([1-35689]|1[01])|SCHEMA-([1345789]|1[02]))$/, ({ expect }) => expect.error],
    ['trace', /^VERIFY-[1236]$/, ({ expect }) => !expect.valid],
  ])('refuse each %s that breaks a rule of shape', (schema, rules, isInvalid) => {
    const invalid = required.filter((vector) => rules.test(vector.requirement) && isInvalid(vector));
    expect(invalid.length).toBeGreaterThan(20);
    const admitted = invalid.filter(({ input }) => !schemaViolation(schema, expandExpected(input[schema])));
    expect(admitted.map(({ id }) => id)).toEqual([]);
  });

  test('refuse a case that expects nothing, or an error without a path', () => {
    const file = (expect) => ({ format: 'portproof.vectors/1', vectors: [{ ...required[0], expect }] });
    expect(schemaViolation('vectors', file({ valid: true }))).toBeUndefined();
    expect(schemaViolation('vectors', file({}))).toBeDefined();
    expect(schemaViolation('vectors', file({ error: { code: 'x' } }))).toBeDefined();
  });
});

test('shorthands are written out, and numbers keep their spelling on the wire', () => {
  const value = {
    text: { $text: ['/', ['ab', 2]] },
    list: { $list: [{ id: 'p{i}' }, 2] },
    keys: { $keys: ['k{i}', 0, 11] },
    number: { $number: '1.0' },
  };
  expect(expandExpected(value)).toMatchObject({
    text: '/abab',
    list: [{ id: 'p0' }, { id: 'p1' }],
    keys: { k00: 0, k10: 0 },
    number: 1,
  });
  expect(toWire(expandInput([value.number, '-0']))).toBe('[1.0,"-0"]');
});

describe('a reply', () => {
  const statusOf = async (vector, body) => {
    const reply = body.error ? { status: 'error', ...body } : { status: 'result', result: body };
    return (await runVector({ op: 'normalize', input: {}, ...vector }, { call: async () => reply })).status;
  };
  const error = (code, path, message) => ({ error: { code, path, message } });

  test.each([
    [{ expect: { a: { b: 0, c: [1] } } }, { a: { c: [1], b: -0 }, more: 1 }, 'pass'],
    [{ expect: { a: { b: 1 } } }, { a: { b: 1, c: null } }, 'fail'],
    [{ expect: { a: [1] } }, { a: [1, 1] }, 'fail'],
    [{ expect: { a: {} } }, { a: [] }, 'fail'],
    [{ expect: { valid: false } }, {}, 'fail'],
    [{ expect: { valid: true } }, { valid: 1 }, 'fail'],
    [{ expect: { valid: false } }, error('x', ''), 'fail'],
    [{ expect: { a: 1 }, expectIfGiven: { b: 1 } }, { a: 1 }, 'pass'],
    [{ expect: { a: 1 }, expectIfGiven: { b: 1 } }, { a: 1, b: 2 }, 'fail'],
    [{ expect: error(['x', 'y'], '') }, error('y'), 'pass'],
    [{ expect: error('xy', 'p') }, error('x', 'p'), 'fail'],
    [{ expect: error('x', 'p') }, error('x', 'p.q'), 'fail'],
    [{ expect: error('x', 'p') }, {}, 'fail'],
    [{ expect: error('x', 'p'), secrets: ['pin'] }, error('x', 'p', 'not pin'), 'fail'],
    [{ expect: { error: { mentions: 'too_deep' } } }, error('uncoded_exception', '', 'too_deep'), 'pass'],
    [{ expect: { error: { mentions: 'too_deep' } } }, error('uncoded_exception', '', 'stack overflow'), 'fail'],
  ])('to %j of %j is a %s', async (vector, body, status) => {
    expect(await statusOf(vector, body)).toBe(status);
  });
});
