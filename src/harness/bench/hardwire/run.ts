import { fork } from 'node:child_process';
import { buildTrace } from '../../../hardwire/format/trace.js';
import { messageOf, PortproofError } from '../../../platform/error.js';
import { packagePath } from '../../../platform/package.js';
import { killGroup, ownGroup } from '../../../platform/process-group.js';
import { resolveImplementation } from '../../adapter/implementation.js';
import type { Page } from '../../corpus/case.js';
import { readCorpus } from '../../corpus/discover.js';
import { measurementOf } from '../interleave.js';
import { type BenchmarkOptions, readPlan, reportOf, roundsOf, subjectsOf, type Workload } from '../plan.js';
import type { BenchmarkReport, Measurement, WorkloadInfo } from '../report.js';
import { versionsOf } from '../versions.js';
import type { Job, JobResult } from './job.js';
import type { Inputs } from './operations.js';

/** All pages are held in memory, so that no reading is timed. */
const MAX_PAGE_UNITS = 256 * 1024 * 1024;
const WARMUP_MS = 500;
const FIXTURES_NOTE =
  'The fixtures hold little but forms, the worst case beside parsing. The shipped budget is set for whole pages.';

export interface HardwireBenchmarkOptions extends BenchmarkOptions {
  /** ES modules with Hardwire's export names, to measure beside the reference. */
  module?: string[];
  /** The pages for inference: anything that `portproof corpus` reads. Default: the fixtures. */
  paths?: string[];
  /** Milliseconds allowed for each workload. Default: 600000. */
  timeout?: number;
}

interface HardwireWorkload extends Workload, Pick<Job, 'operation'> {
  /** Absent for `infer`, whose sample is one pass over the pages. */
  calls?: number;
}

async function readPages(paths: string[]): Promise<Page[]> {
  const pages: Page[] = [];
  let units = 0;
  for await (const found of readCorpus(paths)) {
    if (found.type === 'invalid') throw new PortproofError('portproof_file_invalid', found.reason);
    pages.push(found.page);
    units += found.page.html.length;
    if (units > MAX_PAGE_UNITS) throw new PortproofError('portproof_usage', 'give at most 256 MiB of pages');
  }
  return pages;
}

async function inChild(job: Job, timeoutMs: number): Promise<JobResult> {
  const host = packagePath('dist', 'harness', 'bin', 'bench-host.js');
  // What a module prints goes to stderr, since stdout may be the JSON report.
  const child = ownGroup(fork(host, { execArgv: [], detached: true, stdio: ['ignore', 2, 2, 'ipc'] }));
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(reject, timeoutMs, new Error(`no result in ${timeoutMs} ms`));
      child.once('message', () => child.once('message', resolve).send(job));
      child
        .on('error', reject)
        .on('exit', (exit, signal) => reject(new Error(`its process ended (${signal ?? exit})`)));
    });
  } finally {
    clearTimeout(timer);
    killGroup(child);
  }
}

/** Measures Hardwire modules beside ajv and beside parsing alone. */
export async function benchHardwire(options: HardwireBenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { module: others = [], paths = [], timeout = 600_000, reference = true } = options;
  const plan = await readPlan<{ inputs: Omit<Inputs, 'pages'> }, HardwireWorkload>('hardwire', 'hardwire', options);
  const subjects = subjectsOf(others, options);
  const files = [...(reference ? [undefined] : []), ...others].map((module) =>
    resolveImplementation({ module }).args.at(-1),
  );
  const modules = subjects.map((subject, index) => ({ subject, file: files[index] as string }));
  // Faulty inputs are the file's fault, and are refused here before they can look like a module's.
  buildTrace(plan.file.inputs);
  const infers = plan.selected.some(({ operation }) => operation === 'infer');
  const pages = infers ? await readPages(paths.length > 0 ? paths : [packagePath('corpus', 'fixtures')]) : [];

  const cases: Measurement[] = [];
  const workloads: WorkloadInfo[] = [];
  for (const [done, workload] of plan.selected.entries()) {
    const { id, family, operation, calls = pages.length } = workload;
    options.onProgress?.(done, plan.selected.length, id);
    const inputs = { ...plan.file.inputs, pages: operation === 'infer' ? pages : [] };
    const job = { operation, inputs, calls, modules, rounds: { ...roundsOf(plan, workload), warmupMs: WARMUP_MS } };
    const { runs, series } = await inChild(job, timeout).catch((error: unknown): JobResult => {
      const misses = [messageOf(error)];
      return { runs: operation, series: subjects.map((subject) => ({ subject, samples: [], misses })) };
    });
    workloads.push({ id, family, runs });
    for (const each of series) {
      cases.push({ ...measurementOf(id, each, series), ...(each.timing && { perSecond: 1000 / each.timing.p50 }) });
    }
  }

  const kibibytes = Math.round(pages.reduce((sum, { html }) => sum + Buffer.byteLength(html), 0) / 1024);
  const source = paths.join(', ') || 'the fixtures';
  return reportOf(plan, {
    implementation: subjects.join(', '),
    backend: 'none, since the modules are called directly',
    versions: versionsOf(['tinybench', 'ajv', 'cheerio']),
    notes: [
      'Times are for one call or page. A sample is the mean of many, so p95 and p99 show noise, not slow calls.',
      ...(infers ? [`Inference read ${source}: ${pages.length} pages, ${kibibytes.toLocaleString('en')} KiB.`] : []),
      ...(infers && paths.length === 0 ? [FIXTURES_NOTE] : []),
    ],
    workloads,
    cases,
  });
}
