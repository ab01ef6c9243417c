import type { Caller } from './mounts.js';
import type { Lane } from './options.js';

/** The worker reads the list of the sockets outside from here, since its own `/proc` shows only its namespace. */
export const OUTSIDE_SOCKETS_FD = 4;

export type ToWorker = { module: string; lane: Lane; caller: Caller } | { id: number; name: string; args: unknown[] };

export interface Fault {
  message: string;
  code?: `portproof_${string}`;
  hint?: string;
  stack?: string;
}

export type FromWorker = { id: number; value?: unknown; fault?: Fault } | { message: unknown };

/** The id of the reply which says that the module is loaded. */
export const LOADED = 0;
