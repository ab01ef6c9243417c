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
  /** The runs of our stand-ins for the Mac's programs. Their start-up is our doing, and no sleep. */
  standIns?: Span[];
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const lengthOf = ({ start, end }: Span): number => Math.max(0, end - start);

/** The time between requests, and from the last to the reply. Requests may overlap. */
function pausesOf({ exchanges, outputs, end }: Timeline): { pauses: Span[]; spanMs: number } {
  const [first, ...rest] = exchanges.toSorted((one, other) => one.start - other.start);
  if (!first) return { pauses: [], spanMs: 0 };
  let busyUntil = first.end;
  const between = rest.map((exchange) => {
    const pause = { start: busyUntil, end: Math.max(busyUntil, exchange.start) };
    busyUntil = Math.max(busyUntil, exchange.end);
    return pause;
  });
  const answered = outputs.find((time) => time >= busyUntil) ?? end;
  return { pauses: [...between, { start: busyUntil, end: answered }], spanMs: answered - first.start };
}

/** Splits a command's time into layers, which add up to the whole, and counts the pauses that look like sleeps. */
export function dissect(timeline: Timeline): { layers: Layers; sleeps: number } {
  const { start, end, reportedMs, agentMs, standIns = [] } = timeline;
  const { pauses: gaps, spanMs } = pausesOf(timeline);
  const pauses = gaps.map(lengthOf);
  const backend = spanMs - sum(pauses);
  // Before the first request, the client and the daemon look alike from outside. There the daemon's word is taken.
  const unseen = Math.max(0, Math.min(reportedMs, end - start) - spanMs);
  const daemon = sum(pauses) + unseen;
  const agent = agentMs === undefined ? undefined : Math.min(agentMs, backend);
  const waited = (gap: Span): number =>
    sum(standIns.map((run) => lengthOf({ start: Math.max(run.start, gap.start), end: Math.min(run.end, gap.end) })));
  const idle = [
    ...gaps.map((gap) => lengthOf(gap) - waited(gap)),
    unseen - waited({ start, end: Math.min(end, ...timeline.exchanges.map((one) => one.start)) }),
  ];
  return {
    layers: {
      process: end - start - daemon - backend,
      daemon,
      ...(agent === undefined ? { backend } : { appium: backend - agent, agent }),
    },
    sleeps: idle.filter((ms) => ms >= SLEEP_MS).length,
  };
}
