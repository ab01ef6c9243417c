import type { CaseMeasure, ReportKind } from '../report/kind.js';
import { mergeProofs, type ProofReport } from './report.js';
import type { ToolResult } from './trials/result.js';
import { proofView } from './view.js';

function measureOf({ id, status, reason = '', contradictions }: ToolResult): CaseMeasure {
  return {
    id,
    path: [],
    status,
    reason,
    unsafe: contradictions.map(({ hint }) => hint),
    measured: true,
    figures: new Map([['passing', { site: id, sum: status === 'pass' ? 100 : 0, count: 1 }]]),
  };
}

export const proofKind: ReportKind<ProofReport> = {
  view: proofView,
  runs: {
    measures: ({ cases }) => cases.map(measureOf),
    mergeable: { servers: ({ server }) => server, 'lists of tools': ({ planned }) => planned },
    merge: mergeProofs,
  },
};
