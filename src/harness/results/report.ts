import { JSON_LIMITS } from '../../platform/json-text.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import { RENDERERS, type ReportFormat } from '../report/renderers.js';
import type { Fact, ReportView } from '../report/view.js';
import { kindOf, type Report } from './kinds.js';

/** A report, and what to call it in messages and tables. */
export interface NamedReport {
  name: string;
  report: Report;
}

/** Reads a stored report of any kind, checked against its schema. */
export async function readReport(path: string): Promise<Report> {
  return conforming<Report>('report', await readJsonFile(path, JSON_LIMITS.record), path);
}

export function readNamedReports(paths: readonly string[]): Promise<NamedReport[]> {
  return Promise.all(paths.map(async (name) => ({ name, report: await readReport(name) })));
}

/** The job's own view, with what every report says of its run. */
export function viewOf(report: Report): ReportView {
  const view = kindOf(report).view(report);
  const { implementation, suite, shard, verdict, createdAt, environment: machine } = report;
  const provenance: Fact[] = [
    ['Implementation', implementation],
    ['Suite', `${suite.name} ${suite.version}`],
    ['Digest', suite.digest],
    ['Seed', String(report.seed)],
    ['Machine', `${machine.cpu}, ${machine.cores} cores, ${machine.memoryGiB} GiB, ${machine.os}`],
    ['Run', `${createdAt}, Portproof ${machine.portproof}, Node ${machine.node}`],
  ];
  const headline = view.headline + (shard ? ` (shard ${shard.index} of ${shard.count})` : '');
  return { ...view, headline, subject: implementation, suite: suite.name, verdict, createdAt, provenance };
}

/** Renders a report as `html`, `junit`, `markdown`, `badge`, or as JSON with `out`. */
export function renderReport(report: Report, format: ReportFormat): Promise<string> {
  return RENDERERS[format].render(viewOf(report), report);
}
