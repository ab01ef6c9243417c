import { withoutAccents } from '../../bindings/accents.js';

const SPACE = 32;
/** The most arguments that one call is given. */
const MAX_SPREAD = 4096;
const PLAIN_ASCII = /^[a-z]*$/;

function anyScriptWords(text: string): string {
  const lower = text.replace(/([a-z])(?=[A-Z])/g, '$1 ').toLowerCase();
  return withoutAccents(lower)
    .replace(/[^\p{L}\p{M}]+/gu, ' ')
    .trim();
}

/** Prose or identifiers as lower-case words without accents: `btnLöschen_2` gives `btn loschen`. */
export function toWords(text: string): string {
  if (PLAIN_ASCII.test(text)) return text;
  if (text.length > MAX_SPREAD) return anyScriptWords(text);
  // Most text is ASCII, and one pass over it is the hottest loop of inference.
  const codes: number[] = [];
  let previous = SPACE;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 127) return anyScriptWords(text);
    const lower = code | 32;
    const isLetter = lower >= 97 && lower <= 122;
    const startsWord = previous === SPACE || (code !== lower && previous >= 97);
    if (isLetter && startsWord && codes.length > 0) codes.push(SPACE);
    if (isLetter) codes.push(lower);
    previous = isLetter ? code : SPACE;
  }
  return String.fromCharCode(...codes);
}
