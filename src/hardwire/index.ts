// Adapters load this module for every run, so the HTTP client and the decoders load only when first used.

export * from './bindings/candidate.js';
export { readBindings } from './bindings/read.js';
export * from './bindings/types.js';
export { type CorpusCase, type CorpusReport, type CorpusResult, scoreCorpus } from './corpus.js';
export type { Change, PanelDiff, Severity } from './diff/change.js';
export { diffPanels } from './diff/panels.js';
export { diffTools } from './diff/tools.js';
export { type Draft, type DraftPage, draftFromPages } from './draft/draft.js';
export * from './format/index.js';
export * from './infer/index.js';
export { type FetchedPage, fetchPage, type NetworkOptions } from './network/download.js';
export { assertPublicOrigin, type Network } from './network/guard.js';
export { inferFromUrl } from './network/infer-url.js';
export { type ProbeEntry, type ProbeReport, probeOrigin } from './network/probe.js';
export { ROBOTS_CAP, SIGNALS, type Signal, WEBMCP_WEIGHT } from './network/signals.js';
export * from './serve/index.js';
