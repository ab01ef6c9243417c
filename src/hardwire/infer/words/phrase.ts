import { isToken, looksRandom } from '../../../platform/url-tokens.js';
import { tidy } from '../page/text.js';
import { STAKES, type Stake } from './nouns.js';
import { toWords } from './plain.js';
import { VERBS, type Verb } from './verbs.js';

/** Something that a page says about an operation, and where it says it. */
export interface Phrase {
  source: string;
  text: string;
  words: string;
  verbs: Verb[];
}

const MAX_TERSE_WORDS = 3;
/** Going back to the defaults loses what was set. */
const RESETS = /^(revert|reset|restore)\b.*\b(defaults?|factory)\b/;

/** Between two words, "del" is Spanish or Italian for "of the". */
const OF_THE = /\p{L} del \p{L}/iu;

/** Prose or markup, where a word such as `drop` or `del` is seldom an order to delete. */
export function mention(source: string, text: string): Phrase {
  const words = text && toWords(text.slice(0, 400));
  return { source, text, words, verbs: words ? VERBS.inWords(words).filter((verb) => verb !== 'erase') : [] };
}

/** A label or an action's name: words chosen to say what the operation does. */
export function phrase(source: string, text: string): Phrase {
  const words = text && toWords(text.slice(0, 400));
  const verbs = words ? VERBS.inWords(words) : [];
  if (RESETS.test(words) && !verbs.includes('destroy')) verbs.unshift('destroy');
  const at = verbs.indexOf('erase');
  if (at >= 0) {
    const leads = verbs.slice(0, at).every((verb) => verb === 'confirm' || verb === 'proceed');
    const short = words.split(' ').length <= MAX_TERSE_WORDS && !OF_THE.test(text);
    const terse = short || VERBS.inWords(words.split(' ')[0] ?? '')[0] === 'erase';
    verbs.splice(at, 1, ...(leads && terse ? (['destroy'] as const) : []));
  }
  return { source, text, words, verbs };
}

export const SILENCE: Phrase = { source: '', text: '', words: '', verbs: [] };

/** A handler or a data attribute may have an address in it, and that a token. */
const withoutValues = (text: string): string =>
  text.replace(/([\w-]+)=([^&;'"\s]+)|[\w+/-]{16,}/g, (all, name?: string, value = '') =>
    name === undefined ? (looksRandom(all) ? '…' : all) : isToken(name, value) ? `${name}=…` : all,
  );

export const shownText = ({ text }: Phrase): string => tidy(withoutValues(text.slice(0, 400)), 80);

export const quote = (said: Phrase): string => `${said.source} says "${shownText(said)}"`;

export const is =
  (...wanted: Verb[]) =>
  (verb: Verb | undefined): boolean =>
    wanted.includes(verb as Verb);

export const saying = (phrases: Phrase[], test: (verb: Verb) => boolean): Phrase | undefined =>
  phrases.find(({ verbs }) => verbs.some(test));

export const staking = (phrases: Phrase[], stake: Stake): Phrase | undefined =>
  phrases.find(({ words }) => words && STAKES.inWords(words).includes(stake));

/** Verbs that are seldom the topic of a page, as "contact" and "register" are. */
export const acts = is('change', 'finish', 'retract', 'trash', 'cart', 'logout');
