import type { Baseline } from '../gate/baseline.js';
import { applyBaseline, type Gate, type GatedCase, gateReasons } from '../gate/gate.js';
import { type ReportEnvelope, verdictOf } from '../report/envelope.js';
import type { Requirement } from './requirements.js';
import type { CaseInfo, Level, Selection } from './suite.js';

export const STATUSES = ['pass', 'fail', 'unsupported', 'crash', 'timeout', 'not-run'] as const;
export type Status = (typeof STATUSES)[number];

/** What became of one case. A pass has only its status. */
export interface CaseOutcome {
  status: Status;
  /** One line on what went wrong. */
  detail?: string;
  input?: unknown;
  expected?: unknown;
  actual?: unknown;
  /** For a case of many requests: all its wrong answers. They name its fault, and stay out of the report. */
  answers?: unknown;
  /** For a generated input: the value of `--replay` that runs it again. */
  replay?: string;
}

export interface CaseResult extends CaseInfo, Omit<CaseOutcome, 'answers'> {
  /** From 0, in the whole run of all shards. */
  position: number;
  /** The wrong answer's name in a baseline. */
  fault?: string;
}

export type Summary = Record<Status | 'total', number>;

export interface ConformanceReport extends ReportEnvelope<'conformance'> {
  /** What the implementation drove, where that bears on the result: a simulator, say. */
  backend?: string;
  selection: Selection & { level: Level };
  /** The denominator: how many cases were selected, over all shards, before any ran. */
  planned: number;
  /** Counts the cases of this report. */
  summary: Summary;
  /** The known failures that the run was held to. */
  baseline?: Baseline;
  gate: Gate;
  /** Those of the selected cases, and those that no case can test. */
  requirements: Requirement[];
  cases: CaseResult[];
}

/** A case that never ran is left out, so that no baseline can excuse it. */
export function gatedCases(cases: readonly CaseResult[]): GatedCase[] {
  return cases
    .filter(({ status }) => status !== 'not-run')
    .map(({ id, status, detail, fault }) => ({
      id,
      pass: status === 'pass',
      status,
      ...(fault !== undefined && { faults: [fault] }),
      reason: detail ? `${status}: ${detail}` : status,
    }));
}

/** Derives everything that follows from the cases. `due` is how many there should be. */
export function judgeCases(
  cases: readonly CaseResult[],
  due: number,
  baseline: Baseline | undefined,
  stale?: string[],
): Pick<ConformanceReport, 'summary' | 'gate' | 'verdict'> {
  const counts = STATUSES.map((wanted) => [wanted, cases.filter(({ status }) => status === wanted).length]);
  const summary = { total: due, ...Object.fromEntries(counts) } as Summary;
  const gate = applyBaseline(gatedCases(cases), baseline, stale);
  const notRun = cases.filter(({ status }) => status === 'not-run');
  const reasons = gateReasons(
    gate,
    notRun.map(({ id }) => id),
  );
  const [skipped] = notRun;
  if (skipped)
    reasons.push(`${summary['not-run']} of ${due} cases did not run: ${skipped.detail ?? 'no reason given'}`);
  if (cases.length !== due) reasons.push(`${cases.length} results for ${due} cases`);
  if (due === 0) reasons.push('no case ran');
  return { summary, gate, verdict: verdictOf(reasons) };
}

/** The report of the whole run, from the reports of all its shards. The caller checks that they belong together. */
export function mergeConformance(shards: readonly [ConformanceReport, ...ConformanceReport[]]): ConformanceReport {
  const { shard: _shard, program: _program, ...first } = shards[0];
  const cases = shards.flatMap((report) => report.cases).sort((a, b) => a.position - b.position);
  return { ...first, ...judgeCases(cases, first.planned, first.baseline, first.gate.stale), cases };
}
