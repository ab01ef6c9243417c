import { toWords } from '../words/lexicon.js';
import { VERBS, type Verb } from '../words/verbs.js';

/** Something that a page says about an operation, and where it says it. */
export interface Phrase {
  source: string;
  text: string;
  words: string;
  verbs: Verb[];
}

export function phrase(source: string, text: string): Phrase {
  const words = text && toWords(text.slice(0, 400));
  return { source, text, words, verbs: words ? VERBS.inWords(words) : [] };
}

export const SILENCE: Phrase = { source: '', text: '', words: '', verbs: [] };
