export { type StrictOptions, strictScore } from './strict.js';
export type { Finding, FindingCode, PortHint, PortScore, StrictScore } from './types.js';
