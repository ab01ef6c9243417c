const STEM_UNITS = 5;
const EMPTY_WORDS = new Set([
  'a',
  'an',
  'and',
  'as',
  'at',
  'by',
  'for',
  'from',
  'in',
  'is',
  'it',
  'its',
  'of',
  'on',
  'one',
  'or',
  'that',
  'the',
  'this',
  'to',
  'with',
  'your',
]);

/** Drops case and punctuation, so that `user[email]`, `user_email` and `userEmail` are one name. */
export function fold(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The telling words of some texts, cut to stems. Scripts without spaces give each pair of characters. */
export function wordsOf(...texts: (string | undefined)[]): Set<string> {
  const words = texts
    .map((text = '') => text.slice(0, 500).replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .flatMap(
      (text) =>
        text
          .normalize('NFKC')
          .toLowerCase()
          .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
    )
    .filter((word) => !EMPTY_WORDS.has(word));
  const stems = (word: string): string[] =>
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word) && word.length > 2
      ? Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2))
      : [word.replace(/(?<=...)(ing|ed|es|e|s)$/, '').slice(0, STEM_UNITS)];
  return new Set(words.flatMap(stems));
}

/** The share of `part` that `whole` has. */
export function shareIn(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  return [...part].filter((word) => whole.has(word)).length / Math.max(1, part.size);
}

/** The share of all words, on either side, that both sides have. */
export function resemblance(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / Math.max(1, a.size + b.size - shared);
}
