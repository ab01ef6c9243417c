import type { FromWorker } from './messages.js';
import type { Caller } from './mounts.js';
import type { Lane } from './options.js';

let current: { lane: Lane; caller: Caller } | undefined;

export function enterLane(lane: Lane, caller: Caller): void {
  current = { lane, caller };
}

/** The run that this worker belongs to. */
export function currentLane(): { lane: Lane; caller: Caller } {
  if (!current) throw new Error('a subject can only be started by a module that startWorker runs');
  return current;
}

/** Passes a message from a worker to the `onMessage` of `startWorker`. */
export function tellParent(message: unknown): void {
  process.send?.({ message } satisfies FromWorker);
}
