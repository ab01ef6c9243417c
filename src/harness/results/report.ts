import { JSON_LIMITS } from '../../platform/json-text.js';
import type { AppsReport } from '../apps/report.js';
import type { BenchmarkReport } from '../bench/report.js';
import type { ConformanceReport } from '../conform/report.js';
import type { CorpusReport } from '../corpus/report.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';

export type Report = CorpusReport | AppsReport | ConformanceReport | BenchmarkReport;

/** Reads a stored report of any kind, checked against its schema. */
export async function readReport(path: string): Promise<Report> {
  return conforming<Report>('report', await readJsonFile(path, JSON_LIMITS.record), path);
}
