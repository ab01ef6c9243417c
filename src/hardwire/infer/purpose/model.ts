import { PURPOSES, type Purpose } from '../../bindings/candidate.js';
import type { Features } from './features.js';

/** A multinomial logistic regression: for each bucket, one weight for each purpose. */
export type Weights = Float32Array;

export type Odds = Record<Purpose, number>;

/** The stored form: signed bytes in base64, each a multiple of `scale`. */
export interface StoredWeights {
  scale: number;
  weights: string;
}

export function decodeWeights({ scale, weights }: StoredWeights): Weights {
  return Float32Array.from(new Int8Array(Buffer.from(weights, 'base64')), (weight) => weight * scale);
}

/** The probability of each purpose, in the order of `PURPOSES`. */
export function probabilities(weights: Weights, { buckets, values }: Features): number[] {
  const powers = PURPOSES.map((_, purpose) => {
    let score = 0;
    for (let index = 0; index < buckets.length; index++) {
      score += (weights[(buckets[index] as number) * PURPOSES.length + purpose] as number) * (values[index] as number);
    }
    return Math.exp(score);
  });
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

export function oddsOf(weights: Weights, features: Features): Odds {
  const odds = {} as Odds;
  for (const [at, probability] of probabilities(weights, features).entries())
    odds[PURPOSES[at] as Purpose] = probability;
  return odds;
}

export const likeliest = (odds: Odds): Purpose =>
  PURPOSES.reduce((best, next) => (odds[next] > odds[best] ? next : best));
