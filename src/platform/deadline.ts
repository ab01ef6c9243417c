import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

export class DeadlinePassed extends Error {}

/** Runs `work` with a signal that aborts when it ends, however it ends, and so closes what it opened. */
export async function withSignal<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  setMaxListeners(Number.POSITIVE_INFINITY, controller.signal);
  try {
    return await work(controller.signal);
  } finally {
    controller.abort();
  }
}

/** As `withSignal`, but rejects with `DeadlinePassed` on time, even if `work` heeds no signal. */
export function withDeadline<T>(timeoutMs: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return withSignal((signal) => {
    const expiry = sleep(timeoutMs, undefined, { signal }).then(() => Promise.reject(new DeadlinePassed()));
    return Promise.race([work(signal), expiry]);
  });
}
