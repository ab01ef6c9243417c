import { hashCanonical } from '../../hardwire/format/canonical.js';
import { inPool } from '../../platform/pool.js';
import { watchProgram } from '../adapter/program-files.js';
import { type BaselineFlags, openBaseline } from '../gate/known-failures.js';
import { inShard } from '../gate/shard.js';
import { answerDigest, problemName } from '../gate/wrong-answer.js';
import { reportEnvelope, type Shard } from '../report/envelope.js';
import { acrossProfiles, reasonToGiveUp } from './give-up.js';
import { type CaseOutcome, type CaseResult, type ConformanceReport, gatedCases, judgeCases } from './report.js';
import { type CaseInfo, type Selection, type Suite, selectCases } from './suite.js';

const MAX_EVIDENCE_UNITS = 20_000;
const INTERRUPTED: CaseOutcome = { status: 'not-run', detail: 'the run was interrupted' };

/** Runs cases one at a time. `--jobs` starts several. */
export interface CaseRunner<Case> {
  /** A fault of the implementation is an outcome. A rejection is a fault of ours, and ends the run. */
  run(testCase: Case): Promise<CaseOutcome>;
  close(): void | Promise<void>;
}

/** The implementation under test. */
export interface Subject<Case> {
  name: string;
  /** What it drives, for the report. */
  backend?: string;
  /** The same request always gets the same answer, so a baseline may hold a failing case to all of it. */
  repeatable?: boolean;
  start(): CaseRunner<Case> | Promise<CaseRunner<Case>>;
}

export interface ConformanceOptions extends Selection, BaselineFlags {
  /** Default: 1. */
  jobs?: number;
  shard?: Shard;
  /** Recorded in the report. Default: 0. */
  seed?: number;
  /** Stops the run: the cases that are left are `not-run`. */
  signal?: AbortSignal;
  onProgress?(done: number, total: number, id: string): void;
}

/** Keeps a report readable when an implementation answers with megabytes. */
function abridge(evidence: unknown): unknown {
  try {
    const text = JSON.stringify(evidence) ?? '';
    return text.length <= MAX_EVIDENCE_UNITS
      ? evidence
      : `${text.slice(0, 2000)}... (${text.length} characters of JSON)`;
  } catch {
    return '(nested too deeply to show)';
  }
}

/** A generated input changes with the seed, and so does its wrong answer. */
function faultOf(
  { status, detail = '', actual, answers = actual, replay }: CaseOutcome,
  repeatable = false,
): Pick<CaseResult, 'fault'> {
  if (status !== 'fail' || replay !== undefined || detail.includes('--seed')) return {};
  return { fault: problemName(detail) + (repeatable ? ` (answer ${answerDigest(answers)})` : '') };
}

function toResult(info: CaseInfo, position: number, { answers: _answers, ...outcome }: CaseOutcome): CaseResult {
  const { id, requirement, level, profile, superseded } = info;
  const shown = outcome.status === 'pass' ? [] : Object.entries(outcome).map(([key, value]) => [key, abridge(value)]);
  const described = { id, requirement, level, profile, ...(superseded && { superseded }), position };
  return { ...described, status: outcome.status, ...Object.fromEntries(shown) };
}

async function runCases<Case extends CaseInfo>(
  due: [position: number, testCase: Case][],
  subject: Subject<Case>,
  { jobs = 1, onProgress, signal }: ConformanceOptions,
): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  const pool = { jobs, start: () => subject.start(), close: (runner: CaseRunner<Case>) => runner.close() };
  await inPool(acrossProfiles(due), pool, async ([position, testCase], runner) => {
    onProgress?.(results.length, due.length, testCase.id);
    const detail = signal?.aborted ? INTERRUPTED.detail : reasonToGiveUp(results, testCase.profile);
    const tried: CaseOutcome = detail ? { status: 'not-run', detail } : await runner.run(testCase);
    const outcome = signal?.aborted ? INTERRUPTED : tried;
    results.push({ ...toResult(testCase, position, outcome), ...faultOf(outcome, subject.repeatable) });
  });
  return results.sort((a, b) => a.position - b.position);
}

/** Runs the selected cases of a suite. The denominator is fixed before the implementation starts. */
export async function runConformance<Case extends CaseInfo>(
  suite: Suite<Case>,
  subject: Subject<Case>,
  options: ConformanceOptions = {},
): Promise<ConformanceReport> {
  const { level = 'required', profile, filter, shard, seed = 0 } = options;
  const selection = { level, ...(profile && { profile }), ...(filter && { filter }) };
  const selected = selectCases(suite, selection);
  const due = [...selected.entries()].filter(([position]) => inShard(position, shard));
  const known = await openBaseline(suite.name, options);

  const program = shard && watchProgram(subject.name);
  const cases = await runCases(due, subject, options);
  const ids = new Set(suite.cases.map(({ id }) => id));
  const settled = options.signal?.aborted ? undefined : await known.settle(gatedCases(cases), (id) => !ids.has(id));
  const { baseline } = settled ?? known;

  const { verdict, summary, gate } = judgeCases(cases, due.length, baseline, settled?.gate.stale);
  const tested = new Set(selected.map(({ requirement }) => requirement));
  return {
    ...reportEnvelope({
      kind: 'conformance',
      implementation: subject.name,
      suite: { name: suite.name, version: suite.version, digest: hashCanonical(JSON.stringify(selected)) },
      seed,
      ...(shard && { shard, program: program?.() }),
      verdict,
    }),
    ...(subject.backend && { backend: subject.backend }),
    selection,
    planned: selected.length,
    summary,
    ...(baseline && { baseline }),
    gate,
    requirements: suite.requirements.filter(({ id, excluded }) => excluded || tested.has(id)),
    cases,
  };
}
