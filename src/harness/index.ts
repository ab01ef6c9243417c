export { type Adapter, ProcessAdapter } from './adapter/adapter.js';
export { type Implementation, type ImplementationChoice, resolveImplementation } from './adapter/implementation.js';
export type { AdapterError, Reply } from './adapter/protocol.js';
export { PortproofError } from './error.js';
export { REPORT_VERSION, type ReportEnvelope, type Verdict } from './report/envelope.js';
