export {
  type CaseOutcome,
  type CaseResult,
  type ConformanceReport,
  judgeCases,
  mergeConformance,
  STATUSES,
  type Status,
  type Summary,
} from './report.js';
export { type Requirement, readRequirements } from './requirements.js';
export { type CaseRunner, type ConformanceOptions, runConformance, type Subject } from './run.js';
export { type CaseInfo, LEVELS, type Level, type Selection, type Suite, selectCases, suiteFaults } from './suite.js';
