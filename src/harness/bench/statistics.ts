import { seeded } from '../statistics/bootstrap.js';
import type { Ratio } from './report.js';

export const SEED = 1;
const RESAMPLES = 2000;

/** Interpolates between neighbours, as tinybench does. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  const place = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(place)] as number, sorted[Math.ceil(place)] as number];
  return below + (above - below) * (place % 1);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** The ratio of two medians, with a 95% bootstrap interval. There is none unless both sides have positive times. */
export function ratioOf(times: number[], against: string, others: number[]): Ratio[] {
  if (![times, others].every((side) => side.length > 0 && side.every((ms) => ms > 0))) return [];
  const random = seeded(SEED);
  const drawn = (side: number[]): number => median(side.map(() => side[Math.floor(random() * side.length)] as number));
  const ratios = Array.from({ length: RESAMPLES }, () => drawn(times) / drawn(others));
  const [low, high] = [quantile(ratios, 0.025), quantile(ratios, 0.975)];
  return [{ against, value: median(times) / median(others), low, high }];
}
