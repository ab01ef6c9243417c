import { type Json, type JsonObject, KINDS } from '../../../../hardwire/format/types.js';
import type { Operation } from '../judge/index.js';
import { digestOf } from '../judge/text.js';
import { ORIGIN, objectSchema, POSITION_NAMES, panelAround, place, SUBJECT } from './positions.js';
import type { WrittenVector } from './vector.js';

const AT = '2027-03-04T05:06:07Z';
const REDACTED = '[redacted]';
const STATUSES = ['succeeded', 'failed', 'unknown', 'refused'];
const text = { type: 'string' };
const secret = { ...text, writeOnly: true };

const BAD_VALUES: [name: string, requirement: string, schema: Json, good: Json, bad: Json, path?: string][] = [
  ['null', 'ARGS-3', text, '', null],
  ['true-number', 'ARGS-3', { type: 'number' }, 1, true],
  ['zero-boolean', 'ARGS-3', { type: 'boolean' }, false, 0],
  ['list-object', 'ARGS-3', objectSchema({}, [], true), {}, []],
  ['text-list', 'ARGS-3', { type: 'array', items: text }, [], ''],
  ['null-secret', 'ARGS-3', secret, REDACTED, null],
  ['fraction', 'ARGS-4', { type: 'integer' }, 1, 1.5],
  ['enum', 'ARGS-5', { ...text, enum: ['a'] }, 'a', 'A'],
  ['missing', 'ARGS-6', objectSchema({ k: text }, ['k']), { k: '' }, {}, '.k'],
  ['undeclared', 'ARGS-7', objectSchema(), {}, { k: null }, '.k'],
  ['underscore', 'ARGS-7', objectSchema(), {}, { _meta: {} }, '._meta'],
  ['dollar', 'ARGS-7', objectSchema(), {}, { $schema: 'x' }, '.$schema'],
  ['reserved', 'ARGS-8', objectSchema({}, [], true), {}, { prototype: 1 }, '.prototype'],
];

const GOOD_VALUES: [name: string, schema: Json, value: Json, stored?: Json][] = [
  ['null', { type: 'null' }, null],
  ['empty', objectSchema({ k: text, n: { type: 'integer' } }, ['k', 'n']), { k: '', n: 0 }],
  ['unmarked', objectSchema({ password: { ...text, description: 'Password or secret token' } }), { password: 'p' }],
  ['unchecked', { type: 'array' }, [{ prototype: null }, []]],
  ['secret', { ...secret, enum: ['', 'x'] }, '', REDACTED],
];

/** The port, and the outcome, of a call. */
interface Setting {
  port: { kind: string; confirmation: string };
  outcome: JsonObject;
  reversible?: boolean;
}

const SETTINGS: Setting[] = KINDS.flatMap((kind) =>
  STATUSES.map((status) => ({ port: { kind, confirmation: 'owner' }, outcome: { status } })),
);

/** A stride that shares no factor with their number, so that neighbouring cases differ in kind and in status. */
function settingAt(index: number): Setting {
  return SETTINGS[(index * 5) % SETTINGS.length] as Setting;
}

type Call = Record<'trace' | 'validate' | 'build' | 'verify', object>;

/** The requests about one call, and its trace by TRACE-1 with `stored` as the arguments. */
export function callOf(
  { port, outcome, reversible = false }: Setting,
  parameters: Json,
  params: Json,
  stored = params,
): Call {
  const panel = panelAround({ ...port, reversible, parameters });
  const body = {
    trace: 'hardwire.trace/1',
    panel: ORIGIN,
    panelDigest: digestOf(panel),
    port: { id: SUBJECT.id, ...port },
    actor: 'agent',
    at: AT,
    params: stored,
    outcome,
  };
  const trace = { ...body, digest: digestOf(body) };
  const validate = { panel, port: SUBJECT.id, params };
  return { trace, validate, build: { ...validate, outcome, at: AT }, verify: { trace, panel } };
}

