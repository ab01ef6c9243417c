import { setTimeout as sleep } from 'node:timers/promises';
import type { ErrorCode } from '../contract/error.js';
import type { Context } from './definition.js';

/** Tries until the deadline. Other commands run in between: one may bring about what is awaited. */
export function keepTrying<T>(
  { deadline, turn }: Context,
  retryOn: ErrorCode[],
  attempt: () => Promise<T>,
): Promise<T> {
  const pause = async (ms: number): Promise<void> => {
    turn.leave();
    await sleep(ms);
    await turn.take();
  };
  return deadline.poll(attempt, { forMs: Infinity, retryOn, pause });
}
