// Finds out what an act does, from the state that it leaves. docs/proof.md describes the loop.
//
//   const worker = await startWorker(new URL('./job.js', import.meta.url), flags);  // in the parent
//
//   const subject = await Subject.start();                                          // in job.js
//   await subject.learnNoise(control);
//   await subject.reset();
//   const { effects } = await subject.trial(act);

export type { Checkpoint } from './checkpoints.js';
export { type Conditions, mergeConditions } from './conditions.js';
export { addSubjectOptions } from './flags.js';
export { parseDocument } from './records/json.js';
export { isSecretName, shapeOf, wordsOf } from './records/words.js';
export { tellParent } from './sandbox/lane.js';
export { isListening, type Ready } from './sandbox/launcher.js';
export type { SubjectOptions } from './sandbox/options.js';
export type { Sent } from './sandbox/outbound.js';
export type { Program } from './sandbox/program.js';
export { startWorker, type Worker, type WorkerOptions } from './sandbox/worker.js';
export { type Sample, samplesOfJson } from './stores/samples.js';
export { Subject } from './subject.js';
export { compareTexts, type Effects } from './verdict/effects.js';
export { describeChange, type Evidence, HIDDEN } from './verdict/evidence.js';
export { type Kind, worstKind } from './verdict/kinds.js';
export type { Patience } from './watch.js';
