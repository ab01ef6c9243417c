// Every job that makes a report has a line in each of the two lists here, and a schema in report.schema.json.
import { APPS_SUITE, appsKind } from '../apps/kind.js';
import type { AppsReport } from '../apps/report.js';
import type { BenchmarkReport } from '../bench/report.js';
import { benchmarkView } from '../bench/view.js';
import { conformanceKind } from '../conform/kind.js';
import type { ConformanceReport } from '../conform/report.js';
import { corpusKind } from '../corpus/kind.js';
import type { CorpusReport } from '../corpus/report.js';
import type { ObserveReport } from '../observe/result/report.js';
import { observeKind } from '../observe/result/view.js';
import { proofKind } from '../prove/kind.js';
import type { ProofReport } from '../prove/report.js';
import type { ReportKind } from '../report/kind.js';

/** By the report's `kind`. */
interface Reports {
  corpus: CorpusReport;
  conformance: ConformanceReport;
  benchmark: BenchmarkReport;
  observe: ObserveReport;
  'mcp-prove': ProofReport;
}

const KINDS: { [Kind in keyof Reports]: ReportKind<Reports[Kind]> } = {
  corpus: corpusKind,
  conformance: conformanceKind,
  benchmark: { view: benchmarkView },
  observe: observeKind,
  'mcp-prove': proofKind,
};

export type Report = Reports[keyof Reports] | AppsReport;

/** The job that made a report. `portproof apps` makes a corpus report of a suite of its own. */
export function kindOf({ kind, suite }: Report): ReportKind<Report> {
  return (kind === 'corpus' && suite.name === APPS_SUITE ? appsKind : KINDS[kind]) as ReportKind<Report>;
}
