import fc, { type Arbitrary } from 'fast-check';
import { CONFIRMATIONS, type Json, type JsonObject, KINDS, PANEL_VERSION } from '../../../hardwire/format/types.js';

/** Begins every generated secret, and nothing else. */
export const SECRET_MARK = 's3cret-';

/** A schema with a value that it admits. Generating the two together keeps both shrinkable. */
export interface Typed {
  schema: JsonObject;
  value: Json;
}

export type PanelInput = { panel: string; origin: string; ports: JsonObject[] };

const plain = { noNullPrototype: true };
// Well-formed text only: lone surrogates have cases of their own, and should not fail every invariant too.
const unit = fc.constantFrom(...'aZ0 _"\\\n\u0001é\u0301語～🚢');
const text = fc.string({ unit, minLength: 1, maxLength: 8 });
const number = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
const name = fc.constantFrom('a', 'B', '_c', 'n1', 'user', 'type', 'description');
const word = fc.string({ unit: fc.constantFrom(...'abz'), minLength: 1, maxLength: 3 });
const id = fc.tuple(word, fc.constantFrom('', '1', '-a', '-10', '-2')).map((parts) => parts.join(''));

export const json: Arbitrary<Json> = fc.letrec<{ json: Json }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false, ''),
    number,
    text,
    fc.array(tie('json'), { maxLength: 4 }),
    fc.dictionary(text, tie('json'), { maxKeys: 4, ...plain }),
  ),
})).json;

function scalar(schema: JsonObject, value: Arbitrary<Json>): Arbitrary<Typed> {
  return fc
    .tuple(value, fc.boolean())
    .map(([value, listed]) => ({ schema: { ...schema, ...(listed && { enum: [value] }) }, value }));
}

const secret = scalar(
  { type: 'string', writeOnly: true },
  fc.nat().map((digits) => SECRET_MARK + digits),
);
const anyScalar = fc.oneof(
  scalar({ type: 'string' }, text),
  scalar({ type: 'integer' }, fc.integer()),
  scalar({ type: 'number', description: 'A number.' }, number),
  scalar({ type: 'boolean' }, fc.boolean()),
  scalar({ type: 'null' }, fc.constant(null)),
  secret,
);

function objectOf(member: Arbitrary<Typed>, presences: string[]): Arbitrary<Typed> {
  const members = fc.dictionary(name, fc.tuple(member, fc.constantFrom(...presences)), { minKeys: 1, maxKeys: 3 });
  return fc.tuple(members.map(Object.entries<[Typed, string]>), fc.boolean()).map(([entries, open]) => ({
    schema: {
      type: 'object',
      properties: Object.fromEntries(entries.map(([key, [{ schema }]]) => [key, schema])),
      required: entries.filter(([, [, presence]]) => presence === 'required').map(([key]) => key),
      additionalProperties: open,
    },
    value: Object.fromEntries(
      entries.filter(([, [, presence]]) => presence !== 'absent').map(([key, [{ value }]]) => [key, value]),
    ),
  }));
}

/** Parameters as deep as a panel allows, with `leaf` at the ends. */
function parametersOf(leaf: Arbitrary<Typed>, presences: string[]): Arbitrary<Typed> {
  let member = leaf;
  for (let depth = 3; depth > 0; depth--) {
    const array = fc.tuple(member, fc.integer({ min: 1, max: 2 })).map(([{ schema, value }, length]) => ({
      schema: { type: 'array', items: schema },
      value: Array<Json>(length).fill(value),
    }));
    member = fc.oneof(leaf, array, objectOf(member, presences));
  }
  return objectOf(member, presences);
}

export const parameters: Arbitrary<Typed> = parametersOf(anyScalar, ['optional', 'required', 'absent']);

/** Every value is a secret, and at least one is present. */
export const secretParameters: Arbitrary<Typed> = parametersOf(secret, ['optional', 'required']);

/** Any mix of the three, those below the floor included. */
export const effect = fc.record(
  { kind: fc.constantFrom(...KINDS), reversible: fc.boolean(), confirmation: fc.constantFrom(...CONFIRMATIONS) },
  { requiredKeys: ['kind'], ...plain },
);

const port = fc.record(
  {
    id,
    kind: fc.constantFrom(...KINDS),
    summary: text,
    reversible: fc.boolean(),
    confirmation: fc.constant('owner'),
    parameters: parameters.map(({ schema }) => schema),
    preconditions: fc.array(id, { maxLength: 3 }),
    expects: anyScalar.map(({ schema }) => schema),
    endpoint: fc.constantFrom('/', '/é?a=1', 'https://b.example/x'),
  },
  { requiredKeys: ['id', 'kind', 'summary'], ...plain },
);

export const panel: Arbitrary<PanelInput> = fc.record(
  {
    panel: fc.constant(PANEL_VERSION),
    origin: fc.constantFrom('https://a.example', 'https://B.example:443/', 'http://localhost:8080'),
    ports: fc.uniqueArray(port, { minLength: 1, maxLength: 3, selector: ({ id }) => id }),
    title: text,
    revision: text,
    auth: fc.record({ note: text }, { requiredKeys: [], ...plain }),
  },
  { requiredKeys: ['panel', 'origin', 'ports'], ...plain },
);
