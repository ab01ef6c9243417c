import type { ReportEnvelope } from '../report/envelope.js';

export const LAYERS = ['process', 'daemon', 'appium', 'agent'] as const;
export type Layer = (typeof LAYERS)[number];

/** In milliseconds. A percentile of few samples is little more than their maximum. */
export interface Timing {
  samples: number;
  p50: number;
  p95: number;
  p99: number;
  /** Half the 95% interval of the mean, as a percentage of it. */
  margin: number;
}

/** This measurement's time over another's from the same run, with a 95% interval. */
export interface Ratio {
  against: string;
  value: number;
  low: number;
  high: number;
}

/** One workload, done by one implementation or baseline. */
export interface Measurement {
  id: string;
  workload: string;
  subject: string;
  status: 'pass' | 'fail' | 'not-run';
  /** Budgets exceeded, samples without their effect, or why it did not run. */
  problems: string[];
  timing?: Timing;
  /** Milliseconds of a typical sample in each layer that could be observed. */
  layers?: Partial<Record<Layer, number>>;
  /** Per command. */
  counts?: { requests?: number; treeReads?: number; bytes?: number };
  ratios: Ratio[];
}

export interface BenchmarkReport extends ReportEnvelope<'benchmark'> {
  /** What gave the figures, such as the simulator behind Appium. */
  backend: string;
  versions: Record<string, string>;
  /** Caveats that belong beside the figures, such as a modelled delay. */
  notes: string[];
  cases: Measurement[];
}
