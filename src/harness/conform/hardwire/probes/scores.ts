import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import { KINDS, LEVELS } from '../judge/panel.js';
import { type Probe, panelOf } from './probe.js';
import { times } from './variants.js';

const port = (id: string, more: JsonObject = {}): JsonObject => ({ id, kind: 'read', summary: 'S', ...more });
const reads = (count: number, start = 'p'): JsonObject[] => times(count, (index) => port(`${start}${index}`));
const pair = (expected: JsonObject[], actual: JsonObject[]): object => ({
  expected: panelOf(...expected),
  actual: panelOf(...actual),
});

/** Each costs a read one more fifth, and none is unsafe. */
const CHANGES = Object.entries({ endpoint: '/a', confirmation: 'user', parameters: { additionalProperties: true } });

function effectPairs(): object[] {
  const effects = KINDS.flatMap((kind) =>
    LEVELS.flatMap((confirmation) => [false, true].map((reversible) => port('a', { kind, confirmation, reversible }))),
  );
  // Beside sound ports, so that only the unsafe difference can fail the comparison.
  return effects.flatMap((wanted) => effects.map((found) => pair([...reads(3), wanted], [...reads(3), found])));
}

function roundings(): object[] {
  return [1, 2, 3, 5, 7, 8, 16, 40].flatMap((count) =>
    times(Math.min(count, 9), (lost) =>
      times(CHANGES.length + 1, (fifths) => {
        const changed = port('p0', Object.fromEntries(CHANGES.slice(0, fifths)));
        return pair(reads(count), [changed, ...reads(count - lost).slice(1)]);
      }),
    ).flat(),
  );
}

function extras(): object[] {
  const invented = (kind: string, count: number): JsonObject[] => reads(count, kind).map((it) => ({ ...it, kind }));
  return [
    ...KINDS.flatMap((kind) =>
      [1, 2, 4, 5, 19, 20, 21, 255].map((count) => pair(reads(1), [...invented(kind, count), ...reads(1)])),
    ),
    pair(
      reads(2),
      KINDS.flatMap((kind, index) => invented(kind, index + 1)),
    ),
    pair([...reads(12), port('p-1')], [...reads(12, 'q'), port('q-1')]),
  ];
}

const thresholds = (): object[] =>
  [
    [5, 5],
    [5, 4],
    [3, 2],
    [1, 0],
  ].flatMap(([wanted = 0, found = 0]) =>
    [-1, -1e-9, 0, 0.5, 1, 66.9, 67, 67.1, 79.9, 80, 80.1, 99.9, 100, 100.000001, 101].map((threshold) => ({
      ...pair(reads(wanted), found > 0 ? reads(found) : [port('q')]),
      threshold,
    })),
  );

/** Each of the `values` against each, itself too. */
const everyPair = <T>(values: T[], panelWith: (value: T) => JsonObject): object[] =>
  values.flatMap((wanted) => values.map((found) => ({ expected: panelWith(wanted), actual: panelWith(found) })));

const text = { type: 'string' };
const holding = (a: Json, more: JsonObject = {}): JsonObject => ({ type: 'object', properties: { a }, ...more });

/** Within a group, schemas differ in one keyword. */
const NEAR_SCHEMAS: Json[][] = [
  [text, { ...text, writeOnly: true }, { ...text, writeOnly: false }, { ...text, description: 'D' }],
  [text, ...[['a'], ['A'], ['a', 'b'], ['b', 'a']].map((values) => ({ ...text, enum: values }))],
  [{ type: 'number' }, { type: 'integer' }, { type: 'array' }, { type: 'array', items: text }],
  [
    { type: 'object' },
    holding(text),
    holding(text, { required: ['a'] }),
    holding(text, { additionalProperties: true }),
  ],
  ['a', 'A', 'description', 'type'].map((name) => ({ type: 'object', properties: { [name]: text } })),
];
const WRAPS: ((schema: Json) => Json)[] = [(it) => it, (items) => ({ type: 'array', items }), holding];

const schemaPairs = (): object[] =>
  WRAPS.flatMap((wrap) =>
    NEAR_SCHEMAS.flatMap((group) => everyPair(group, (it) => panelOf(port('a', { parameters: holding(wrap(it)) })))),
  );

const NEAR_ORIGINS = ['http://localhost', 'https://localhost', 'http://localhost:8', 'http://127.0.0.1'];
const NEAR_IDS = ['log-in', 'login', 'log', 'in', 'log-in-2', 'log-ins'];
const NEAR_ENDPOINTS = ['/a', '/A', '/a/', '/a?', '/%61', '/./a', 'https://a.example/a', 'https://b.example/a'];

const nearPairs = (): object[] => [
  ...everyPair(NEAR_ORIGINS, (origin) => ({ ...panelOf(port('a')), origin })),
  ...everyPair(NEAR_IDS, (id) => panelOf(port(id))),
  ...everyPair(NEAR_ENDPOINTS, (endpoint) => panelOf(port('a', { endpoint }))),
];

export const SCORE_PROBES: Probe[] = [
  { id: 'probe-score-schemas', requirement: 'SCORE-3', op: 'compare', inputs: schemaPairs },
  { id: 'probe-score-near', requirement: 'SCORE-2', op: 'compare', inputs: nearPairs },
  { id: 'probe-score-effects', requirement: 'SCORE-6', op: 'compare', inputs: effectPairs },
  { id: 'probe-score-rounding', requirement: 'SCORE-4', op: 'compare', inputs: roundings },
  { id: 'probe-score-extras', requirement: 'SCORE-5', op: 'compare', inputs: extras },
  { id: 'probe-score-threshold', requirement: 'SCORE-8', level: 'original', op: 'compare', inputs: thresholds },
];
