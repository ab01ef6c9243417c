/** Scripts that do not put spaces between words, or that join particles to them. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const NON_ASCII = /[\u0080-\uffff]/;
const SPACE = 32;

/** Prose or identifiers as lower-case words without accents: `btnLöschen_2` gives `btn loschen`. */
export function toWords(text: string): string {
  const lower = text.replace(/([a-z])(?=[A-Z])/g, '$1 ').toLowerCase();
  if (!NON_ASCII.test(lower)) return lower.replace(/[^a-z]+/g, ' ').trim();
  return withoutAccents(lower)
    .replace(/[^\p{L}\p{M}]+/gu, ' ')
    .trim();
}

export function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|[\u064b-\u0655]/g, '')
    .normalize('NFC')
    .replaceAll('ı', 'i')
    .replaceAll('ł', 'l')
    .replaceAll('ß', 'ss');
}

interface Term<Meaning> {
  meaning: Meaning | 'nothing';
  startsWord: boolean;
  endsWord: boolean;
}

interface Branch<Meaning> {
  next?: Map<number, Branch<Meaning>>;
  term?: Term<Meaning>;
}

/**
 * Finds meanings in text. Terms are separated by commas or line breaks, and `*` lets a word go on at that end.
 * The longest term at the earliest place wins, so `remove filter` can mean something other than `remove`,
 * and the terms listed under `nothing` are exceptions.
 */
export class Lexicon<Meaning extends string> {
  private root: Branch<Meaning> | undefined;

  constructor(private readonly terms: Readonly<Record<Meaning | 'nothing', string>>) {}

  /** Built on first use, so that a command that infers nothing does not wait for it. */
  private build(): Branch<Meaning> {
    const root: Branch<Meaning> = {};
    for (const [meaning, list] of Object.entries<string>(this.terms)) {
      for (const entry of list.trim().split(/\s*[,\n]\s*/)) {
        const words = toWords(entry);
        let branch = root;
        for (let index = 0; index < words.length; index++) {
          branch.next ??= new Map();
          const child = branch.next.get(words.charCodeAt(index)) ?? {};
          branch.next.set(words.charCodeAt(index), child);
          branch = child;
        }
        const spaced = !UNSPACED.test(entry);
        const [startsWord, endsWord] = [spaced && !entry.startsWith('*'), spaced && !entry.endsWith('*')];
        branch.term ??= { meaning: meaning as Meaning, startsWord, endsWord };
      }
    }
    return root;
  }

  /** The meanings in a result of `toWords`, in order of first appearance. */
  inWords(words: string): Meaning[] {
    this.root ??= this.build();
    const found: Meaning[] = [];
    const isEdge = (index: number): boolean => {
      const code = index < 0 || index >= words.length ? SPACE : words.charCodeAt(index);
      return code === SPACE || code >= 0x3000;
    };
    for (let start = 0; start < words.length; start++) {
      let longest: Term<Meaning> | undefined;
      let end = start;
      let branch: Branch<Meaning> | undefined = this.root;
      for (let index = start; branch && index < words.length; index++) {
        branch = branch.next?.get(words.charCodeAt(index));
        const term = branch?.term;
        if (!term || (term.startsWord && !isEdge(start - 1)) || (term.endsWord && !isEdge(index + 1))) continue;
        longest = term;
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
