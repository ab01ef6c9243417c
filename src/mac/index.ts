export type { Backend, ClipboardType, Frame, Gesture, Keystroke, Point, Spot } from './backend/backend.js';
export type { Config } from './config.js';
export { describeContract } from './describe/contract.js';
export { describePanel } from './describe/panel.js';
export type { Envelope, EnvelopeError, Meta } from './envelope.js';
export { type ErrorCode, MacError, type MacErrorOptions } from './error.js';
export type { BackendFactory, CheckResult, DoctorCheck, MacPlugin } from './plugins.js';
