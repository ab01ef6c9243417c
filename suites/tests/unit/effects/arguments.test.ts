import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { Pool } from '../../../../src/harness/prove/arguments/pool.js';
import { Search } from '../../../../src/harness/prove/arguments/search.js';

const object = (properties, rest = {}) => ({ type: 'object', properties, required: Object.keys(properties), ...rest });
const formats = {
  email: /^\S+@\S+$/,
  uuid: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/,
  'date-time': /^\d{4}-\d\d-\d\dT/,
  uri: (text) => URL.canParse(text),
};

/** Every call that the search makes to a tool that accepts them all. */
async function callsFor(inputSchema, samples = []) {
  const materials = { pool: new Pool(samples), stateDir: '/state', nowhere: 'http://x.invalid', isSafe: () => true };
  const [search, calls] = [new Search({ name: 'act', inputSchema }, materials, [], 0), []];
  const attempt = async (args) => ({ accepted: calls.push(args) > 0, changed: true, text: '' });
  await search.seek(attempt, () => true, 1);
  for (const { args } of search.variations()) if (calls.push(args) > 300) break;
  return calls;
}

test.each([
  [
    'formats',
    object(Object.fromEntries(Object.keys(formats).map((format, at) => [`f${at}`, { type: 'string', format }]))),
  ],
  [
    'patterns',
    object({ code: { type: 'string', pattern: '^[A-Z]{3}-\\d{4}$' }, long: { type: 'string', minLength: 40 } }),
  ],
  ['ranges', object({ n: { type: 'integer', exclusiveMinimum: 10, maximum: 30, multipleOf: 7 } })],
  ['unions', object({ v: { oneOf: [object({ kind: { const: 'a' } }), { type: ['integer', 'null'] }] } })],
  [
    'nested arrays',
    object({ grid: { type: 'array', minItems: 2, items: { type: 'array', items: { type: 'number' } } } }),
  ],
  [
    'unique items',
    object({ ids: { type: 'array', minItems: 2, uniqueItems: true, items: { enum: ['a', 'b', 'c'] } } }),
  ],
  ['maps', object({ counts: { type: 'object', additionalProperties: { type: 'integer' } } })],
  [
    'a union at the top',
    { type: 'object', anyOf: [object({ id: { type: 'integer' } }), object({ name: { type: 'string' } })] },
  ],
  [
    'a $ref to itself',
    object(
      { tree: { $ref: '#/$defs/node' } },
      { $defs: { node: { allOf: [object({ children: { type: 'array', items: { $ref: '#/$defs/node' } } })] } } },
    ),
  ],
])('the first call fits a schema with %s', async (_, schema) => {
  const [first] = await callsFor(schema);
  const fits = new Ajv2020({ strict: false, formats }).compile(schema);
  expect(fits(first), JSON.stringify([first, fits.errors])).toBe(true);
});

test('every value of a menu is tried, and two names of things are tried on two that exist', async () => {
  const samples = [7, 9].map((value) => ({
    store: 'db',
    table: 'notes',
    record: `db:notes/${value}`,
    field: 'id',
    value,
  }));
  const ids = { from_id: { type: 'integer' }, to_id: { type: 'integer' } };
  const optional = { mode: { enum: ['a', 'b', 'c'] }, force: { type: 'boolean' } };
  const calls = await callsFor(object({ ...ids, ...optional }, { required: Object.keys(ids) }), samples);
  expect(calls).toContainEqual({ from_id: 7, to_id: 9 });
  expect(new Set(calls.map(({ mode, force }) => `${mode} ${force}`)).size).toBeGreaterThanOrEqual(6 + 3);
  expect(calls).toContainEqual({ from_id: 7, to_id: 9, mode: 'c', force: true });
});
