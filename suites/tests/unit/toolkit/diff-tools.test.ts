import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diffTools } from '../../../../src/hardwire/diff/tools.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { folderWith } from '../corpus/samples.js';
import { hardwire } from './run-cli.js';

const list = (tool = {}) => ({ tools: [{ name: 'act', inputSchema: { type: 'object' }, ...tool }] });
const taking = (x, rest = {}) => list({ inputSchema: { type: 'object', properties: { x }, ...rest } });
const worst = (before, after) => diffTools(before, after).changes[0]?.severity ?? 'same';
const [text, whole] = [{ type: 'string' }, { type: 'integer' }];
const tagged = (tag, rest = {}) => ({
  type: 'object',
  properties: { tag: { const: tag }, ...rest },
  required: ['tag'],
});

it.each([
  [{}, { readOnlyHint: true }, 'weakening'],
  [{}, { destructiveHint: false }, 'weakening'],
  [{}, { idempotentHint: true }, 'weakening'],
  [{}, { openWorldHint: false }, 'weakening'],
  [{}, { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true }, 'same'],
  [{ readOnlyHint: true }, { readOnlyHint: true, destructiveHint: false, idempotentHint: true }, 'same'],
  [{ readOnlyHint: true }, { destructiveHint: false }, 'safe'],
  [{ destructiveHint: false }, undefined, 'safe'],
])('hints %j to %j: %s', (before, after, expected) => {
  expect(worst(list({ annotations: before }), list({ annotations: after }))).toBe(expected);
});

it.each([
  [text, { anyOf: [text, { type: 'null' }] }, 'safe'],
  [{ type: ['string', 'null'] }, { anyOf: [{ type: 'null' }, text] }, 'same'],
  [{ type: ['string', 'null'] }, text, 'breaking'],
  [{ enum: ['a', 'b'] }, { oneOf: [{ const: 'a', title: 'A' }, { const: 'b' }] }, 'same'],
  [{ ...whole, exclusiveMinimum: 0 }, { ...whole, minimum: 1, maximum: Number.MAX_SAFE_INTEGER }, 'same'],
  [{ ...text, maxLength: 9 }, { ...text, maxLength: 8 }, 'breaking'],
  [text, { ...text, format: 'uri' }, 'breaking'],
  [{ ...text, pattern: 'a' }, text, 'safe'],
  [{ type: 'boolean', default: true }, { type: 'boolean', default: false }, 'breaking'],
  [{ ...text, writeOnly: true }, text, 'weakening'],
  [{ type: 'object' }, { type: 'object', properties: { more: text } }, 'safe'],
  [{ oneOf: [tagged('a')] }, { oneOf: [tagged('b', { n: whole }), tagged('a')] }, 'safe'],
  [{ anyOf: [tagged('a'), tagged('b')] }, { anyOf: [tagged('a'), tagged('c')] }, 'breaking'],
  [{ allOf: [tagged('a'), { properties: { n: whole } }] }, tagged('a', { n: whole }), 'same'],
  [{ type: 'array', items: [text] }, { type: 'array', prefixItems: [whole] }, 'breaking'],
  [{ not: text }, { not: whole }, 'breaking'],
])('an argument %j to %j: %s', (before, after, expected) => {
  expect(worst(taking(before), taking(after))).toBe(expected);
});

it('follows references, renamed and recursive ones too', () => {
  const tree = (name, leaf) => {
    const $ref = `#/$defs/${name}`;
    return taking(
      { $ref },
      { $defs: { [name]: { type: 'object', properties: { leaf, kids: { type: 'array', items: { $ref } } } } } },
    );
  };
  expect(worst(tree('A', text), tree('B', text))).toBe('same');
  expect(diffTools(tree('A', text), tree('A', whole)).changes[0]).toMatchObject({
    severity: 'breaking',
    path: 'inputSchema.x.leaf',
  });
});

it('passes no change that refuses an old argument or returns a new result, as ajv judges', () => {
  const leaf = fc.constantFrom(
    ...[{}, text, whole, { type: 'number' }, { type: ['string', 'null'] }, { const: 'a' }, { enum: ['a', 1] }],
    ...[
      { minimum: 1 },
      { ...whole, exclusiveMaximum: 2 },
      { type: 'number', multipleOf: 2 },
      { ...text, minLength: 2 },
    ],
    ...[{ not: text }, { type: 'array' }, { type: 'array', items: text }, { type: 'array', maxItems: 0 }],
  );
  const combined = fc
    .tuple(fc.constantFrom('anyOf', 'allOf', 'oneOf'), leaf, leaf)
    .map(([word, ...parts]) => ({ [word]: parts }));
  const ajv = new Ajv2020({ strict: false });
  const values = [null, true, 'a', 'bb', 0, 1, 1.5, 2, [], ['a'], [1], {}];
  const schemas = fc.sample(fc.oneof(leaf, combined), { seed: 3, numRuns: 90 });
  const admitted = schemas.map((schema) => values.filter((value) => ajv.validate(schema, value)));
  let passed = 0;
  for (const [a, before] of schemas.entries()) {
    for (const [b, after] of schemas.entries()) {
      const asArgument = diffTools(taking(before), taking(after)).pass;
      const asResult = diffTools(list({ outputSchema: after }), list({ outputSchema: before })).pass;
      if (!asArgument && !asResult) continue;
      passed++;
      expect(admitted[b], JSON.stringify([before, after])).toEqual(expect.arrayContaining(admitted[a]));
    }
  }
  expect(passed).toBeGreaterThan(500);
});

it('is what hardwire diff does with two lists, in a reply or bare', async () => {
  const file = join(folderWith({ 'old.json': { jsonrpc: '2.0', id: 1, result: list() } }), 'old.json');
  const diff = (stdin) => hardwire(['diff', file, '-', '--json'], { stdin });
  expect((await diff(list().tools)).status).toBe(0);
  const gone = await diff({ tools: [] });
  expect([gone.status, schemaViolation('panel-diff', gone.json())]).toEqual([1, undefined]);
  expect((await diff({ ...list(), nextCursor: '2' })).stderr).toContain('one page of several');
  expect((await diff(list({ annotations: { readOnlyHint: 'true' } }))).stderr).toContain('must be true or false');
  expect((await diff({ panel: 'hardwire.panel/1' })).status).toBe(2);
});
