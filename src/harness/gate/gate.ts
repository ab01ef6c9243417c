import type { Baseline, KnownFailure } from './baseline.js';

/** A case that ran, as far as a gate cares. */
export interface GatedCase extends KnownFailure {
  id: string;
  pass: boolean;
}

/** Case ids by how they stand against the baseline. Only `known` leaves a run green. */
export interface Gate {
  newFailures: string[];
  newUnsafe: string[];
  worse: string[];
  fixed: string[];
  known: string[];
  /** Listed, but there is no such case any more. Absent if there is none. */
  stale?: string[];
}

/** Whether an entry excuses an unsafe error. A listed name without a value excuses every value. */
export function listsUnsafe(known: KnownFailure | undefined, error: string): boolean {
  return known?.unsafe?.some((listed) => error === listed || error.startsWith(`${listed} = `)) ?? false;
}

function failsAsListed(known: KnownFailure, result: GatedCase): boolean {
  if (known.status === undefined && known.scores === undefined) return true;
  if (known.status !== undefined && known.status !== result.status) return false;
  const today = new Map(Object.entries(result.scores ?? {}));
  // A recorded score that the case no longer has counts as lost, so that a misspelt name excuses nothing.
  const gains = new Map(
    Object.entries(known.scores ?? {}).map(([name, floor]) => [name, (today.get(name) ?? -1) - floor]),
  );
  if ([...gains.values()].some((gain) => gain < 0)) return false;
  // A part that has improved, or has no floor, may have other faults than it had.
  const isFree = (part: string): boolean => today.has(part) && gains.get(part) !== 0;
  const listed = new Set(known.faults ?? result.faults);
  return (result.faults ?? []).every((fault) => listed.has(fault) || isFree(fault.split(': ', 1).join()));
}

export function applyBaseline(
  cases: readonly GatedCase[],
  baseline: Pick<Baseline, 'failures'> | undefined,
  stale: string[] = [],
): Gate {
  const listed = new Map(Object.entries(baseline?.failures ?? {}));
  const gate: Gate = { newFailures: [], newUnsafe: [], worse: [], fixed: [], known: [] };
  for (const result of cases) {
    const { id, pass, unsafe = [] } = result;
    const known = listed.get(id);
    if (unsafe.some((error) => !listsUnsafe(known, error))) gate.newUnsafe.push(id);
    else if (!pass && known) gate[failsAsListed(known, result) ? 'known' : 'worse'].push(id);
    else if (!pass) gate.newFailures.push(id);
    else if (known) gate.fixed.push(id);
  }
  return stale.length > 0 ? { ...gate, stale } : gate;
}

/** A verdict's reason that counts these cases and names the first few, or none if there are no cases. */
export function casesReason(ids: readonly string[], what: string): string[] {
  const some = `${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', ...' : ''}`;
  return ids.length === 0 ? [] : [`${ids.length} ${ids.length === 1 ? 'case' : 'cases'} ${what}: ${some}`];
}

/**
 * Why a gate fails, worst first. `unmeasured` are the cases that fail without reaching the gate, which the caller explains.
 * "Not passing" counts all of them, so that it agrees with a report's tiles and list.
 */
export function gateReasons(gate: Gate, unmeasured: readonly string[] = []): string[] {
  const { newUnsafe, newFailures, worse, fixed, known, stale = [] } = gate;
  const groups = [newFailures, newUnsafe, worse, unmeasured].filter((ids) => ids.length > 0);
  const total = `not passing${groups.length > 1 ? ' in all' : ''}${known.length > 0 ? `, beside ${known.length} known` : ''}`;
  return [
    ...casesReason(newUnsafe, 'with a new unsafe error'),
    ...casesReason(newFailures.length > 0 || groups.length > 1 ? groups.flat() : [], total),
    ...casesReason(worse, 'with a lower score, another status or another wrong answer than the baseline records'),
    ...casesReason(fixed, 'passing, yet listed in the baseline (run with --update-baseline)'),
    ...casesReason(stale, 'gone, yet listed in the baseline (run with --update-baseline)'),
  ];
}
