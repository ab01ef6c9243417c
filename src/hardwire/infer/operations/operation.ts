import type { Candidate, Purpose } from '../../format/candidate.js';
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
  details: () => Details;
}
