// A logistic regression, by Newton's method on one weight at a time. No weight is under LEAST, and one that the
// examples say little about stays near PRIOR.
const ROUNDS = 200;
const PENALTY = 0.5;
const PRIOR = 2;
const LEAST = 0.5;

export const oddsOfReading = (weights, degrees) =>
  1 / (1 + Math.exp(-degrees.reduce((sum, [fact, degree]) => sum + degree * (weights[fact] ?? 0), 0)));

/** Fits `{degrees, reads, weight}` examples, and returns each fact's weight. */
export function fitEffect(examples) {
  const columns = new Map();
  for (const { degrees, reads, weight } of examples) {
    const row = { reads, weight, score: 0 };
    for (const [fact, degree] of degrees) {
      if (!columns.has(fact)) columns.set(fact, { value: 0, cells: [] });
      columns.get(fact).cells.push([row, degree]);
    }
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const column of columns.values()) {
      let [slope, curve] = [PENALTY * (column.value - PRIOR), PENALTY];
      for (const [{ reads, weight, score }, degree] of column.cells) {
        const odds = 1 / (1 + Math.exp(-score));
        slope += weight * degree * (odds - Number(reads));
        curve += weight * degree * degree * odds * (1 - odds);
      }
      const step = Math.max(-1, Math.min(1, column.value - LEAST, slope / curve));
      column.value -= step;
      for (const [row, degree] of column.cells) row.score -= step * degree;
    }
  }
  const weights = [...columns].map(([fact, { value }]) => [fact, Number(value.toFixed(2))]);
  return Object.fromEntries(weights.sort(([, a], [, b]) => b - a));
}
