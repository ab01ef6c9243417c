import { type ConformanceReport, mergeConformance } from '../conform/report.js';
import type { CaseResult, CorpusReport } from '../corpus/report.js';
import { judgeRun } from '../corpus/verdict.js';
import { alike, checkComplete, type NamedReport, refusal, SAME_CASES, type Traits } from './compare/same-run.js';
import type { CaseReport } from './compare/standing.js';
import type { Report } from './report.js';

const ONE_RUN: Traits = {
  ...SAME_CASES,
  implementations: ({ implementation }) => implementation,
  'versions of Portproof': ({ environment }) => environment.portproof,
  backends: (report) => report.kind === 'conformance' && report.backend,
  seeds: ({ seed }) => seed,
  baselines: ({ baseline }) => baseline,
  'numbers of shards': ({ shard }) => shard?.count ?? 1,
};

/** The reports by shard number, if each is there exactly once. */
function inOrder(shards: readonly NamedReport[], count: number): CaseReport[] {
  const byIndex = new Map<number, NamedReport>();
  for (const shard of shards) {
    const index = shard.report.shard?.index ?? 1;
    const earlier = byIndex.get(index);
    if (earlier) throw refusal('merge', `shard ${index}/${count} is repeated, in ${earlier.name} and ${shard.name}`);
    checkComplete('merge', shard);
    byIndex.set(index, shard);
  }
  const ordered: CaseReport[] = [];
  for (let index = 1; index <= Math.max(count, shards.length); index++) {
    const shard = byIndex.get(index);
    if (!shard) throw refusal('merge', `shard ${index}/${count} is missing`);
    ordered.push(shard.report);
  }
  return ordered;
}

/** Cases were dealt out in turn, so taking them in turn restores the order of a single run. */
function mergeCorpus(shards: readonly [CorpusReport, ...CorpusReport[]]): CorpusReport {
  const { shard: _shard, cases: _cases, ...first } = shards[0];
  const cases = Array.from(
    { length: first.total },
    (_, position) => shards[position % shards.length]?.cases[Math.floor(position / shards.length)] as CaseResult,
  );
  return { ...first, ...judgeRun({ ...first, cases }), cases };
}

/** The report that a single run would have given, from those of all its shards in any order. */
export function mergeReports(reports: readonly NamedReport<Report>[]): CaseReport {
  const shards = alike('merge', reports, ONE_RUN);
  const { kind, shard } = shards[0].report;
  // `alike` has made sure that all are of one kind.
  const ordered = inOrder(shards, shard?.count ?? 1);
  const merged =
    kind === 'corpus' ? mergeCorpus(ordered as [CorpusReport]) : mergeConformance(ordered as [ConformanceReport]);
  checkComplete('merge', { name: 'the merged report', report: merged });
  return merged;
}
