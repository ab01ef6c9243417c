import { HardwireError } from './error.js';
import { PANEL_LIMITS } from './types.js';
import { isText, listed } from './values.js';

// URL parsers drop or rewrite these, so two consumers could disagree on what was meant.
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what it looks for
const AMBIGUOUS = /[\u0000-\u0020\u007f\\#]/;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

function parseWithoutCredentials(text: string): URL | undefined {
  const url = URL.parse(text);
  return url && !url.username && !url.password ? url : undefined;
}

/** The serialized origin: lower case, punycode, no default port and no final slash. */
export function normalizeOrigin(text: unknown): string {
  const refuse = (detail: string): HardwireError => new HardwireError('hardwire_origin_invalid', 'origin', detail);
  if (!isText(text, PANEL_LIMITS.origin) || !/^https?:\/\//.test(text)) {
    throw refuse(`must start with https:// or http:// and have at most ${PANEL_LIMITS.origin} characters`);
  }
  if (AMBIGUOUS.test(text) || text.includes('?')) throw refuse('must hold no space, control character, \\, ? or #');
  const url = parseWithoutCredentials(text);
  if (url?.pathname !== '/') throw refuse('must be a scheme and host, without credentials or path');
  if (url.protocol === 'http:' && !LOOPBACK.includes(url.hostname)) {
    throw refuse(`may use http only for ${listed(LOOPBACK)}`);
  }
  // Punycode can outgrow the limit, and a normalized origin must itself be valid.
  if (!isText(url.origin, PANEL_LIMITS.origin)) throw refuse(`has over ${PANEL_LIMITS.origin} characters in punycode`);
  return url.origin;
}

/** Whether `text` is a path on the panel's origin or a whole `https` URL. Its length is not checked. */
export function isEndpoint(text: string): boolean {
  if (AMBIGUOUS.test(text) || text.startsWith('//')) return false;
  return text.startsWith('/') || (text.startsWith('https://') && parseWithoutCredentials(text) !== undefined);
}
