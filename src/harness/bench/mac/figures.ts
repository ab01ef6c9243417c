import type { Series } from '../interleave.js';
import { type Counts, LAYERS, type Layers, type Measurement } from '../report.js';
import { median } from '../statistics.js';
import type { MacSample } from './contenders.js';
import { batchLines, type MacWorkload } from './workload.js';

/** Requests and bytes are the worst seen. A fixed sleep is in every sample, so there the best is what tells. */
const SUMMARIES = { requests: Math.max, treeReads: Math.max, bytes: Math.max, sleeps: Math.min };

function seen(samples: MacSample[], read: (sample: MacSample) => number | undefined): number[] {
  return samples.flatMap((sample) => read(sample) ?? []);
}

export function layerTimes(samples: MacSample[], layer: keyof Layers): number[] {
  return seen(samples, ({ layers }) => layers?.[layer]);
}

/**
 * From the second quarter of the readings to the last, as a percentage. The first quarter is left to the heap and
 * the compiler to settle, and medians pass over the saw-tooth of garbage collection.
 */
export function memoryGrowth(mebibytes: number[]): number {
  const quarter = Math.floor(mebibytes.length / 4);
  return 100 * (median(mebibytes.slice(-quarter)) / median(mebibytes.slice(quarter, 2 * quarter)) - 1);
}

/** What a measurement of `mac` has beyond its times. `extra` samples were taken only to rule out sleeps. */
export function figuresOf(
  workload: MacWorkload,
  { samples }: Series<MacSample>,
  extra: MacSample[],
): Pick<Measurement, 'layers' | 'counts' | 'memory'> {
  const layers: Layers = {};
  for (const layer of LAYERS) {
    const times = layerTimes(samples, layer);
    if (times.length > 0) layers[layer] = median(times);
  }
  const counts: Counts = {};
  for (const metric of Object.keys(SUMMARIES) as (keyof typeof SUMMARIES)[]) {
    const values = seen(metric === 'sleeps' ? [...samples, ...extra] : samples, (sample) => sample.counts?.[metric]);
    if (values.length > 0) counts[metric] = SUMMARIES[metric](...values);
  }
  const readings = seen(samples, ({ mebibytes }) => mebibytes);
  if (readings.length > 0) counts.memoryGrowth = memoryGrowth(readings);
  const commands = batchLines(workload).length || 1;
  const memory = readings.map((mebibytes, index) => ({ commands: (index + 1) * commands, mebibytes }));
  return {
    ...(Object.keys(layers).length > 0 && { layers }),
    ...(Object.keys(counts).length > 0 && { counts }),
    ...(memory.length > 0 && { memory }),
  };
}
