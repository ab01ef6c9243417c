import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import { around, BLANKS, lengths, names, nearMisses, ODD_NAMES, spellings, times } from './variants.js';

export const KEYWORDS = [
  'type',
  'description',
  'enum',
  'items',
  'properties',
  'required',
  'additionalProperties',
  'writeOnly',
];
export const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
export const FOREIGN_KEYWORDS =
  'title default format pattern minimum maxLength const nullable readOnly examples $ref anyOf'.split(' ');

const text = { type: 'string' };

export const objectOf = (declared: string[], required: Json[] = declared): JsonObject => ({
  type: 'object',
  properties: Object.fromEntries(declared.map((name) => [name, text])),
  required,
});

/** A schema this deep, whose layers take the `kinds` in turn. */
function nested(depth: number, kinds: string[], leaf: Json): Json {
  if (depth === 0) return leaf;
  const inner = nested(depth - 1, [...kinds.slice(1), ...kinds.slice(0, 1)], leaf);
  return kinds[0] === 'array' ? { type: 'array', items: inner } : { type: 'object', properties: { a: inner } };
}

export const depths = (): Json[] =>
  around(4).flatMap((depth) =>
    [['object'], ['array'], ['object', 'array']].flatMap((kinds) =>
      [text, { type: 'object' }].map((leaf) => nested(depth, kinds, leaf)),
    ),
  );

export const enums = (): Json[] => [
  ...around(64).map(names),
  [...names(63), 'n0'],
  [...names(63), 1],
  ['ab', ...nearMisses('ab')],
  ODD_NAMES,
  ...[['cd', 'ab'], ['ab'], ['é', 'e\u0301'], ['🚢'.repeat(2000)]],
  ...BLANKS.map((blank) => ['ab', blank]),
];

export const keywordsByType = (): Json[] =>
  TYPES.flatMap((type) =>
    Object.entries<Json>({
      items: text,
      properties: {},
      required: [],
      additionalProperties: false,
      writeOnly: false,
    }).map(([keyword, value]) => ({ type, [keyword]: value })),
  );

export const requiredLists = (): Json[] => [
  ...around(64).flatMap((count) => [objectOf(names(count)), objectOf(['a'], Array(count).fill('a'))]),
  // A reserved name would be a second fault, and level required leaves open which one is reported.
  ...[...spellings(), ...ODD_NAMES, 'b\n', 'b'.repeat(300)]
    .filter((name) => !/^(__proto__|constructor|prototype)$/.test(name))
    .map((name) => objectOf([name])),
  ...['toString', 'constructor', 0, null, ['a']].map((name) => objectOf(['a', '0', 'null'], ['a', name])),
  ...around(64).map((count) => ({ ...objectOf(names(count)), additionalProperties: true })),
  objectOf(['b', 'B', '_', 'a9', 'a10']),
];

export const namedProperties = (): Json[] =>
  [...ODD_NAMES, ...KEYWORDS, '🚢'.repeat(300)].map((name) => objectOf([name], []));

/** Distinct members of an enum, in no sorted order. */
const MEMBERS: Record<string, (index: number) => Json> = {
  string: (index) => `v${-index}`,
  number: (index) => 9.5 - index,
  integer: (index) => 9 - index,
};

/** The keywords that any type may have, at their limits. */
export const membersByType = (): Json[] => [
  ...TYPES.flatMap((type) => [
    ...[...lengths(500).slice(0, 7), '', null].map((description) => ({ type, description })),
    ...[[], null].map((values) => ({ type, enum: values })),
  ]),
  ...Object.entries(MEMBERS).flatMap(([type, member]) =>
    [...around(64).map((count) => times(count, member)), [0, 1, 0].map(member)].map((it) => ({ type, enum: it })),
  ),
  ...[...BLANKS, true, 'true'].flatMap((it): Json[] => [
    { ...text, writeOnly: it },
    { type: 'array', items: it },
    { type: 'object', required: it },
    { type: 'object', additionalProperties: it },
  ]),
];
