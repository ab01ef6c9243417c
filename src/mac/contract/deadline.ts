import { setTimeout as sleep } from 'node:timers/promises';
import { DeadlinePassed, withDeadline } from '../../platform/deadline.js';
import { type ErrorCode, MacError } from './error.js';

/** How long a command waits for an element to appear or become ready, or for an app to come to the front. */
export const PATIENCE_MS = 5000;
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 250;

export interface Polling {
  forMs: number;
  /** The failures that time may cure. */
  retryOn: ErrorCode[];
  pause?: (ms: number) => Promise<void>;
}

/** The end of a command's `--timeout`. It comes early if the caller goes away. */
export class Deadline {
  readonly #end: number;

  constructor(
    readonly totalMs: number,
    readonly signal?: AbortSignal,
  ) {
    this.#end = performance.now() + totalMs;
  }

  get remainingMs(): number {
    return this.signal?.aborted ? 0 : Math.max(0, Math.ceil(this.#end - performance.now()));
  }

  /** Waits for work until the deadline or `limitMs`, whichever is first. Past the deadline, the work is not begun. */
  async bound<T>(work: () => Promise<T>, code: ErrorCode, what: string, limitMs = Infinity): Promise<T> {
    const ms = Math.min(this.remainingMs, limitMs);
    const expired = (refused: boolean): MacError => {
      const limit = ms === limitMs ? `command_timeout of ${limitMs / 1000} s` : `--timeout of ${this.totalMs} ms`;
      return new MacError(code, `The ${limit} passed while waiting for ${what}.`, { refused });
    };
    if (ms === 0) throw expired(true);
    return withDeadline(ms, work).catch((cause: unknown) => {
      throw cause instanceof DeadlinePassed ? expired(false) : cause;
    });
  }

  /** Tries at once, then at growing intervals. When time is up, the last curable failure is the result. */
  async poll<T>(attempt: () => Promise<T>, { forMs, retryOn, pause = sleep }: Polling): Promise<T> {
    const end = performance.now() + forMs;
    let last: MacError | undefined;
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        if (last) await pause(Math.min(pauseMs, this.remainingMs));
        return await attempt();
      } catch (error) {
        if (!(error instanceof MacError)) throw error;
        // Timers can fire a little before the clock says so.
        const outOfTime = this.remainingMs <= 2;
        if (!retryOn.includes(error.code)) throw last && outOfTime ? last : error;
        if (outOfTime || performance.now() >= end) throw error;
        last = error;
      }
    }
  }
}
