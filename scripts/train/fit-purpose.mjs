// Multinomial logistic regression by stochastic gradient descent. Seeded, so the same pages give the same weights.
import { PURPOSES } from '../../dist/hardwire/bindings/candidate.js';
import { BUCKETS } from '../../dist/hardwire/infer/purpose/features.js';
import { probabilities } from '../../dist/hardwire/infer/purpose/model.js';

const EPOCHS = 30;
const RATE = 0.07;
const DECAY = 0.03;
/** The share of features hidden from each step, so that no purpose rests on one cue that another site lacks. */
const DROPOUT = 0.2;

function seededRandom() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Fits `{features, purpose}` examples, and returns the weights as they are stored. */
export function fitWeights(examples) {
  const random = seededRandom();
  const weights = new Float32Array(BUCKETS * PURPOSES.length);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = RATE * (1 - epoch / EPOCHS);
    const shuffled = examples.map((example) => [random(), example]).sort(([a], [b]) => a - b);
    for (const [, { features, purpose }] of shuffled) {
      const values = features.values.map((value) => (random() < DROPOUT ? 0 : value / (1 - DROPOUT)));
      const errors = probabilities(weights, { ...features, values }).map(
        (p, at) => p - Number(PURPOSES[at] === purpose),
      );
      features.buckets.forEach((bucket, index) => {
        const step = rate * values[index];
        for (let at = 0; at < errors.length; at++) weights[bucket * errors.length + at] -= step * errors[at];
      });
    }
    for (let at = 0; at < weights.length; at++) weights[at] *= 1 - (DECAY * rate) / RATE;
  }
  const scale = Number((weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 127).toPrecision(4));
  const bytes = Int8Array.from(weights, (weight) => Math.round(weight / scale));
  return { scale, weights: Buffer.from(bytes.buffer).toString('base64') };
}
