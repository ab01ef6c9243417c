import { existsSync } from 'node:fs';
import { hashCanonical } from '../../hardwire/format/canonical.js';
import { PortproofError } from '../../platform/error.js';
import { type Baseline, readBaseline, updateBaseline } from '../gate/baseline.js';
import { inShard } from '../gate/shard.js';
import { reportEnvelope, type Shard } from '../report/envelope.js';
import { acrossProfiles, reasonToGiveUp } from './give-up.js';
import { type CaseOutcome, type CaseResult, type ConformanceReport, gatedCases, judgeCases } from './report.js';
import { type CaseInfo, type Selection, type Suite, selectCases } from './suite.js';

const MAX_EVIDENCE_UNITS = 20_000;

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
  start(): CaseRunner<Case> | Promise<CaseRunner<Case>>;
}

export interface ConformanceOptions extends Selection {
  /** Default: 1. */
  jobs?: number;
  shard?: Shard;
  /** Recorded in the report. Default: 0. */
  seed?: number;
  /** The path of a file of known failures. */
  baseline?: string;
  /** Rewrites `baseline` from this run. */
  updateBaseline?: boolean;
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

function toResult(info: CaseInfo, position: number, outcome: CaseOutcome): CaseResult {
  const { id, requirement, level, profile, superseded } = info;
  const shown = outcome.status === 'pass' ? [] : Object.entries(outcome).map(([key, value]) => [key, abridge(value)]);
  const described = { id, requirement, level, profile, ...(superseded && { superseded }), position };
  return { ...described, status: outcome.status, ...Object.fromEntries(shown) };
}

async function runCases<Case extends CaseInfo>(
  due: [position: number, testCase: Case][],
  subject: Subject<Case>,
  { jobs = 1, onProgress }: ConformanceOptions,
): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  const waiting = acrossProfiles(due).reverse();
  const work = async (): Promise<void> => {
    let runner: CaseRunner<Case> | undefined;
    try {
      runner = await subject.start();
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        const [position, testCase] = next;
        onProgress?.(results.length, due.length, testCase.id);
        const detail = reasonToGiveUp(results, testCase.profile);
        const outcome: CaseOutcome = detail ? { status: 'not-run', detail } : await runner.run(testCase);
        results.push(toResult(testCase, position, outcome));
      }
    } finally {
      waiting.length = 0;
      await runner?.close();
    }
  };
  for (const worker of await Promise.allSettled(Array.from({ length: Math.min(jobs, due.length) }, work))) {
    if (worker.status === 'rejected') throw worker.reason;
  }
  return results.sort((a, b) => a.position - b.position);
}

/** Leaves out entries for cases that the suite no longer has, so that an update drops them. */
async function knownFailures(suite: Suite<CaseInfo>, options: ConformanceOptions): Promise<Baseline | undefined> {
  const { baseline: path, updateBaseline: updating } = options;
  if (path === undefined && updating) throw new PortproofError('portproof_usage', '--update-baseline needs --baseline');
  if (path === undefined || (updating && !existsSync(path))) return undefined;
  const baseline = await readBaseline(path, suite.name);
  const ids = new Set(suite.cases.map(({ id }) => id));
  return { ...baseline, failures: Object.fromEntries(Object.entries(baseline.failures).filter(([id]) => ids.has(id))) };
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
  let baseline = await knownFailures(suite, options);

  const cases = await runCases(due, subject, options);
  if (options.updateBaseline && options.baseline !== undefined) {
    baseline = await updateBaseline(options.baseline, suite.name, gatedCases(cases), baseline);
  }

  const { verdict, summary, gate } = judgeCases(cases, due.length, baseline);
  const tested = new Set(selected.map(({ requirement }) => requirement));
  return {
    ...reportEnvelope({
      kind: 'conformance',
      implementation: subject.name,
      suite: { name: suite.name, version: suite.version, digest: hashCanonical(JSON.stringify(selected)) },
      seed,
      ...(shard && { shard }),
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
