import { packagePath } from '../../platform/package.js';
import type { ImplementationChoice } from '../adapter/implementation.js';
import type { Baseline } from '../gate/baseline.js';
import { type BaselineFlags, type IsGone, openBaseline } from '../gate/known-failures.js';
import type { CorpusReport } from './report.js';
import { gatedCases, judgeRun } from './verdict.js';

export type { BaselineFlags };

/** What a run knows of the cases that exist, selected or not. */
export interface Whereabouts {
  isGone: IsGone;
  sourceOf?(id: string): string | undefined;
}

export interface KnownFailures {
  path: string | undefined;
  baseline: Baseline | undefined;
  /**
   * Judges a run by the baseline, after `--update-baseline` has rewritten it. Without `whereabouts`, no case is gone.
   * A run that was cut short updates nothing.
   */
  settle(report: CorpusReport, whereabouts?: Whereabouts): Promise<CorpusReport>;
}

/** A shipped baseline lists what the reference gets wrong in the shipped cases, and excuses nothing else. */
export async function knownFailures(
  suite: string,
  shippedCases: boolean,
  flags: BaselineFlags & ImplementationChoice,
): Promise<KnownFailures> {
  const shipped = shippedCases && flags.impl === undefined && flags.module === undefined;
  const known = await openBaseline(
    suite,
    flags,
    shipped ? packagePath('reports', `${suite}.baseline.json`) : undefined,
  );
  return {
    ...known,
    async settle(report, whereabouts) {
      if (report.stopped) return report;
      const cases = gatedCases(report.cases).map((result) => ({
        ...result,
        source: whereabouts?.sourceOf?.(result.id),
      }));
      const { baseline, gate } = await known.settle(cases, (id, entry) => whereabouts?.isGone(id, entry) ?? false);
      const held = { ...report, gate, ...(baseline && { baseline: baseline.failures }) };
      return { ...held, ...judgeRun(held) };
    },
  };
}
