/** A piece of an address: text as it stands, or the place of a session id or token, by its name. */
export type AddressPart = string | { hidden: string };

export interface SplitAddress {
  /** Safe to publish. A token that is a whole path segment leaves `{name}`, and any other leaves nothing. */
  url: string;
  /** Joined, with each token percent-encoded in its place, these give the address back. */
  parts: AddressPart[];
  /** Each token's value, decoded. Never print or store these. */
  tokens: Map<string, string>;
}

/** Names under which any value is a token. */
const TOKEN_NAME =
  /csrf|xsrf|nonce|authenticity|sess(ion)?[-_]?(id|key|token)|token$|secret$|^(sectok|form[-_]?(key|hash)|cfid|oscsid|zenid|api[-_]?key|passw(or)?d)$/i;
/** Names that other things go by too, as `sid=3` for a story, so the value must be longer than an id or a word. */
const DOUBTFUL_NAME = /sess|(^|[-_])(\w{0,3}sid|key|hash|sig|signature|auth|ticket|jwt|tok|h?mac)$/i;
/** A name or path segment after which an opaque value says which record is meant. */
const RECORD_NAME = /(^|[-_[])(id|ids|uuid|guid|pk|slug|commit|sha|rev|revision)\]?$|[a-z]Id$/;
const COLLECTION = /^(?!sessions$|tokens$|keys$)[a-z_-]*[a-rt-z]s$/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const OBJECT_ID = /^[\da-f]{24}$/;
/** ASP.NET's session without a cookie, as in /(S(lit3py55t21z5v55vlm25s55))/page.aspx. */
const COOKIELESS = /^\((?:(?:[A-Z]\([\w-]+\))+|[a-z\d]{24})\)$/;
const MIN_RANDOM = 16;

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Words and numbers come in long pieces. Random text changes between digits and cases every character or two. */
function isRandomRun(run: string): boolean {
  if (run.length < MIN_RANDOM) return false;
  const hasDigit = /\d/.test(run);
  if (/^[\da-f]+$/i.test(run)) return hasDigit && /\D/.test(run);
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.length ?? 0;
  return pieces >= 5 && run.length / pieces < (hasDigit ? (/[a-z]/.test(run) && /[A-Z]/.test(run) ? 3.4 : 5.5) : 2.6);
}

/** Whether a value holds something that a program drew at random or signed, as against words, numbers and slugs. */
export function looksRandom(value: string): boolean {
  if (value.length < MIN_RANDOM) return false;
  const runs = value.slice(0, 400).split(/[^A-Za-z\d]+/);
  const isBase64 = /^[\w+/=,.-]+$/.test(value) && /[A-Z]/.test(value) && runs.length <= 1 + value.length / 10;
  return UUID.test(value) || runs.some(isRandomRun) || (isBase64 && isRandomRun(runs.join('')));
}

function isNamedToken(name: string, value: string): boolean {
  if (TOKEN_NAME.test(name)) return value !== '';
  return value.length >= 8 && DOUBTFUL_NAME.test(name) && (/\d/.test(value) || /^[a-z]{16,}$/i.test(value));
}

/** Whether a parameter holds a session id or token, by its name or the shape of its value, also in an address within. */
export function isToken(name: string, value: string): boolean {
  if (isNamedToken(name, value)) return true;
  if (/^(\/|https?:)|\?/.test(value)) return splitTokens(value.slice(0, 2000), false).tokens.size > 0;
  return !RECORD_NAME.test(name) && !OBJECT_ID.test(value) && looksRandom(value);
}

function isTokenSegment(previous: string, segment: string): boolean {
  if (segment.length >= 8 && /\d|[a-z][A-Z]/.test(segment) && isNamedToken(previous, segment)) return true;
  const isRecord =
    UUID.test(segment) || OBJECT_ID.test(segment) || RECORD_NAME.test(previous) || COLLECTION.test(previous);
  // A slug may end in an id, as in /blue-kettle-534e01528e16d53c3a000322.
  return !isRecord && !/[a-z]{3}[-_][a-z]{3}/.test(segment.slice(0, 24)) && looksRandom(segment);
}

/** Takes the session ids and tokens out of an address, whole or relative. A fragment is left as it is. */
export function splitTokens(address: string, nested = true): SplitAddress {
  const [, host = '', path = '', query, fragment = ''] =
    /^((?:[a-z]+:)?\/\/[^/?#]*)?([^?#]*)(?:\?([^#]*))?(.*)$/is.exec(address) ?? [];
  const split: SplitAddress = { url: '', parts: [], tokens: new Map() };
  const put = (text: string, shown = text): void => {
    split.url += shown;
    if (typeof split.parts.at(-1) === 'string') split.parts[split.parts.length - 1] += text;
    else if (text) split.parts.push(text);
  };
  const hide = (wanted: string, value: string): string => {
    const taken = (split.tokens.get(wanted) ?? value) !== value;
    const name = taken ? `${wanted}_${split.tokens.size + 1}` : wanted;
    split.tokens.set(name, value);
    split.parts.push({ hidden: name });
    return name;
  };
  const putPair = (lead: string, pair: string, shownLead: string): boolean => {
    const at = pair.includes('=') ? pair.indexOf('=') : pair.length;
    const [name, value] = [decode(pair.slice(0, at)), decode(pair.slice(at + 1).replaceAll('+', ' '))];
    if (nested ? isToken(name, value) : isNamedToken(name, value) || (!RECORD_NAME.test(name) && looksRandom(value))) {
      put(lead + pair.slice(0, at + 1), '');
      hide(name, value);
    } else if (/^[\w-]+$/.test(name) && looksRandom(name) && value.length <= 1) {
      put(lead, '');
      hide('token', name);
      put(pair.slice(at), '');
    } else {
      put(lead + pair, shownLead + pair);
      return true;
    }
    return false;
  };

  put(host);
  let previous = '';
  for (const [at, whole] of path.split('/').entries()) {
    const [segment = '', ...parameters] = whole.split(';');
    const slash = at > 0 ? '/' : '';
    if (COOKIELESS.test(segment)) {
      put(slash, '');
      hide('session', segment);
    } else if (isTokenSegment(previous, segment)) {
      put(slash);
      const name = hide(
        /^\w+$/.test(previous) && isNamedToken(previous, segment) ? previous : 'token',
        decode(segment),
      );
      split.url += `{${name}}`;
    } else put(slash + segment);
    for (const pair of parameters) putPair(';', pair, ';');
    previous = segment;
  }
  let shownAny = false;
  // Older applications separate a query's pairs with semicolons.
  for (const [at, piece] of (query?.split(/(?=&|;[\w.-]+=)/) ?? []).entries()) {
    const lead = at === 0 ? '?' : piece.charAt(0);
    shownAny = putPair(lead, at === 0 ? piece : piece.slice(1), shownAny ? lead : '?') || shownAny;
  }
  put(fragment);
  return split;
}

/** An address that is safe to print or publish. */
export const withoutTokens = (address: string): string => splitTokens(address).url;