export function sweep(id: string, requirement: string, op: Operation, input: object, expect: object): WrittenVector {
  return { id: `sweep-${id}`, requirement, level: 'required', op, input, expect };
}

/** Drops a different case each time, which keeps the run short while each rule still meets each operation. */
function allButOne(turn: number, cases: WrittenVector[]): WrittenVector[] {
  return cases.toSpliced(turn % cases.length, 1);
}

const badValues = BAD_VALUES.flatMap(([name, requirement, leaf, good, bad, at = ''], row) =>
  POSITION_NAMES.flatMap((position, column) => {
    const { schema, value, valuePath } = place(position, leaf, good, bad);
    const { validate, build, verify } = callOf(settingAt(row + column), schema, value);
    const refusal = { error: { code: 'hardwire_params_invalid', path: valuePath + at } };
    return allButOne(row + column, [
      sweep(`args-bad-${name}-${position}`, requirement, 'validateParams', validate, refusal),
      sweep(`build-bad-${name}-${position}`, 'TRACE-7', 'buildTrace', build, refusal),
      sweep(`bind-bad-${name}-${position}`, 'BIND-3', 'verifyTrace', verify, { valid: false }),
    ]);
  }),
);

const goodValues = GOOD_VALUES.flatMap(([name, leaf, good, stored = good], row) =>
  POSITION_NAMES.flatMap((position, column) => {
    const { schema, value } = place(position, leaf, good);
    const redacted = place(position, leaf, stored).value;
    const { validate, build, verify, trace } = callOf(settingAt(row + column), schema, value, redacted);
    return [
      sweep(`args-good-${name}-${position}`, 'ARGS-11', 'validateParams', validate, { params: value }),
      sweep(`build-good-${name}-${position}`, 'TRACE-8', 'buildTrace', build, { trace }),
      sweep(`bind-good-${name}-${position}`, 'BIND-3', 'verifyTrace', verify, { valid: true }),
    ];
  }),
);

/** One value of each type, which a loose test of truth takes for any of the others. */
const BLANKS = Object.entries<Json>({ string: '', number: 0, boolean: false, array: [], object: {}, null: null });

const wrongTypes = BLANKS.flatMap(([type, good], row) =>
  BLANKS.filter(([other]) => other !== type).map(([other, bad], column) => {
    const position = POSITION_NAMES[(row + column) % POSITION_NAMES.length] as string;
    const { schema, value, valuePath } = place(position, { type }, good, bad);
    const input = { panel: panelAround({ parameters: schema }), port: SUBJECT.id, params: value };
    const error = { code: 'hardwire_params_invalid', path: valuePath };
    return sweep(`args-${other}-for-${type}`, 'ARGS-3', 'validateParams', input, { error });
  }),
);

const secrets = SETTINGS.flatMap(({ port, outcome: { status } }, index) => {
  const outcome = { status: String(status), code: ' É ', resultDigest: digestOf(index) };
  const position = POSITION_NAMES[index % POSITION_NAMES.length] as string;
  const { schema, value: redacted } = place(position, secret, REDACTED);
  const { value } = place(position, secret, REDACTED, 'open sesame');
  const { build, verify, trace } = callOf({ port, outcome }, schema, value, redacted);
  const leaked = callOf({ port, outcome }, schema, value).verify;
  const name = `${port.kind}-${status}`;
  return [
    sweep(`build-redacted-${name}`, 'TRACE-8', 'buildTrace', build, { trace }),
    sweep(`bind-redacted-${name}`, 'BIND-3', 'verifyTrace', verify, { valid: true }),
    sweep(`bind-leaked-${name}`, 'BIND-3', 'verifyTrace', leaked, { valid: false }),
  ];
});

/** Each rule of arguments, in each position and through each operation that applies it. */
export const CALL_SWEEPS: readonly WrittenVector[] = [...badValues, ...goodValues, ...wrongTypes, ...secrets];
