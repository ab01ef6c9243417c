import type { Kind } from '../../hardwire/format/types.js';
import type { KnownFailure } from '../gate/baseline.js';
import type { Gate } from '../gate/gate.js';
import type { ReportEnvelope } from '../report/envelope.js';
import type { Finding, PortScore } from '../score/types.js';
import type { Interval } from '../statistics/bootstrap.js';

/**
 * - `miss`: a labelled page with a safe mistake. It lowers the figures, but does not fail the run by itself.
 * - `crash`: the adapter crashed, hung, threw an uncoded exception or does not support `infer`.
 * - `invalid`: the case could not be read. Neither this nor a crash can be accepted by a baseline.
 */
export type CaseStatus = 'pass' | 'miss' | 'fail' | 'unsafe' | 'crash' | 'invalid';

interface CaseBase {
  id: string;
  site: string;
  status: CaseStatus;
  /** One line on why the case did not pass. Empty on a pass. */
  reason: string;
  /** A stable name for each unsafe error, such as `mutation-called-read delete-post`, as baselines list them. */
  unsafe: string[];
  /** How long the adapter took. */
  ms: number;
  /** Absent for a panel. Tools say nothing of confirmation or reversibility, so those are not scored. */
  answeredWith?: 'tools';
  /** What is wrong with the optional parts of the answer. */
  notes?: string[];
}

export interface PortDetail extends PortScore {
  /** The candidate's own words. */
  evidence: string[];
  /** The start of the form that the harness takes the port to come from, if it finds one. */
  source?: string;
  /** That form's method, in lower case. */
  method?: string;
}

export interface FixtureResult extends CaseBase {
  type: 'fixture';
  tags: string[];
  strict: number;
  classic: number;
  argumentScore: number;
  findings: Finding[];
  ports: PortDetail[];
}

export const FIGURES = ['drafts', 'found', 'effect', 'purpose', 'fields', 'secrets'] as const;
export type Figure = (typeof FIGURES)[number];

/** Hits, then the total. */
export type Tally = [number, number];

export interface LabelledForm {
  /** Position among the page's forms. */
  index: number;
  /** The label, such as `login`. */
  type: string;
  method: string;
  /** The kind that counts as right for this form: the inferred one if the label allows it. */
  expectedKind?: Kind;
  /** Absent if the draft has no port for it. */
  actual?: { id: string; kind?: Kind; purpose?: string };
  misses: { figure: Figure | 'endpoints' | 'unsafe'; message: string }[];
  /** Only for a form with misses, like `source`, so that a report of many pages stays small. */
  evidence?: string[];
  source?: string;
}

export interface LabelledResult extends CaseBase {
  type: 'labelled';
  tallies: Record<Figure | 'unsafe', Tally> & { endpoints?: Tally };
  forms: LabelledForm[];
  /** The unsafe errors that concern no labelled form, such as an invented mutation. */
  extras?: string[];
  /** Reads that nothing in the markup accounts for. Each counts against `endpoints`. */
  inventedReads?: string[];
}

/** `reason` names the file and the cause. */
export interface InvalidResult extends CaseBase {
  type: 'invalid';
}

export type CaseResult = FixtureResult | LabelledResult | InvalidResult;

/** Counts by expected kind, then by inferred kind. `none` is an invented port as a row, a missing one as a column. */
export type Confusion = Record<Kind | 'none', Record<Kind | 'none', number>>;

/** What a rule that ignores the page's meaning would get, if it found every operation. */
export interface TrivialBaseline {
  name: string;
  kindsRight: number | null;
  mutationsCalledRead: number;
}

/** Shares are percentages, and null where nothing was counted. */
export interface FixtureSummary {
  cases: number;
  sites: number;
  passed: number;
  /** Unsafe errors, not cases. */
  unsafe: number;
  /** Means over cases. */
  strict: number;
  classic: number;
  argumentScore: number;
  strictInterval: Interval;
  /** Expected ports. */
  ports: number;
  mutations: number;
  mutationsCalledRead: number;
  /** Mutations with no port: those that the inferrer lists as uncovered, and the rest. */
  mutationsMissing?: { listed: number; silent: number };
  kindsRight: number | null;
  destructiveRecognised: number | null;
  confusion: Confusion;
  trivial: TrivialBaseline[];
}

/** docs/scoring.md defines each figure. */
export interface LabelledFigures extends Record<Figure, number | null> {
  pages: number;
  forms: number;
  unsafe: number;
  mutating: number;
  inferMs: number;
}

export interface LabelledSummary {
  sites: number;
  intervals: Record<Figure, Interval>;
  /** Of the ports that have an endpoint, the share that go where their form does. */
  endpoints?: number | null;
  confusion: Confusion;
  trivial: TrivialBaseline[];
}

/** Fixtures and labelled pages each have their own figures, present only if the run had such cases. */
export interface CorpusReport extends ReportEnvelope<'corpus'> {
  threshold: number;
  /** Selected cases, in all shards together. */
  total: number;
  /** Why some cases did not run. They are not in `cases`. */
  stopped?: string;
  /** The known failures that the run was held to. */
  baseline?: Record<string, KnownFailure>;
  gate: Gate;
  fixtures?: FixtureSummary;
  labelled?: LabelledFigures;
  labelledSummary?: LabelledSummary;
  cases: CaseResult[];
}
