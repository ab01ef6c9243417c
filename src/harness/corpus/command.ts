import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { resolveImplementation } from '../adapter/implementation.js';
import type { AdapterOptions } from '../cli/options.js';
import { emitReport, type OutputOptions } from '../cli/output.js';
import { showProgress } from '../cli/progress.js';
import { PortproofError } from '../error.js';
import { readBaseline, updateBaseline } from '../gate/baseline.js';
import { packagePath } from '../package.js';
import { Journal } from './journal.js';
import { DEFAULT_SUITE, runJournaled } from './run.js';
import { corpusText } from './text.js';
import { gatedCases, judgeRun } from './verdict.js';

export interface CorpusFlags extends AdapterOptions, OutputOptions {
  filter?: string;
  failUnder?: number;
  /** False for `--no-baseline`. */
  baseline?: string | false;
  updateBaseline?: boolean;
  resume?: string;
  seed?: number;
}

/** The shipped baseline lists what the reference gets wrong in the shipped fixtures, and excuses nothing else. */
function baselinePath(paths: readonly string[], { baseline, impl, module }: CorpusFlags): string | undefined {
  if (baseline !== undefined) return baseline === false ? undefined : baseline;
  const shipped = paths.length === 0 && impl === undefined && module === undefined;
  return shipped ? packagePath('reports', 'corpus.baseline.json') : undefined;
}

/** Runs `portproof corpus`, and resolves to whether it passed. */
export async function corpusCommand(paths: readonly string[], flags: CorpusFlags): Promise<boolean> {
  const { resume, filter, shard, updateBaseline: updating } = flags;
  const path = baselinePath(paths, flags);
  if (path === undefined && updating) throw new PortproofError('portproof_usage', '--update-baseline needs --baseline');
  const mayBeAbsent = updating || flags.baseline === undefined;
  const baseline =
    path === undefined || (mayBeAbsent && !existsSync(path)) ? undefined : await readBaseline(path, DEFAULT_SUITE);
  const selection = [paths.map((corpus) => resolve(corpus)), filter, shard];
  const journal =
    resume === undefined ? undefined : await Journal.open(resume, resolveImplementation(flags), selection);

  const onProgress = (done: number, id: string): void => showProgress(`${done} done, now ${id}`);
  const options = {
    ...flags,
    paths: paths.length > 0 ? paths : undefined,
    threshold: flags.failUnder,
    baseline,
    onProgress,
  };
  let report = await runJournaled(options, journal).finally(() => showProgress(''));
  if (path !== undefined && updating) {
    const { failures } = await updateBaseline(path, DEFAULT_SUITE, gatedCases(report.cases), baseline);
    report = { ...report, baseline: failures, ...judgeRun({ ...report, baseline: failures }) };
  }
  await emitReport(report, flags, corpusText);
  if (report.cases.every(({ status }) => status !== 'crash' && status !== 'invalid')) await journal?.remove();
  return report.verdict.pass;
}
