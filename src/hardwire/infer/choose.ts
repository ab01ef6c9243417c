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
    if (
      !distinct.has(key) ||
      (!unsafe && distinct.get(key)?.verdict.confidence === 'low' && judged.verdict.confidence === 'high')
    )
      distinct.set(key, judged);
  }
  return [...distinct.values()];
}

/** As many as a panel holds, in page order. Every sort of operation gets a place before any gets a second. */
export function withinLimit(operations: Operation[]): Operation[] {
  if (operations.length <= PANEL_LIMITS.ports) return operations;
  const seen = new Map<string, number>();
  return operations
    .map((operation, index) => {
      const round = seen.get(operation.shape) ?? 0;
      seen.set(operation.shape, round + 1);
      return { operation, index, round };
    })
    .sort((a, b) => a.round - b.round)
    .slice(0, PANEL_LIMITS.ports)
    .sort((a, b) => a.index - b.index)
    .map(({ operation }) => operation);
}
