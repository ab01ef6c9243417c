import type { Json } from '../../../../hardwire/format/types.js';
import { judge } from '../judge/index.js';
import { callProbes } from './arguments.js';
import { throughEveryWay } from './panels.js';
import { type Probe, panelOf, traceFor } from './probe.js';
import { BLANKS, nearMisses, ODD_NAMES, prose, times } from './variants.js';

/** One, two, three and four bytes, and two escapes. */
const UNITS = ['a', 'é', '語', '🚢', '\n', '\x01'];
const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** Documents around a text, for which `measured` is one byte under the limit of CANON-8, and at it. */
function atByteLimit<T>(around: (text: string) => T, measured: (document: T) => unknown = (it) => it): T[] {
  const empty = bytesOf(measured(around('')));
  return UNITS.flatMap((unit) =>
    [65_535, 65_536].map((limit) => {
      const [room, each] = [limit - empty, bytesOf(unit) - 2];
      return around(unit.repeat(Math.floor(room / each)) + 'a'.repeat(room % each));
    }),
  );
}

function nested(depth: number, wrap: (inner: Json) => Json, leaf: Json): Json {
  return depth === 0 ? leaf : wrap(nested(depth - 1, wrap, leaf));
}

/** Values whose deepest member is at each of these depths, or which hold each of these counts. */
const shapes = (depths: number[], counts: number[]): Json[] => [
  ...depths.flatMap((depth) => [nested(depth, (it) => [it], 0), nested(depth, (a) => ({ a }), {})]),
  ...counts.map((count) => times(count - 1, () => [])),
];

const canonical = (id: string, requirement: string, values: () => Json[]): Probe => ({
  id: `probe-canonical-${id}`,
  requirement,
  op: 'canonical',
  inputs: () => values().map((value) => ({ json: JSON.stringify(value) })),
});

const keyed = (keys: string[]): Json => Object.fromEntries(keys.map((key, index) => [key, index]));
const characters = (from: number): string[] => times(64, (index) => String.fromCodePoint(from + index));
const BLOCKS = [0, 0x40, 0x80, 0xc0, 0x300, 0x2000, 0xd7c0, 0xe000, 0xfec0, 0xffc0, 0x10000, 0x10ffc0];

const OPEN = panelOf({ id: 'a', kind: 'read', summary: 'S', parameters: { additionalProperties: true } });
const callWith = (v: Json) => ({ panel: OPEN, port: 'a', params: { v } });
const panelWith = (text: string) =>
  panelOf({ id: 'a', kind: 'read', summary: 'S', expects: { type: 'string', enum: [text] } });
const normalFormOf = (panel: Json): unknown =>
  (judge({ op: 'normalize', input: { panel } })?.expect as { normalized?: Json } | undefined)?.normalized;

/** Past these limits the answer depends on the level, and the written cases hold it. */
export const SIZE_PROBES: Probe[] = [
  canonical('sizes', 'CANON-8', () => [
    ...atByteLimit((text) => [text]),
    ...atByteLimit((key) => ({ [key]: 0 })),
    ...shapes([31, 32], [9999, 10_000]),
  ]),
  canonical('blanks', 'CANON-1', () =>
    BLANKS.flatMap((blank) => [blank, [blank, blank], { a: blank, '': { b: blank } }]),
  ),
  canonical('keys', 'CANON-2', () => [
    ...[
      ODD_NAMES,
      nearMisses('café-bar'),
      times(40, (index) => String(40 - index)),
      BLOCKS.flatMap(characters).reverse(),
    ].map(keyed),
    ...ODD_NAMES.map((name) => ({ z: [{ [name]: { b: 0, a: 1 }, A: 2 }] })),
  ]),
  canonical('numbers', 'CANON-3', () =>
    [1, -1.5, 9.999999999999998, 1.2345678901234567].map((digits) =>
      times(61, (index) => Number(`${digits}e${index - 30}`)),
    ),
  ),
  canonical('characters', 'CANON-4', () => BLOCKS.map(characters).map((block) => [block.join(''), keyed(block)])),
  canonical('prose', 'CANON-4', () => prose(100).filter((text) => !/\p{Cs}/u.test(text))),
  ...callProbes('args-sizes', 'ARGS-13', () => [
    ...atByteLimit(callWith, ({ params }) => params),
    ...atByteLimit(callWith, traceFor),
    // A trace is one level deeper than its arguments, and has 13 values beside them.
    ...shapes([30, 31], [9986, 9998, 9999]).map(callWith),
  ]),
  ...throughEveryWay({
    name: 'panel-size',
    requirement: 'PANEL-13',
    like: panelWith(''),
    list: () => atByteLimit(panelWith, normalFormOf),
  }),
];
