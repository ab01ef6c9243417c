import { createHash } from 'node:crypto';
import { DEFAULT_THRESHOLD } from '../../hardwire/format/classic-score.js';
import { inPool } from '../../platform/pool.js';
import { type Adapter, ProcessAdapter, STDERR_MARK } from '../adapter/adapter.js';
import { type ImplementationChoice, resolveImplementation } from '../adapter/implementation.js';
import { watchProgram } from '../adapter/program-files.js';
import type { Baseline } from '../gate/baseline.js';
import { inShard } from '../gate/shard.js';
import { reportEnvelope, type Shard } from '../report/envelope.js';
import { checkThreshold } from '../score/strict.js';
import { type TimedReply, toAnswer } from './answer.js';
import { type CorpusCase, type Page, SHIPPED_FIXTURES } from './case.js';
import { readCorpus } from './discover.js';
import type { Journal } from './journal.js';
import { judgeFixture } from './judge-fixture.js';
import { judgeLabelled } from './judge-labelled.js';
import { Patience } from './patience.js';
import type { CaseResult, CorpusReport } from './report.js';
import { judgeRun } from './verdict.js';

export const DEFAULT_SUITE = 'corpus';
/** Goes up when a scoring rule changes, since reports from before and after cannot be compared. */
const SCORING_VERSION = '2';

export interface CorpusOptions extends ImplementationChoice {
  /** Fixture folders, trees of them, .jsonl(.gz) files or Formasaurus data. Default: the shipped fixtures. */
  paths?: readonly string[];
  /** The suite's name in the report. Default: `corpus`. */
  suite?: string;
  /** Selects the cases with this text in their id, or with this tag or site, in any letter case. */
  filter?: string;
  /** From 0 to 100. Default: 80. */
  threshold?: number;
  /** Known failures. Default: none. */
  baseline?: Baseline;
  /** Milliseconds for each page. Default: 30000. */
  timeout?: number;
  /** Adapter processes. Default: 1. */
  jobs?: number;
  shard?: Shard;
  /** Of the bootstrap. Default: 0. */
  seed?: number;
  /** Stops the run, which then fails, with a report of the cases that were done. */
  signal?: AbortSignal;
  /** Told of every case that exists, selected or not. */
  onFound?(found: CorpusCase): void;
  onProgress?(done: number, id: string): void;
}

/** An invalid case is always selected: nobody can tell whether its tags would have matched. */
function isSelected(found: CorpusCase, filter: string): boolean {
  if (found.type === 'invalid' || found.id.toLowerCase().includes(filter)) return true;
  return [found.site, ...(found.type === 'fixture' ? found.tags : [])].some((name) => name.toLowerCase() === filter);
}

/** What a case is made of, free of where it is stored and of the line ends that its checkout has. */
function contentOf(found: CorpusCase): string {
  if (found.type === 'invalid') return JSON.stringify([found.id]);
  const { html, ...address } = found.page;
  return `${JSON.stringify({ ...found, source: undefined, page: address })}${html.replaceAll('\r\n', '\n')}\0`;
}

async function infer(adapter: Adapter, page: Page, patience: Patience): Promise<TimedReply> {
  const started = performance.now();
  const reply = await adapter.call('infer', page);
  patience.note(reply);
  return { reply, ms: Math.round(10 * (performance.now() - started)) / 10 };
}

async function judgeCase(
  found: CorpusCase,
  ask: (page: Page) => Promise<TimedReply>,
  threshold: number,
): Promise<CaseResult> {
  if (found.type === 'invalid') return { ...found, site: '', status: 'invalid', unsafe: [], ms: 0 };
  const { reply, ms } = await ask(found.page);
  const answer = toAnswer(reply, found.page);
  const { submission, notes } = answer;
  return {
    ...(found.type === 'fixture' ? judgeFixture(found, answer, ms, threshold) : judgeLabelled(found, answer, ms)),
    ...(submission?.fromTools && { answeredWith: 'tools' as const }),
    ...(notes.length > 0 && { notes }),
  };
}

/** An adapter that cannot start prints the same traceback for every page. */
function withCrashesToldOnce(cases: CaseResult[]): CaseResult[] {
  const firstWith = new Map<string, string>();
  return cases.map((result) => {
    if (result.status !== 'crash' || !result.reason.includes(STDERR_MARK)) return result;
    const first = firstWith.get(result.reason);
    if (first === undefined) firstWith.set(result.reason, result.id);
    return first === undefined ? result : { ...result, reason: `the same crash as on ${first}` };
  });
}

/** `runCorpus`, with the answers kept in a journal if there is one. */
export async function runJournaled(options: CorpusOptions, journal: Journal | undefined): Promise<CorpusReport> {
  const { paths = [SHIPPED_FIXTURES], suite = DEFAULT_SUITE, filter = '', shard } = options;
  const { threshold = DEFAULT_THRESHOLD, jobs = 1, seed = 0, signal } = options;
  checkThreshold(threshold);
  const implementation = resolveImplementation(options);
  const digest = createHash('sha256');
  const program = shard && watchProgram(implementation.name);
  const patience = new Patience();
  const whyStop = (): string | undefined => (signal?.aborted ? 'the run was interrupted' : patience.exhausted);
  let [total, due, done] = [0, 0, 0];

  // After a stop the rest is still read, so that the report can say how much is missing.
  const queue = (async function* (): AsyncGenerator<CorpusCase> {
    for await (const found of readCorpus(paths)) {
      options.onFound?.(found);
      if (!isSelected(found, filter.toLowerCase())) continue;
      digest.update(contentOf(found));
      if (!inShard(total++, shard)) continue;
      due++;
      if (!whyStop()) yield found;
    }
  })();
  const start = (): Adapter => new ProcessAdapter(implementation, options.timeout, signal);
  const results = await inPool(queue, { jobs, start, close: (adapter) => adapter.close() }, async (found, adapter) => {
    options.onProgress?.(done++, found.id);
    const ask = (page: Page): Promise<TimedReply> => infer(adapter, page, patience);
    const result = await judgeCase(found, (page) => journal?.answer(page, () => ask(page)) ?? ask(page), threshold);
    return signal?.aborted && result.status === 'crash' ? [] : [result];
  });
  const cases = withCrashesToldOnce(results.flat());
  const stopped = cases.length < due ? `${due - cases.length} of ${due} cases did not run: ${whyStop()}` : undefined;

  const baseline = options.baseline?.failures;
  const { verdict, ...figures } = judgeRun({ cases, threshold, seed, baseline, stopped });
  return {
    ...reportEnvelope({
      kind: 'corpus',
      implementation: implementation.name,
      suite: { name: suite, version: SCORING_VERSION, digest: `sha256:${digest.digest('hex')}` },
      seed,
      ...(shard && { shard, program: program?.() }),
      verdict,
    }),
    threshold,
    total,
    ...(stopped && { stopped }),
    ...(baseline && { baseline }),
    ...figures,
    cases,
  };
}

/** Scores an inferrer on a corpus. A bad case or a broken adapter is a result; only a bad path or option rejects. */
export function runCorpus(options: CorpusOptions = {}): Promise<CorpusReport> {
  return runJournaled(options, undefined);
}
