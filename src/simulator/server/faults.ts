import type { RequestKind } from '../routes/route.js';

export const FAULT_KINDS = ['delay', 'late-reply', 'drop', 'crash', 'error', 'ignore'] as const;

export interface Fault {
  /**
   * - `delay`: waits `ms`, then acts and answers.
   * - `late-reply`: acts at once, and answers after `ms`.
   * - `drop`: acts, then closes the connection without an answer.
   * - `crash`: does not act, loses its session, and drops every connection for `ms`.
   * - `error`: does not act, and answers 500.
   * - `ignore`: does not act, and answers 200, as when XCTest swallows a failure.
   */
  kind: (typeof FAULT_KINDS)[number];
  /** A kind of request, or a part of a route's name with a slash in it, such as `/click`. Default: any request. */
  on?: RequestKind | (string & {});
  /** Default: 0. */
  ms?: number;
  /** How many requests it strikes. Default: 1. */
  times?: number;
}

/** The armed faults. A request meets the first one that applies to it. */
export class Faults {
  private armed: Required<Fault>[] = [];

  arm({ kind, on = '/', ms = 0, times = 1 }: Fault): void {
    this.armed.push({ kind, on, ms, times });
  }

  clear(): void {
    this.armed = [];
  }

  take({ route, kind }: { route: string; kind: RequestKind }): Fault | undefined {
    const fault = this.armed.find(
      ({ on, times }) => times > 0 && (on.includes('/') ? route.includes(on) : on === kind),
    );
    if (fault) fault.times--;
    return fault;
  }
}
