import type { CaseMeasure, ReportKind } from '../report/kind.js';
import { type CaseResult, type ConformanceReport, mergeConformance } from './report.js';
import { conformanceView } from './view.js';

function measureOf({ id, status, detail = '', profile, requirement }: CaseResult): CaseMeasure {
  return {
    id,
    path: [profile, requirement],
    status,
    reason: detail,
    unsafe: [],
    measured: status === 'pass' || status === 'fail',
    // Cases of one requirement fail together, as pages of one site do.
    figures: new Map([['passing', { site: requirement, sum: status === 'pass' ? 100 : 0, count: 1 }]]),
  };
}

export const conformanceKind: ReportKind<ConformanceReport> = {
  view: conformanceView,
  runs: {
    measures: ({ cases }) => cases.map(measureOf),
    planned: ({ planned }) => planned,
    // Here the seed generates inputs. In a corpus run it only draws the bootstrap.
    comparable: { seeds: ({ seed }) => seed },
    mergeable: { backends: ({ backend }) => backend },
    merge: mergeConformance,
  },
};
