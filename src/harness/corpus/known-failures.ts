import { existsSync } from 'node:fs';
import { PortproofError } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';
import type { ImplementationChoice } from '../adapter/implementation.js';
import { type Baseline, readBaseline, updateBaseline } from '../gate/baseline.js';
import type { CorpusReport } from './report.js';
import { gatedCases, judgeRun } from './verdict.js';

export interface BaselineFlags {
  /** False for `--no-baseline`. */
  baseline?: string | false;
  updateBaseline?: boolean;
}

export interface KnownFailures {
  baseline: Baseline | undefined;
  /** With `--update-baseline`, writes the run's failures and judges it by them. Otherwise the report stays as it is. */
  settle(report: CorpusReport): Promise<CorpusReport>;
}

/** A shipped baseline lists what the reference gets wrong in the shipped cases, and excuses nothing else. */
export async function knownFailures(
  suite: string,
  shippedCases: boolean,
  { baseline: given, updateBaseline: updating, impl, module }: BaselineFlags & ImplementationChoice,
): Promise<KnownFailures> {
  const shipped = shippedCases && impl === undefined && module === undefined;
  const path = given ?? (shipped && packagePath('reports', `${suite}.baseline.json`));
  if (path === false && updating) throw new PortproofError('portproof_usage', '--update-baseline needs --baseline');
  const baseline = path === false || (updating && !existsSync(path)) ? undefined : await readBaseline(path, suite);
  return {
    baseline,
    async settle(report) {
      if (path === false || !updating) return report;
      const { failures } = await updateBaseline(path, suite, gatedCases(report.cases), baseline);
      return { ...report, baseline: failures, ...judgeRun({ ...report, baseline: failures }) };
    },
  };
}
