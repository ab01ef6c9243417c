import { canonicalJson } from '../../hardwire/format/canonical.js';
import { PortproofError } from '../../platform/error.js';
import type { CaseRuns, Traits } from '../report/kind.js';
import { kindOf, type Report } from './kinds.js';
import type { NamedReport } from './report.js';

type Verb = 'compare' | 'merge';

const SAME_CASES: Traits<Report> = {
  'kinds of run': ({ kind }) => kind,
  suites: ({ suite }) => suite.name,
  'versions of the suite': ({ suite }) => suite.version,
  'corpora or selections of cases': ({ suite }) => suite.digest,
};

export function refusal(verb: Verb, problem: string): PortproofError {
  return new PortproofError('portproof_reports_mismatch', `cannot ${verb}: ${problem}`);
}

/** The first report and its job, if all are runs of the same cases that agree in the further traits too. */
export function alike(
  verb: Verb,
  reports: readonly NamedReport[],
  further: (job: CaseRuns<Report>) => Traits<Report>,
): { first: NamedReport; job: CaseRuns<Report> } {
  const [first, ...others] = reports;
  if (!first) throw refusal(verb, 'no report was given');
  const job = kindOf(first.report).runs;
  if (!job) throw refusal(verb, `${first.name} is a ${first.report.kind} report, which has no cases to ${verb}`);
  const traits = Object.entries({ ...SAME_CASES, ...job.comparable, ...further(job) });
  for (const other of others) {
    for (const [what, trait] of traits) {
      const values = [first, other].map(({ report }) => canonicalJson(trait(report) ?? null));
      if (values[0] === values[1]) continue;
      const shown = values.map((value) => value.slice(0, 80)).join(' and ');
      throw refusal(verb, `${first.name} and ${other.name} have different ${what}: ${shown}`);
    }
  }
  return { first, job };
}

/** A report that was cut or edited must not pass for whole. */
export function checkComplete(verb: Verb, { name, report }: NamedReport, job: CaseRuns<Report>): void {
  const { index = 1, count = 1 } = report.shard ?? {};
  const { cases } = report;
  const due = job.planned ? Math.max(0, Math.ceil((job.planned(report) - index + 1) / count)) : cases.length;
  const found = new Set(cases.map(({ id }) => id)).size;
  if (found !== due || cases.length !== due) {
    throw refusal(verb, `${name} should have ${due} cases, but has ${cases.length} with ${found} distinct ids`);
  }
}
