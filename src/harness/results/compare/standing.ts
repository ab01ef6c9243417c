import type { ConformanceReport } from '../../conform/report.js';
import { type CaseResult, type CorpusReport, FIGURES } from '../../corpus/report.js';
import type { Observation } from '../../statistics/bootstrap.js';

export type CaseReport = CorpusReport | ConformanceReport;

/** How one case stands in one run, in terms that corpus and conformance reports share. */
export interface Standing {
  id: string;
  status: string;
  reason: string;
  unsafe: string[];
  /** False if the implementation never answered. */
  measured: boolean;
  /** The case's part in each figure, by the figure's name. More is better. */
  figures: Map<string, Observation>;
}

function corpusFigures(result: CaseResult): [string, Observation][] {
  const { site } = result;
  if (result.type === 'invalid') return [];
  if (result.type === 'fixture') {
    return [
      ['strict', { site, sum: result.strict, count: 1 }],
      ['arguments', { site, sum: result.argumentScore, count: 1 }],
    ];
  }
  return FIGURES.map((figure) => {
    const [hits, count] = result.tallies[figure];
    return [figure, { site, sum: 100 * hits, count }];
  });
}

export function standingsOf(report: CaseReport): Standing[] {
  if (report.kind === 'corpus') {
    return report.cases.map((result) => {
      const { id, status, reason, unsafe } = result;
      const measured = status !== 'crash' && status !== 'invalid';
      return { id, status, reason, unsafe, measured, figures: new Map(corpusFigures(result)) };
    });
  }
  // Cases of one requirement fail together, as pages of one site do.
  return report.cases.map(({ id, status, detail = '', requirement }) => ({
    id,
    status,
    reason: detail,
    unsafe: [],
    measured: status === 'pass' || status === 'fail',
    figures: new Map([['passing', { site: requirement, sum: status === 'pass' ? 100 : 0, count: 1 }]]),
  }));
}
