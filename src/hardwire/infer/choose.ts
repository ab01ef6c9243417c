import { CANONICAL_LIMITS } from '../format/canonical.js';
import { PANEL_LIMITS } from '../format/types.js';
import { verdict } from './effect/verdict.js';
import type { Operation } from './operations/operation.js';

/**
 * Operations that send the same request are one, unless their kinds differ, which means that a script tells them
 * apart. Without that script they act alike, so none of them is then a read.
 */
export function withoutRepeats(operations: Operation[]): Operation[] {
  const mutating = new Set(operations.filter(({ verdict }) => verdict.kind !== 'read').map(({ identity }) => identity));
  const distinct = new Map<string, Operation>();
  for (const operation of operations) {
    const unsafe = operation.verdict.kind === 'read' && mutating.has(operation.identity);
    const judged = unsafe
      ? { ...operation, verdict: verdict('write', 'low', 'it sends the same request as a button that mutates') }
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

/** As many as a panel holds, in page order. Every sort of operation gets a place before any gets a second. */
export function withinLimit(operations: Operation[]): Operation[] {
  const seen = new Map<string, number>();
  const ranked = operations
    .map((operation, index) => {
      const round = seen.get(operation.shape) ?? 0;
      seen.set(operation.shape, round + 1);
      return { operation, index, round };
    })
    .sort((a, b) => a.round - b.round)
    .slice(0, PANEL_LIMITS.ports)
    .map((entry) => ({ ...entry, size: entry.operation.size?.() ?? 0 }));
  let room = ROOM;
  // The smallest go first, so that one vast form cannot crowd out the rest.
  const fitting = ranked
    .sort((a, b) => a.size - b.size)
    .filter(({ size }) => {
      room -= size;
      return room >= 0;
    });
  return fitting.sort((a, b) => a.index - b.index).map(({ operation }) => operation);
}
