import type { Sample } from '../../../effects/index.js';
import { MARK } from './task.js';

const MAX_WORDS = 8;

/** The seed's own data, by which stored text is told from the app's fixed words. */
export class Seed {
  readonly samples: (Omit<Sample, 'value'> & { value: string })[];
  readonly #values: Set<string>;

  constructor(samples: Sample[]) {
    this.samples = samples.map((sample) => ({ ...sample, value: String(sample.value) })).filter(({ value }) => value);
    this.#values = new Set(this.samples.map(({ value }) => value));
  }

  /** Whether it is a whole stored value, or something that the walk typed. */
  holds(text: string): boolean {
    return this.#values.has(text) || text.includes(MARK);
  }

  /** Whether some of its words in a row are a stored value. Short values and numbers are everywhere, and do not count. */
  isShownIn(text: string): boolean {
    const words = text.split(/[\s",:[\]{}]+/, 60);
    return words.some((_, from) =>
      words.slice(from, from + MAX_WORDS).some((_, more) => {
        const phrase = words.slice(from, from + more + 1).join(' ');
        return /\p{L}.*\p{L}.*\p{L}/u.test(phrase) && this.#values.has(phrase);
      }),
    );
  }
}
