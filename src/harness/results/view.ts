import { benchmarkView } from '../bench/view.js';
import { conformanceView } from '../conform/view.js';
import { corpusView } from '../corpus/view.js';
import type { Fact, ReportView } from '../report/view.js';
import type { Report } from './report.js';

function viewByKind(report: Report): ReportView {
  if (report.kind === 'corpus') return corpusView(report);
  return report.kind === 'conformance' ? conformanceView(report) : benchmarkView(report);
}

export function viewOf(report: Report): ReportView {
  const view = viewByKind(report);
  const { suite, shard, environment: machine } = report;
  const part = shard ? ` (shard ${shard.index} of ${shard.count})` : '';
  const facts: Fact[] = [
    ['Implementation', report.implementation],
    ...view.facts,
    ['Suite', `${suite.name} ${suite.version}`],
    ['Digest', suite.digest],
    ['Seed', String(report.seed)],
    ['Machine', `${machine.cpu}, ${machine.cores} cores, ${machine.memoryGiB} GiB, ${machine.os}`],
    ['Run', `${report.createdAt}, Portproof ${machine.portproof}, Node ${machine.node}`],
  ];
  return { ...view, headline: view.headline + part, facts };
}
