import type { CaseRuns, Traits } from '../report/kind.js';
import type { Report } from './kinds.js';
import type { NamedReport } from './report.js';
import { alike, checkComplete, refusal } from './same-run.js';

const ONE_RUN: Traits<Report> = {
  implementations: ({ implementation }) => implementation,
  'versions of Portproof': ({ environment }) => environment.portproof,
  seeds: ({ seed }) => seed,
  baselines: (report) => (report as { baseline?: unknown }).baseline,
  'numbers of shards': ({ shard }) => shard?.count ?? 1,
};

/** The reports by shard number, if each is there exactly once. */
function inOrder(shards: readonly NamedReport[], count: number, job: CaseRuns<Report>): Report[] {
  const byIndex = new Map<number, NamedReport>();
  for (const shard of shards) {
    const index = shard.report.shard?.index ?? 1;
    const earlier = byIndex.get(index);
    if (earlier) throw refusal('merge', `shard ${index}/${count} is repeated, in ${earlier.name} and ${shard.name}`);
    checkComplete('merge', shard, job);
    byIndex.set(index, shard);
  }
  const ordered: Report[] = [];
  for (let index = 1; index <= Math.max(count, shards.length); index++) {
    const shard = byIndex.get(index);
    if (!shard) throw refusal('merge', `shard ${index}/${count} is missing`);
    ordered.push(shard.report);
  }
  return ordered;
}

/** One name may stand for two programs. A file that only one shard has on record may be the other's log. */
function checkProgram(shards: readonly NamedReport[]): void {
  const seen = new Map<string, { name: string; digest: string }>();
  for (const { name, report } of shards) {
    for (const [file, digest] of Object.entries(report.program ?? {})) {
      const earlier = seen.get(file) ?? { name, digest };
      if (earlier.digest !== digest) {
        throw refusal('merge', `${earlier.name} and ${name} ran different versions of ${file}, or of what it imports`);
      }
      seen.set(file, earlier);
    }
  }
}

/** The report that a single run would have given, from those of all its shards in any order. */
export function mergeReports(shards: readonly NamedReport[]): Report {
  const { first, job } = alike('merge', shards, ({ mergeable }) => ({ ...ONE_RUN, ...mergeable }));
  checkProgram(shards);
  const merged = job.merge(inOrder(shards, first.report.shard?.count ?? 1, job) as [Report]);
  checkComplete('merge', { name: 'the merged report', report: merged }, job);
  return merged;
}
