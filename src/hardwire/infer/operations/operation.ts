import type { Candidate, Purpose } from '../../bindings/candidate.js';
import { CANONICAL_LIMITS } from '../../format/canonical.js';
import type { Verdict } from '../effect/verdict.js';
import type { Naming } from '../naming.js';

/** What a candidate holds besides its name and its verdict. */
export type Details = Pick<Candidate, 'parameters' | 'request' | 'unsupported' | 'endpoint' | 'evidence'>;

/** An operation that has been judged. Its name and details are made only if it is among those reported. */
export interface Operation {
  verdict: Verdict;
  purpose: Purpose;
  /** Equal for operations that send the same request. */
  identity: string;
  /** Equal for the same operation on different rows. */
  shape: string;
  naming: () => Naming;
  /** The room that its arguments take in a report, if it has any. */
  size?: () => number;
  details: () => Details;
}

/** A panel may hold 16 bytes for each of its values, so a value counts as that much however short it is. */
const BYTES_PER_VALUE = CANONICAL_LIMITS.maxBytes / CANONICAL_LIMITS.maxValues;

export function sizeOf(parameters: Candidate['parameters'], controls: number): number {
  const values = Object.values(parameters.properties).reduce(
    (sum, schema) => sum + 8 + ((schema.items ?? schema).enum?.length ?? 0),
    controls,
  );
  return Math.max(Buffer.byteLength(JSON.stringify(parameters)), BYTES_PER_VALUE * values);
}
