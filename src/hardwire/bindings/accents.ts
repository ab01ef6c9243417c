const ACCENTS = /[\u0300-\u036f]|[\u064b-\u0655]/g;
/** Letters that decomposition leaves whole. */
const FOLDED: Readonly<Record<string, string>> = { ı: 'i', ł: 'l', ß: 'ss', ø: 'o', đ: 'd' };

export function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .replace(/[ıłßøđ]/g, (letter) => FOLDED[letter] as string);
}
