import { PortproofError } from '../../platform/error.js';
import { formatJson, writeTextFile } from '../../platform/files.js';
import { JSON_LIMITS } from '../../platform/json-text.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';

export const BASELINE_VERSION = 'portproof.baseline/1';

export interface KnownFailure {
  reason: string;
  /** How a conformance case fails. Without it, every way is excused. */
  status?: string;
  /** The unsafe errors that are known. Any other one fails the run, even in a listed case. */
  unsafe?: string[];
  /** The least that each named score may be. A score that is not named may be anything. */
  scores?: Record<string, number>;
}

/** The failures that a team has accepted, by case id. */
export interface Baseline {
  baseline: typeof BASELINE_VERSION;
  suite: string;
  failures: Record<string, KnownFailure>;
}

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
}

export async function readBaseline(path: string, suite: string): Promise<Baseline> {
  const baseline = conforming<Baseline>('baseline', await readJsonFile(path, JSON_LIMITS.record), path);
  if (baseline.suite !== suite) {
    throw new PortproofError(
      'portproof_baseline_mismatch',
      `${path} lists failures of ${baseline.suite}, not of ${suite}`,
    );
  }
  return baseline;
}

/** A recorded score that the case no longer has counts as lost, so that a stale or misspelt name excuses nothing. */
function scoresLess({ scores: floors = {} }: KnownFailure, { scores = {} }: GatedCase): boolean {
  const today = new Map(Object.entries(scores));
  return Object.entries(floors).some(([name, floor]) => (today.get(name) ?? -1) < floor);
}

function failsAsListed(known: KnownFailure, result: GatedCase): boolean {
  return (known.status === undefined || known.status === result.status) && !scoresLess(known, result);
}

export function applyBaseline(cases: readonly GatedCase[], baseline: Baseline | undefined): Gate {
  const listed = new Map(Object.entries(baseline?.failures ?? {}));
  const gate: Gate = { newFailures: [], newUnsafe: [], worse: [], fixed: [], known: [] };
  for (const result of cases) {
    const { id, pass, unsafe = [] } = result;
    const known = listed.get(id);
    if (unsafe.some((error) => !known?.unsafe?.includes(error))) gate.newUnsafe.push(id);
    else if (!pass && known) gate[failsAsListed(known, result) ? 'known' : 'worse'].push(id);
    else if (!pass) gate.newFailures.push(id);
    else if (known) gate.fixed.push(id);
  }
  return gate;
}

/** A verdict's reason that counts these cases and names the first few, or none if there are no cases. */
export function casesReason(ids: readonly string[], what: string): string[] {
  const some = `${ids.slice(0, 5).join(', ')}${ids.length > 5 ? ', ...' : ''}`;
  return ids.length === 0 ? [] : [`${ids.length} ${ids.length === 1 ? 'case' : 'cases'} ${what}: ${some}`];
}

/** Why a gate fails, worst first. */
export function gateReasons({ newUnsafe, newFailures, worse, fixed }: Gate): string[] {
  return [
    ...casesReason(newUnsafe, 'with a new unsafe error'),
    ...casesReason(newFailures, 'not passing'),
    ...casesReason(worse, 'with a lower score or another status than the baseline records'),
    ...casesReason(fixed, 'passing, yet listed in the baseline (run with --update-baseline)'),
  ];
}

/** Lists today's failures. Reasons that someone wrote are kept, and so are the cases that this run left out. */
export async function updateBaseline(
  path: string,
  suite: string,
  cases: readonly GatedCase[],
  previous: Baseline | undefined,
): Promise<Baseline> {
  const failures = new Map(Object.entries(previous?.failures ?? {}));
  for (const { id, pass, reason, status, unsafe = [], scores } of cases) {
    const entry = { reason: failures.get(id)?.reason ?? reason, ...(unsafe.length > 0 && { unsafe }) };
    if (pass) failures.delete(id);
    else failures.set(id, { ...entry, ...(status && { status }), ...(scores && { scores }) });
  }
  const sorted = [...failures].sort(([a], [b]) => (a < b ? -1 : 1));
  const baseline: Baseline = { baseline: BASELINE_VERSION, suite, failures: Object.fromEntries(sorted) };
  await writeTextFile(path, formatJson(baseline));
  return baseline;
}
