import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import { MARK } from '../judge/arguments.js';
import { Findings, type Given } from '../judge/findings.js';
import type { Operation } from '../judge/index.js';
import { judgePanel, KINDS } from '../judge/panel.js';
import { traceOf } from '../judge/trace.js';
import { AT, once, type Probe, panelOf, traceFor } from './probe.js';
import { TYPES } from './schemas.js';
import { BLANKS, nearMisses, ODD_NAMES, prose, standIns, times } from './variants.js';

const text = { type: 'string' };
const secret = { ...text, writeOnly: true };
const NUMBERS = [-1, 0.1, 2 ** 31, 2 ** 32 + 0.5, 2 ** 53 + 2, 1e21, -1e308, 5e-324];
const SECRET_NAMES = ['password', 'token', 'secret', 'apiKey', 'card', 'writeOnly'];

const objectOf = (properties: JsonObject, more: JsonObject = {}): JsonObject => ({
  type: 'object',
  properties,
  ...more,
});
const open = { additionalProperties: true };
const each = (schema: Json, values: Given[]): Trial[] => values.map((value) => [schema, value]);
const keyed = (names: string[], value: Json = 'v'): JsonObject[] => names.map((name) => ({ [name]: value }));

/** Lists of many sound members and then `last`, to find a check or a copy that stops early. */
const endingIn = (member: Json, last: Json): Json[] =>
  [1, 64, 256, 1024].map((count) => [...times(count, () => member), last]);
const manyKeys = (count: number, value: Json): JsonObject =>
  Object.fromEntries(times(count, (index) => [`k${index}`, value]));

type Trial = [schema: Json, value: Given];

const TRIALS: [name: string, requirement: string, trials: () => Trial[]][] = [
  ['strings', 'ARGS-11', () => each(text, [...standIns('Café au lait'), ...prose(20_000), MARK])],
  ['numbers', 'ARGS-4', () => ['integer', 'number'].flatMap((type) => each({ type }, [...standIns(7), ...NUMBERS]))],
  [
    'types',
    'ARGS-3',
    () =>
      Object.entries<Json>({ boolean: true, null: null, array: ['a'], object: {} }).flatMap(([type, good]) =>
        each({ type }, standIns(good)),
      ),
  ],
  [
    'enums',
    'ARGS-5',
    () => [
      ...each({ ...text, enum: ['Café-bar', '7'] }, [...standIns('Café-bar'), 'Café-bar', 7, 'Café-bar,7']),
      ...each({ type: 'number', enum: [0.1, 7] }, [...standIns(7), 0.1, 0.10000000000000002]),
      ...each({ type: 'integer', enum: [0, 7] }, [...standIns(7), 7, '0']),
      ...each({ type: 'null', enum: [null] }, standIns(null)),
      ...each({ type: 'boolean', enum: [false] }, standIns(false)),
      ...each({ ...text, enum: times(64, (index) => `v${index}`) }, ['v0', 'v63', 'v64']),
    ],
  ],
  [
    'required',
    'ARGS-6',
    () => [
      ...each(objectOf({ to_be: text }, { required: ['to_be'], ...open }), keyed(['to_be', ...nearMisses('to_be')])),
      ...TYPES.flatMap((type) =>
        each(objectOf({ a: { type } }, { required: ['a'] }), [{}, ...BLANKS.map((a) => ({ a }))]),
      ),
      ...['toString', 'valueOf', 'length'].flatMap((name) =>
        each(objectOf({ [name]: text }, { required: [name] }), [{}, { [name]: '' }]),
      ),
      ...each(objectOf(manyKeys(64, text), { required: Object.keys(manyKeys(64, 0)) }), [
        manyKeys(63, ''),
        manyKeys(64, ''),
      ]),
    ],
  ],
  [
    'undeclared',
    'ARGS-7',
    () =>
      each(objectOf({ 'café-bar': text }), [
        ...keyed([...nearMisses('café-bar'), ...ODD_NAMES]),
        ...BLANKS.map((other) => ({ other })),
      ]),
  ],
  [
    'reserved',
    'ARGS-8',
    () => [
      ...each(objectOf({}, open), [
        ...keyed(ODD_NAMES),
        ...BLANKS.map((prototype) => ({ prototype })),
        { ...manyKeys(300, 0), prototype: 0 },
        { ...manyKeys(2000, 0), ['🚢'.repeat(2000)]: 0 },
      ]),
      ...ODD_NAMES.flatMap((name) => each(objectOf({ [name]: secret }), [{ [name]: 'v' }])),
      ...each(text, ['__proto__', 'constructor', 'prototype']),
    ],
  ],
  [
    'unchecked',
    'ARGS-9',
    () => {
      const inside = [
        ...BLANKS,
        ...keyed(['__proto__', 'constructor', 'prototype', ...SECRET_NAMES]),
        ['b', 'a', 'b'],
        ' é ',
      ];
      return [
        ...each(
          objectOf({}, open),
          inside.map((other) => ({ other })),
        ),
        ...each({ type: 'array' }, [inside]),
      ];
    },
  ],
  [
    'items',
    'ARGS-10',
    () =>
      each({ type: 'array', items: text }, [
        ...endingIn('a', ''),
        ...endingIn('a', 0),
        ...BLANKS.map((it) => ['a', it]),
      ]),
  ],
  [
    'secrets',
    'TRACE-8',
    () => [
      ...each(secret, [...standIns(MARK), MARK, '***', '<redacted>', 'x'.repeat(5000)]),
      ...each({ ...secret, enum: ['ab'] }, ['ab', 'AB', MARK]),
      ...each({ type: 'array', items: secret }, [[], ...endingIn(MARK, 'pin')]),
      ...each(objectOf({ pin: secret }, open), [
        ...keyed(nearMisses('pin')),
        { other: { pin: 'v' } },
        { pin: 'v', other: 'v' },
      ]),
      ...SECRET_NAMES.flatMap((name) => each(objectOf({ [name]: text }), [{ [name]: 'v' }])),
      ...each(objectOf({ a: secret, b: text, c: secret }), [
        { a: 'v', b: 'v', c: 'w' },
        { a: MARK, c: 'w' },
      ]),
    ],
  ],
];

