import { munkres } from 'munkres';

/** Packs criteria, each below 65,536, into one weight, so that no sum of later ones over 256 pairs outweighs an earlier one. */
export function ranked(...criteria: number[]): bigint {
  return criteria.reduce((weight, criterion) => (weight << 24n) + BigInt(criterion), 0n);
}

/** The pairs of row and column with the greatest total weight. Each is used once, and a weight of 0 is no pair. */
export function bestPairs(weights: readonly (readonly bigint[])[]): [row: number, column: number][] {
  if (!weights[0]?.length) return [];
  const costs = weights.map((row) => row.map((weight) => -weight));
  return munkres(costs).filter(([row, column]) => weights[row]?.[column] !== 0n);
}
