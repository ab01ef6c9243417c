import type { LogEntry, UserAction } from '../../../simulator/index.js';
import type { Workload } from '../plan.js';

/** A webdriverio protocol command and its arguments. */
export type DirectCall = [command: string, ...args: unknown[]];

/** Untimed preparation: by the person at the simulated Mac, by the implementation, or by webdriverio. */
export type Step = { user: UserAction } | { run: string[] } | { direct: DirectCall };

/** What must be so after a sample, beyond an `ok` reply. schemas/mac-workloads.schema.json describes each part. */
export interface Effect {
  shows?: string[];
  did?: Partial<LogEntry>;
  holds?: Record<string, string>;
  changes?: string;
  changesTree?: true;
  writes?: string;
  refuses?: string[];
}

export interface MacWorkload extends Workload {
  app?: string;
  addition?: true;
  busy?: true;
  cold?: true;
  setup?: string[][];
  before?: Step[];
  run: string[];
  batch?: { lines: string[][]; times: number };
  effect: Effect;
  direct?: DirectCall[];
  growthOf?: string;
  memorySamples?: number;
}

/** Fills in `{name}` wherever it stands in a string of `template`. Other braces stay. */
export function filled<T>(template: T, values: Record<string, unknown>): T {
  const fill = (text: string): string =>
    text.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? String(values[name]) : whole));
  return JSON.parse(JSON.stringify(template), (_, value) => (typeof value === 'string' ? fill(value) : value));
}

export function batchLines({ batch }: MacWorkload): string[][] {
  return batch ? Array.from({ length: batch.times }, () => batch.lines).flat() : [];
}
