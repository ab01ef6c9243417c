const RESAMPLES = 2000;

/** A 95% percentile bootstrap interval over sites. Null with fewer than two sites. */
export type Interval = [number, number] | null;

/** What one case adds to a figure that is `sum / count`. */
export interface Observation {
  site: string;
  sum: number;
  count: number;
}

export function roundTenth(value: number): number {
  return Math.round(10 * value) / 10 || 0;
}

/** Numbers in [0, 1) from a linear congruential generator, whose high bits are good enough to draw sites. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * A 95% percentile interval for the ratio of sums. Whole sites are drawn, because pages of one site
 * share their forms: drawing pages would make the interval look narrower than it is.
 */
export function bootstrap(observations: readonly Observation[], seed: number): Interval {
  const bySite = new Map<string, Observation>();
  for (const { site, sum, count } of observations.filter((observation) => observation.count > 0)) {
    const earlier = bySite.get(site) ?? { sum: 0, count: 0 };
    bySite.set(site, { site, sum: earlier.sum + sum, count: earlier.count + count });
  }
  const sites = [...bySite.values()];
  if (sites.length < 2) return null;
  const random = seeded(seed);
  const ratios = Float64Array.from({ length: RESAMPLES }, () => {
    let [sum, count] = [0, 0];
    for (let draws = 0; draws < sites.length; draws++) {
      const drawn = sites[Math.floor(random() * sites.length)] as Observation;
      sum += drawn.sum;
      count += drawn.count;
    }
    return sum / count;
  }).sort();
  const at = (quantile: number): number => roundTenth(ratios[Math.round(quantile * (RESAMPLES - 1))] as number);
  return [at(0.025), at(0.975)];
}
