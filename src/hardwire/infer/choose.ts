import { CANONICAL_LIMITS } from '../format/canonical.js';
import { type Kind, PANEL_LIMITS } from '../format/types.js';
import type { Operation } from './operation.js';

/**
 * Operations that send the same request are one, unless their kinds differ, which means that a script tells them
 * apart. Without that script they act alike, so none of them is then a read.
 */
export function withoutRepeats(operations: Operation[]): Operation[] {
  const mutating = new Set(operations.filter(({ verdict }) => verdict.kind !== 'read').map(({ identity }) => identity));
  const distinct = new Map<string, Operation>();
  for (const operation of operations) {
    const unsafe = operation.verdict.kind === 'read' && mutating.has(operation.identity);
    const judged: Operation = unsafe
      ? {
          ...operation,
          verdict: { kind: 'write', confidence: 'low', reason: 'it sends the same request as a button that mutates' },
        }
      : operation;
    const key = `${judged.verdict.kind} ${judged.identity}`;
    // Of twins, the one whose label says what it does names the port.
    const known = distinct.get(key);
    if (!known || (known.verdict.confidence !== 'high' && judged.verdict.confidence === 'high'))
      distinct.set(key, judged);
  }
  return [...distinct.values()];
}

/** The room for all ports' arguments: a panel's, less the most that ids, summaries and endpoints can take. */
const ROOM = CANONICAL_LIMITS.maxBytes - 2 * 1024 * 1024;

const GRAVITY: Record<Kind, number> = { destructive: 0, payment: 0, write: 1, read: 2 };

/** Counts how often each key has come up before. */
function rounds(): (key: string) => number {
  const seen = new Map<string, number>();
  return (key) => seen.set(key, (seen.get(key) ?? -1) + 1).get(key) as number;
}

/** As many as a panel holds, in page order. The gravest get a place first, and a repeated row gets one last. */
export function withinLimit(operations: Operation[]): Operation[] {
  const [rowOf, turnOf] = [rounds(), rounds()];
  const ranked = operations
    .map((operation, index) => ({
      operation,
      index,
      row: rowOf(operation.shape),
      gravity: GRAVITY[operation.verdict.kind],
      turn: turnOf(operation.sort),
    }))
    .sort((a, b) => a.row - b.row || a.gravity - b.gravity || a.turn - b.turn)
    .slice(0, PANEL_LIMITS.ports)
    .map((entry) => ({ ...entry, size: entry.operation.size?.() ?? 0 }));
  let room = ROOM;
  // Of equally grave ones the smallest go first, so that one vast form cannot crowd out the rest.
  const fitting = ranked
    .sort((a, b) => a.row - b.row || a.gravity - b.gravity || a.size - b.size)
    .filter(({ size }) => {
      if (size > room) return false;
      room -= size;
      return true;
    });
  return fitting.sort((a, b) => a.index - b.index).map(({ operation }) => operation);
}
