import { PortproofError } from '../error.js';
import { formatJson, readJsonFile, writeTextFile } from '../files.js';
import { conforming } from '../schemas.js';

export const BASELINE_VERSION = 'portproof.baseline/1';

export interface KnownFailure {
  reason: string;
  /** The unsafe errors that are known. Any other one fails the run, even in a listed case. */
  unsafe?: string[];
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
  fixed: string[];
  known: string[];
}

export async function readBaseline(path: string, suite: string): Promise<Baseline> {
  const baseline = conforming<Baseline>('baseline', await readJsonFile(path), path);
  if (baseline.suite !== suite) {
    throw new PortproofError(
      'portproof_baseline_mismatch',
      `${path} lists failures of ${baseline.suite}, not of ${suite}`,
    );
  }
  return baseline;
}

export function applyBaseline(cases: readonly GatedCase[], baseline: Baseline | undefined): Gate {
  const listed = new Map(Object.entries(baseline?.failures ?? {}));
  const gate: Gate = { newFailures: [], newUnsafe: [], fixed: [], known: [] };
  for (const { id, pass, unsafe = [] } of cases) {
    const known = listed.get(id);
    if (unsafe.some((error) => !known?.unsafe?.includes(error))) gate.newUnsafe.push(id);
    else if (!pass) gate[known ? 'known' : 'newFailures'].push(id);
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
export function gateReasons({ newUnsafe, newFailures, fixed }: Gate): string[] {
  return [
    ...casesReason(newUnsafe, 'with a new unsafe error'),
    ...casesReason(newFailures, 'not passing'),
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
  for (const { id, pass, reason, unsafe = [] } of cases) {
    if (pass) failures.delete(id);
    else failures.set(id, { reason: failures.get(id)?.reason ?? reason, ...(unsafe.length > 0 && { unsafe }) });
  }
  const sorted = [...failures].sort(([a], [b]) => (a < b ? -1 : 1));
  const baseline: Baseline = { baseline: BASELINE_VERSION, suite, failures: Object.fromEntries(sorted) };
  await writeTextFile(path, formatJson(baseline));
  return baseline;
}
