import { Bench, type FnReturnedObject } from 'tinybench';
import { messageOf } from '../../platform/error.js';
import type { Measurement, Timing } from './report.js';
import { quantile, ratioOf } from './statistics.js';

/** After this many samples without their effect, a contender is out. */
const MAX_MISSES = 3;

export interface Sample {
  ms: number;
  /** Set where `ms` is the mean of this many calls. */
  calls?: number;
}

export interface Contender<S extends Sample = Sample> {
  subject: string;
  baseline?: true;
  /** Times itself, so that preparing and checking stay outside. Throws if the work did not have its effect. */
  take(): Promise<S>;
}

export interface Series<S extends Sample = Sample> extends Omit<Contender, 'take'> {
  /** Those that had their effect, without the warm-up. */
  samples: S[];
  /** Why each of the others was thrown away. */
  misses: string[];
  /** Absent if the contender dropped out. */
  timing?: Timing;
}

export interface Rounds {
  warmup: number;
  /** The least time for the warm-up of each contender, so that the compiler has seen its code. Default: 0. */
  warmupMs?: number;
  samples: number;
}

async function validSample<S extends Sample>({ take }: Contender<S>, misses: string[]): Promise<S> {
  while (misses.length < MAX_MISSES) {
    try {
      return await take();
    } catch (error) {
      misses.push(messageOf(error));
    }
  }
  throw new Error('dropped out');
}

/** Samples the contenders in turn, so that a change in the machine's load or clock speed reaches them all alike. */
export async function interleave<S extends Sample>(contenders: Contender<S>[], rounds: Rounds): Promise<Series<S>[]> {
  // Left to itself, tinybench finishes one task before the next. Here all start together, and queue for each sample.
  const bench = new Bench({
    concurrency: 'bench',
    iterations: rounds.samples,
    time: 0,
    warmup: rounds.warmup > 0,
    warmupIterations: rounds.warmup,
    warmupTime: rounds.warmupMs ?? 0,
  });
  let queue: Promise<unknown> = Promise.resolve();
  const all = contenders.map((contender, index) => {
    const series: Series<S> = { subject: contender.subject, baseline: contender.baseline, samples: [], misses: [] };
    const sample = async (): Promise<FnReturnedObject> => {
      const turn = queue.then(() => validSample(contender, series.misses));
      queue = turn.catch(() => {});
      const taken = await turn;
      series.samples.push(taken);
      return { overriddenDuration: taken.ms, overriddenIterationCost: taken.ms * (taken.calls ?? 1) };
    };
    bench.add(String(index), sample, { beforeAll: () => void series.samples.splice(0) });
    return series;
  });
  const tasks = await bench.run();
  return all.map((series, index) => {
    const result = tasks[index]?.result;
    if (result?.state !== 'completed') return { ...series, samples: [] };
    const { samplesCount: samples, p50, p99, rme: margin } = result.latency;
    return { ...series, timing: { samples, p50, p95: quantile(timesOf(series), 0.95), p99, margin } };
  });
}

function timesOf({ samples }: Series): number[] {
  return samples.map(({ ms }) => ms);
}

/** A series as it is reported. An implementation is compared with each baseline, and with the first implementation. */
export function measurementOf(workload: string, series: Series, beside: Series[]): Measurement {
  const { subject, baseline, timing, misses } = series;
  const first = beside.find((other) => !other.baseline);
  const others = baseline ? [] : beside.filter((other) => other !== series && (other.baseline || other === first));
  const lost = timing ? `${misses.length} not counted` : 'no figures';
  return {
    id: `${workload}/${subject}`,
    workload,
    subject,
    ...(baseline && { baseline }),
    status: timing && misses.length === 0 ? 'pass' : 'fail',
    problems: [...new Set(misses)].map((miss) => `a sample failed (${lost}): ${miss}`),
    ...(timing && { timing }),
    ratios: others.flatMap((other) => ratioOf(timesOf(series), other.subject, timesOf(other))),
  };
}
