import type { ReportEnvelope } from '../report/envelope.js';

/** `backend` stands for `appium` and `agent` together, where the agent cannot be seen. */
export const LAYERS = ['process', 'daemon', 'appium', 'agent', 'backend'] as const;
export type Layer = (typeof LAYERS)[number];
export type Layers = Partial<Record<Layer, number>>;

export const COUNTS = ['requests', 'treeReads', 'bytes', 'sleeps', 'memoryGrowth'] as const;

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

/** What `against` starts with where a daemon's time is compared with its own on a smaller tree. */
export const GROWTH_PREFIX = 'daemon in ';

export function isGrowth(against: string): boolean {
  return against.startsWith(GROWTH_PREFIX);
}

/** Per command, except for `memoryGrowth`, which is a percentage over the whole workload. */
export type Counts = Partial<Record<(typeof COUNTS)[number], number>>;

/** One limit of a budget, and how a measurement stands to it. */
export interface BudgetCheck {
  /** One of `COUNTS`, or `ratio`. */
  metric: keyof Counts | 'ratio';
  against?: string;
  limit: number;
  actual?: number;
  /** `unproven`: the limit lies inside the ratio's interval, or the samples are too few for one. */
  outcome: 'met' | 'exceeded' | 'unproven' | 'unmeasured';
  /** Whether it bears on the verdict. */
  gated: boolean;
}

/** One workload, done by one implementation or baseline. */
export interface Measurement {
  id: string;
  workload: string;
  subject: string;
  /** Set on what implementations are compared with. No budget applies to it. */
  baseline?: true;
  status: 'pass' | 'fail' | 'not-run';
  /** Budgets exceeded, samples without their effect, or why it did not run. */
  problems: string[];
  timing?: Timing;
  /** Calls or pages a second, at p50. */
  perSecond?: number;
  /** The median milliseconds in each layer that could be observed. */
  layers?: Layers;
  counts?: Counts;
  /** The daemon's resident memory as the workload went on. */
  memory?: { commands: number; mebibytes: number }[];
  ratios: Ratio[];
  budgets?: BudgetCheck[];
}

/** What a run shows of one workload, apart from its measurements. */
export interface WorkloadInfo {
  id: string;
  /** The heading under which it is reported. */
  family: string;
  /** What is run, such as a command line. */
  runs: string;
}

export interface BenchmarkReport extends ReportEnvelope<'benchmark'> {
  /** What gave the figures, such as the simulator behind Appium. */
  backend: string;
  versions: Record<string, string>;
  /** Caveats that belong beside the figures, such as a modelled delay. */
  notes: string[];
  workloads: WorkloadInfo[];
  cases: Measurement[];
}
