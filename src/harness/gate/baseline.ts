import { PortproofError } from '../../platform/error.js';
import { JSON_LIMITS } from '../../platform/json-text.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';

export const BASELINE_VERSION = 'portproof.baseline/1';

/** schemas/baseline.schema.json says what each field excuses. */
export interface KnownFailure {
  reason: string;
  /** Where the case was read from, for a job whose runs may each see a part of the cases. */
  source?: string;
  /** Stable names of the unsafe errors. A name may end in ` = ` and the wrong value. */
  unsafe?: string[];
  status?: string;
  scores?: Record<string, number>;
  /** Stable names of the other wrong answers, with no time, port or scratch path in them. */
  faults?: string[];
}

/** The failures that a team has accepted, by case id. */
export interface Baseline {
  baseline: typeof BASELINE_VERSION;
  suite: string;
  failures: Record<string, KnownFailure>;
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
