export type { Backend, ClipboardType, Frame, Gesture, Keystroke, Point, Spot } from './backend/backend.js';
export type { Config } from './backend/config.js';
export type { BackendFactory, CheckResult, DoctorCheck, MacPlugin } from './backend/plugins.js';
export type { Envelope, EnvelopeError, Meta } from './contract/envelope.js';
export { type ErrorCode, MacError, type MacErrorOptions } from './contract/error.js';
export { describeContract } from './describe/contract.js';
export { describePanel } from './describe/panel.js';
