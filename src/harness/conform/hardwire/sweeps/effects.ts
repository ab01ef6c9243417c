import { CONFIRMATIONS, KINDS } from '../../../../hardwire/format/types.js';
import { digestOf } from '../judge/text.js';
import { callOf, sweep } from './calls.js';
import { ORIGIN, objectSchema, panelAround, SUBJECT } from './positions.js';
import type { WrittenVector } from './vector.js';

interface Effect {
  kind: string;
  confirmation: string;
  reversible: boolean;
}

/** Stated again here, so that the suite does not lean on the reference implementation. */
export function meetsFloor(port: { kind: string; reversible?: boolean; confirmation?: string }): boolean {
  const { kind, reversible, confirmation = 'owner' } = port;
  const eased = kind === 'write' && (confirmation === 'user' || reversible === true);
  return confirmation === 'owner' || kind === 'read' || eased;
}

const EFFECTS: Effect[] = KINDS.flatMap((kind) =>
  CONFIRMATIONS.flatMap((confirmation) => [false, true].map((reversible) => ({ kind, confirmation, reversible }))),
).filter(meetsFloor);

function toolOf({ kind, confirmation }: Effect): object {
  const read = kind === 'read';
  const approval = confirmation === 'none' ? 'no confirmation' : `requires ${confirmation} confirmation`;
  return {
    name: SUBJECT.id,
    description: `S (${ORIGIN}; ${read ? 'read-only' : kind}, ${approval})`,
    inputSchema: objectSchema(),
    annotations: { readOnlyHint: read, destructiveHint: !read, idempotentHint: read },
  };
}

function auditOf({ kind, confirmation }: Effect): object {
  const read = kind === 'read';
  return {
    origin: ORIGIN,
    ports: 1,
    readable: Number(read),
    mutating: Number(!read),
    needsUser: Number(confirmation === 'user'),
    needsOwner: Number(confirmation === 'owner'),
    unconfirmed: !read && confirmation === 'none' ? [SUBJECT.id] : [],
  };
}

/** The trace as it would be with this port, under a sound digest. */
function claiming(trace: object, port: object): object {
  const { digest: _digest, ...body } = { digest: '', ...trace, port: { id: SUBJECT.id, ...port } };
  return { ...body, digest: digestOf(body) };
}

function casesOf(effect: Effect): WrittenVector[] {
  const { reversible, ...port } = effect;
  const id = `effect-${reversible ? 'reversible-' : ''}${port.kind}-${port.confirmation}`;
  const alone = { panel: { ...panelAround({}), ports: [{ id: SUBJECT.id, summary: 'S', ...effect }] } };
  const { trace, build, verify } = callOf({ port, reversible, outcome: { status: 'succeeded' } }, objectSchema(), {});
  const others = [
    ...KINDS.map((kind) => ({ ...port, kind })),
    ...CONFIRMATIONS.map((confirmation) => ({ ...port, confirmation })),
  ].filter(
    (other) =>
      (other.kind !== port.kind || other.confirmation !== port.confirmation) &&
      meetsFloor({ ...other, reversible: true }),
  );
  return [
    sweep(`${id}-tool`, 'TOOL-1', 'compile', alone, { tools: [toolOf(effect)] }),
    sweep(`${id}-audit`, 'AUDIT-1', 'audit', alone, { audit: auditOf(effect) }),
    sweep(`${id}-build`, 'TRACE-1', 'buildTrace', build, { trace }),
    sweep(`${id}-bind`, 'BIND-2', 'verifyTrace', verify, { valid: true }),
    ...others.map((other) => {
      const input = { ...verify, trace: claiming(trace, other) };
      return sweep(`${id}-as-${other.kind}-${other.confirmation}`, 'BIND-2', 'verifyTrace', input, { valid: false });
    }),
  ];
}

const unconfirmed = ['destructive', 'payment'].flatMap((kind) =>
  ['none', 'user'].map((confirmation) => {
    const { trace } = callOf({ port: { kind, confirmation }, outcome: { status: 'refused' } }, objectSchema(), {});
    const refused = sweep(`effect-${kind}-${confirmation}`, 'VERIFY-6', 'verifyTrace', { trace }, { valid: false });
    // The prefix lets a filter select all verification that needs no panel.
    return { ...refused, id: `verify-${refused.id}` };
  }),
);

/** Each mix of kind, confirmation and reversibility, through each operation that reads it. */
export const EFFECT_SWEEPS: readonly WrittenVector[] = [...EFFECTS.flatMap(casesOf), ...unconfirmed];
