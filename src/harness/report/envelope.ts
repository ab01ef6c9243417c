import { arch, availableParallelism, cpus, platform, release, totalmem } from 'node:os';
import { VERSION } from '../../platform/package.js';

export const REPORT_VERSION = 'portproof.report/1';

export interface Environment {
  portproof: string;
  node: string;
  os: string;
  cpu: string;
  cores: number;
  memoryGiB: number;
}

/** Part `index` of `count`, from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface Verdict {
  pass: boolean;
  /** Why the run failed, worst first. Empty on a pass. */
  reasons: string[];
}

/** What every report starts with. Each kind of run adds its own fields beside these. */
export interface ReportEnvelope<Kind extends string> {
  report: typeof REPORT_VERSION;
  kind: Kind;
  createdAt: string;
  implementation: string;
  /** What was run. `digest` covers every selected case of all shards: only equal digests can be compared or merged. */
  suite: { name: string; version: string; digest: string };
  seed: number;
  environment: Environment;
  shard?: Shard;
  /** Of a shard: digests of the files that `implementation` names, each with what it imports. */
  program?: Record<string, string>;
  verdict: Verdict;
}

export function verdictOf(reasons: string[]): Verdict {
  return { pass: reasons.length === 0, reasons };
}

export function reportEnvelope<Kind extends string>(
  run: Omit<ReportEnvelope<Kind>, 'report' | 'createdAt' | 'environment'>,
): ReportEnvelope<Kind> {
  const environment: Environment = {
    portproof: VERSION,
    node: process.versions.node,
    os: `${platform()} ${release()} ${arch()}`,
    cpu: cpus()[0]?.model ?? 'unknown',
    cores: availableParallelism(),
    memoryGiB: Math.round(totalmem() / 2 ** 30),
  };
  return { report: REPORT_VERSION, ...run, createdAt: new Date().toISOString(), environment };
}