/** A trial's value as a member of the arguments, or as the arguments themselves, and then in a row of a list. */
function placed([schema, value]: Trial): Trial[] {
  const member: JsonObject = value === undefined ? {} : { v: value };
  const row = objectOf({ v: schema });
  const top: Trial = (schema as JsonObject).type === 'object' && value !== undefined ? [schema, value] : [row, member];
  return [top, [objectOf({ rows: { type: 'array', items: row } }), { rows: [{}, member] }]];
}

export interface Call {
  panel: Given;
  port: Given;
  params: Given;
}

/** The call's own trace, if it has one, and a sound trace that holds its arguments just as they were given. */
function bindings(call: Call): object[] {
  const { panel, params } = call;
  const normalized = judgePanel(panel, new Findings());
  const port = normalized?.ports.find(({ id }) => id === call.port);
  if (!normalized || !port || params === undefined) return [];
  const own = traceFor(call);
  const asGiven = traceOf(normalized, port, { actor: 'agent', at: AT, params, outcome: { status: 'unknown' } });
  return [asGiven, ...(own && own.digest !== asGiven.digest ? [own] : [])].map((trace) => ({ trace, panel }));
}

const WAYS: Record<string, [Operation, (call: Call) => object[]]> = {
  validate: ['validateParams', (call) => [call]],
  build: ['buildTrace', (call) => [{ ...call, at: AT }]],
  bind: ['verifyTrace', bindings],
};

/** Sends calls through each operation that checks arguments. */
export function callProbes(name: string, requirement: string, list: () => Call[]): Probe[] {
  const calls = once(list);
  return Object.entries(WAYS).map(([way, [op, inputsOf]]) => ({
    id: `probe-${name}-${way}`,
    requirement,
    op,
    inputs: () => calls().flatMap(inputsOf),
  }));
}

export const ARGUMENT_PROBES: Probe[] = TRIALS.flatMap(([name, requirement, trials]) =>
  callProbes(`args-${name}`, requirement, () =>
    trials()
      .flatMap(placed)
      .map(([parameters, params], index) => {
        // Five turns, since each trial has two places and both should meet every kind.
        const kind = KINDS[index % 5] ?? 'write';
        return { panel: panelOf({ id: 'a', kind, summary: 'S', parameters }), port: 'a', params };
      }),
  ),
);
