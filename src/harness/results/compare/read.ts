import { type Report, readReport } from '../report.js';
import type { NamedReport } from './same-run.js';

export function readNamedReports(paths: readonly string[]): Promise<NamedReport<Report>[]> {
  return Promise.all(paths.map(async (name) => ({ name, report: await readReport(name) })));
}
