export { compareReports, type RunComparison } from './compare.js';
export type { NamedReport } from './same-run.js';
export { comparisonText } from './text.js';
