export { type BindOptions, type Bound, bindOperations, endpointOf } from './bind.js';
export type { Filling } from './filling.js';
export { findAgain } from './find.js';
export { groupSightings, shapeOf } from './group.js';
export { LIST_CONTROLS, type ListedWindow, type LiveControl, WATCH_LISTENERS } from './list-controls.js';
export { fillAndPress } from './press.js';
export { readBindings } from './read.js';
export type * from './seen.js';
export * from './types.js';
