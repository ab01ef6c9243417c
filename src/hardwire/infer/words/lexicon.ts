import { once } from '../../../platform/once.js';
import { toWords } from './plain.js';

/** Scripts that do not put spaces between words, or that join particles to them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const SPACE = 32;

interface Term<Meaning> {
  meaning: Meaning | 'nothing';

  endsWord: boolean;
}

/** A trie of terms. */
interface Branch<Meaning> {
  /** By the next character: a space at 0 and ASCII letters from 1. An array with other codes in it would be slow. */
  latin: (Branch<Meaning> | undefined)[];
  other: Map<number, Branch<Meaning>> | undefined;
  term: Term<Meaning> | undefined;
}

const newBranch = <Meaning>(): Branch<Meaning> => ({ latin: [], other: undefined, term: undefined });
const slotOf = (code: number): number => (code > 96 ? code - 96 : 0);

function follow<Meaning>({ latin, other }: Branch<Meaning>, code: number): Branch<Meaning> | undefined {
  if (code > 127) return other?.get(code);
  return slotOf(code) < latin.length ? latin[slotOf(code)] : undefined;
}

/** Of two meanings of one term, the first stays. */
function insert<Meaning>(root: Branch<Meaning>, words: string, term: Term<Meaning>): void {
  let branch = root;
  for (let index = 0; index < words.length; index++) {
    const code = words.charCodeAt(index);
    const child = follow(branch, code) ?? newBranch();
    if (code > 127) branch.other = (branch.other ?? new Map()).set(code, child);
    else branch.latin[slotOf(code)] = child;
    branch = child;
  }
  branch.term ??= term;
}

const isEdge = (words: string, index: number): boolean =>
  index < 0 || index >= words.length || words.charCodeAt(index) === SPACE || words.charCodeAt(index) >= 0x3000;

/**
 * Finds meanings in text. Terms are separated by commas or line breaks, and `*` lets a word go on at that end.
 * The longest term at the earliest place wins, so `remove filter` can mean something other than `remove`,
 * and the terms listed under `nothing` are exceptions.
 */
export class Lexicon<Meaning extends string> {
  /** Built on first use, so that a command that infers nothing does not wait for it. */
  private readonly tries = once(() => this.build());

  constructor(private readonly terms: Readonly<Record<Meaning | 'nothing', string>>) {}

  /** One trie of all terms, for the start of a word, and a far smaller one of those that may start within it. */
  private build(): { atStart: Branch<Meaning>; within: Branch<Meaning> } {
    const [atStart, within] = [newBranch<Meaning>(), newBranch<Meaning>()];
    for (const [meaning, list] of Object.entries<string>(this.terms)) {
      for (const entry of list.trim().split(/\s*[,\n]\s*/)) {
        const spaced = !UNSPACED.test(entry);
        const term = { meaning: meaning as Meaning, endsWord: spaced && !entry.endsWith('*') };
        const words = toWords(entry);
        insert(atStart, words, term);
        if (!spaced || entry.startsWith('*')) insert(within, words, term);
      }
    }
    return { atStart, within };
  }

  /** The meanings in a result of `toWords`, in order of first appearance. */
  inWords(words: string): Meaning[] {
    const { atStart, within } = this.tries();
    const found: Meaning[] = [];
    for (let start = 0; start < words.length; start++) {
      let longest: Term<Meaning> | undefined;
      let end = start;
      let branch: Branch<Meaning> | undefined = isEdge(words, start - 1) ? atStart : within;
      for (let index = start; branch && index < words.length; index++) {
        branch = follow(branch, words.charCodeAt(index));
        if (!branch?.term || (branch.term.endsWord && !isEdge(words, index + 1))) continue;
        longest = branch.term;
        end = index;
      }
      if (longest && longest.meaning !== 'nothing' && !found.includes(longest.meaning)) found.push(longest.meaning);
      start = end;
    }
    return found;
  }

  find(text: string): Meaning[] {
    return text ? this.inWords(toWords(text)) : [];
  }
}
