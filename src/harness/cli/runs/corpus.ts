import { resolve } from 'node:path';
import { showProgress } from '../../../platform/progress.js';
import { resolveImplementation } from '../../adapter/implementation.js';
import type { CorpusCase } from '../../corpus/case.js';
import { Census } from '../../corpus/census.js';
import { Journal } from '../../corpus/journal.js';
import { type BaselineFlags, knownFailures } from '../../corpus/known-failures.js';
import { DEFAULT_SUITE, runJournaled } from '../../corpus/run.js';
import { interruption } from '../io/interruption.js';
import type { AdapterOptions } from '../io/options.js';
import { emitReport, type OutputOptions } from '../io/output.js';

export interface CorpusFlags extends AdapterOptions, OutputOptions, BaselineFlags {
  filter?: string;
  failUnder?: number;
  resume?: string;
  seed?: number;
}

/** Runs `portproof corpus`, and resolves to whether it passed. */
export async function corpusCommand(paths: readonly string[], flags: CorpusFlags): Promise<boolean> {
  const { resume, filter, shard } = flags;
  const { path, baseline, settle } = await knownFailures(DEFAULT_SUITE, paths.length === 0, flags);
  const selection = [paths.map((corpus) => resolve(corpus)), filter, shard];
  const journal =
    resume === undefined ? undefined : await Journal.open(resume, resolveImplementation(flags), selection);

  const census = new Census(paths, path ?? '');
  const onProgress = (done: number, id: string): void => showProgress(`${done} done, now ${id}`);
  const options = {
    ...flags,
    paths: paths.length > 0 ? paths : undefined,
    threshold: flags.failUnder,
    baseline,
    onProgress,
    signal: interruption(),
    onFound: (found: CorpusCase) => census.note(found),
  };
  const report = await settle(await runJournaled(options, journal).finally(() => showProgress('')), census);
  await emitReport(report, flags);
  if (!report.stopped && report.cases.every(({ status }) => status !== 'crash' && status !== 'invalid'))
    await journal?.remove();
  return report.verdict.pass;
}
