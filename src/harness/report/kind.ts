import type { Observation } from '../statistics/bootstrap.js';
import type { JobView } from './view.js';

/** How one case stands in one run, whatever a baseline says, in terms that all jobs share. */
export interface CaseMeasure {
  id: string;
  /** Its place in the tree of cases, outermost group first. */
  path: string[];
  /** `pass`, or the job's own word. */
  status: string;
  reason: string;
  /** A stable name for each unsafe error. */
  unsafe: string[];
  /** False if the implementation never answered. */
  measured: boolean;
  /** The case's part in each figure, by the figure's name. More is better. */
  figures: Map<string, Observation>;
}

/** Things that two reports must share, by the plural words that name them in a refusal. */
export type Traits<R> = Record<string, (report: R) => unknown>;

/** What `compare` and `merge` need of a job whose runs are made of cases. */
export interface CaseRuns<R> {
  measures(report: R): CaseMeasure[];
  /**
   * How many cases all shards have together, where they are chosen before the run and dealt out in turn.
   * A job that finds its cases as it goes has none, and two of its runs may then differ in their cases.
   */
  planned?(report: R): number;
  /** Beside the suite's name, version and digest: what runs must share to be compared or merged. */
  comparable?: Traits<R>;
  /** Beside the implementation, seed and baseline: what else the shards of one run share. */
  mergeable?: Traits<R>;
  /** The report of the whole run, from every shard in order. */
  merge(shards: readonly [R, ...R[]]): R;
}

/** All that the rest of the harness knows of a job's report. */
export interface ReportKind<R> {
  view(report: R): JobView;
  runs?: CaseRuns<R>;
}
