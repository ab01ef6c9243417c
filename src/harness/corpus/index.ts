export type { CaseResult as CorpusCaseResult, CorpusReport } from './report.js';
export { type CorpusOptions, runCorpus } from './run.js';
