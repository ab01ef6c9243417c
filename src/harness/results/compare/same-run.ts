import { canonicalJson } from '../../../hardwire/format/canonical.js';
import { PortproofError } from '../../../platform/error.js';
import type { Report } from '../report.js';
import type { CaseReport } from './standing.js';

/** A report, and what to call it in messages and tables. */
export interface NamedReport<R = CaseReport> {
  name: string;
  report: R;
}

/** Things that two reports must share, by the words that name them in a refusal. */
export type Traits = Record<string, (report: CaseReport) => unknown>;

export const SAME_CASES: Traits = {
  'kinds of run': ({ kind }) => kind,
  suites: ({ suite }) => suite.name,
  'versions of the suite': ({ suite }) => suite.version,
  'corpora or selections of cases': ({ suite }) => suite.digest,
  thresholds: (report) => report.kind === 'corpus' && report.threshold,
};

export function refusal(verb: 'compare' | 'merge', problem: string): PortproofError {
  return new PortproofError('portproof_reports_mismatch', `cannot ${verb}: ${problem}`);
}

/** Returns the reports if they have cases and agree in every trait, and otherwise says how two of them differ. */
export function alike(
  verb: 'compare' | 'merge',
  reports: readonly NamedReport<Report>[],
  traits: Traits,
): [NamedReport, ...NamedReport[]] {
  const [first, ...others] = reports.map(({ name, report }) => {
    if (report.kind === 'benchmark') throw refusal(verb, `${name} is a benchmark report, which has no cases`);
    return { name, report };
  });
  if (!first) throw refusal(verb, 'no report was given');
  for (const other of others) {
    for (const [what, trait] of Object.entries(traits)) {
      const values = [first, other].map(({ report }) => canonicalJson(trait(report) ?? null));
      if (values[0] === values[1]) continue;
      const shown = values.map((value) => value.slice(0, 80)).join(' and ');
      throw refusal(verb, `${first.name} and ${other.name} have different ${what}: ${shown}`);
    }
  }
  return [first, ...others];
}

/** A report that was cut or edited must not pass for whole. */
export function checkComplete(verb: 'compare' | 'merge', { name, report }: NamedReport): void {
  const { index = 1, count = 1 } = report.shard ?? {};
  const total = report.kind === 'corpus' ? report.total : report.planned;
  const due = Math.max(0, Math.ceil((total - index + 1) / count));
  const found = new Set(report.cases.map(({ id }) => id)).size;
  if (found !== due || report.cases.length !== due) {
    throw refusal(verb, `${name} should have ${due} cases, but has ${report.cases.length} with ${found} distinct ids`);
  }
}
