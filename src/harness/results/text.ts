import { appsText } from '../apps/text.js';
import { benchmarkText } from '../bench/text.js';
import { conformanceText } from '../conform/text.js';
import { corpusText } from '../corpus/text.js';
import type { Report } from './report.js';

/** A report as its own run printed it. */
export function reportText(report: Report): string {
  if (report.kind === 'corpus') return 'apps' in report ? appsText(report) : corpusText(report);
  return report.kind === 'conformance' ? conformanceText(report) : benchmarkText(report);
}
