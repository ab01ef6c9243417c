import type { Candidate, Purpose, Uncovered } from '../bindings/candidate.js';
import type { Evidence } from './effect/evidence.js';
import type { Verdict } from './effect/judge.js';
import type { Naming } from './naming.js';

/** What a candidate holds besides its name and its verdict. */
export type Details = Pick<Candidate, 'parameters' | 'request' | 'unsupported' | 'endpoint' | 'evidence'>;

/** An operation that has been judged. Its name and details are made only if it is among those reported. */
export interface Operation {
  label: string;
  /** What it was judged on, unless the page declares its kind. */
  press?: Evidence;
  verdict: Verdict;
  purpose: Purpose;
  /** Equal for operations that send the same request. */
  identity: string;
  /** Equal for operations of one sort, wherever they are sent. */
  sort: string;
  /** Equal for the same operation on different rows. */
  shape: string;
  naming: () => Naming;
  /** The room that its arguments take in a report, if it has any. */
  size?: () => number;
  details: () => Details;
}

/** An uncovered control, and what it was judged on. */
export type Unsent = Uncovered & Pick<Operation, 'press'>;
