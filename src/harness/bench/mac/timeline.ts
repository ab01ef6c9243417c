import type { Layers } from '../report.js';

/** A pause of this length is taken for a sleep. Reading a tree of 200 elements is several times shorter. */
export const SLEEP_MS = 20;

export interface Span {
  start: number;
  end: number;
}

/** What can be seen of one command from outside, all on the harness's clock. */
export interface Timeline extends Span {
  /** Its requests to Appium. */
  exchanges: Span[];
  /** When the parts of its stdout arrived. */
  outputs: number[];
  /** The `meta.duration_ms` that it claims. */
  reportedMs: number;
  /** The simulated agent's own time. A real agent's cannot be seen. */
  agentMs?: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The time between requests, and from the last to the reply. Requests may overlap. */
function pausesOf({ exchanges, outputs, end }: Timeline): { pauses: number[]; spanMs: number } {
  const [first, ...rest] = exchanges.toSorted((one, other) => one.start - other.start);
  if (!first) return { pauses: [], spanMs: 0 };
  let busyUntil = first.end;
  const between = rest.map((exchange) => {
    const pause = Math.max(0, exchange.start - busyUntil);
    busyUntil = Math.max(busyUntil, exchange.end);
    return pause;
  });
  const answered = outputs.find((time) => time >= busyUntil) ?? end;
  return { pauses: [...between, answered - busyUntil], spanMs: answered - first.start };
}

/** Splits a command's time into layers, which add up to the whole, and counts the pauses that look like sleeps. */
export function dissect(timeline: Timeline): { layers: Layers; sleeps: number } {
  const { start, end, reportedMs, agentMs } = timeline;
  const { pauses, spanMs } = pausesOf(timeline);
  const backend = spanMs - sum(pauses);
  // Before the first request, the client and the daemon look alike from outside. There the daemon's word is taken.
  const unseen = Math.max(0, Math.min(reportedMs, end - start) - spanMs);
  const daemon = sum(pauses) + unseen;
  const agent = agentMs === undefined ? undefined : Math.min(agentMs, backend);
  return {
    layers: {
      process: end - start - daemon - backend,
      daemon,
      ...(agent === undefined ? { backend } : { appium: backend - agent, agent }),
    },
    sleeps: [...pauses, unseen].filter((ms) => ms >= SLEEP_MS).length,
  };
}
