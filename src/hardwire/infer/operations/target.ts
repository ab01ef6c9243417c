import { type AddressPart, splitTokens } from '../../../platform/url-tokens.js';
import { mention, type Phrase, phrase } from '../words/phrase.js';
import { isSelectorName } from './selector.js';

/** An address that requests go to, and what its words say. */
export interface Target {
  /** Neither holds a session id or token. Only `href` keeps the braces of a `{name}` that stands for one. */
  url: URL;
  href: string;
  /** The names of the tokens that were taken out, and the path and query with their places, if there were any. */
  tokens: string[];
  address?: AddressPart[];
  /** The page gave no address, so this is the page's own, which says less about the operation. */
  implied: boolean;
  /** The path's segments that have words in them, without the file's extension. */
  segments: string[];
  /** The last such segment, and the query's action parameter: where routes put their verb. */
  route: Phrase;
  /** The whole path and the query's names. */
  whole: Phrase;
}

const MAX_ROUTE_WORDS = 3;
/** These count wherever they stand, as in /delete/7/draft or ?delete=7. */
const DELETES = /^(delete|destroy|remove|purge)$/i;

/** Short words that are an order to delete only at the edge of a route's name. */
const TERSE_DELETION = /^(del|drop|empty|flush|prune)(\b|_)|_(del|drop|empty)$/i;

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

const isWordy = (segment: string): boolean => /\p{L}{2}/u.test(segment) && !/^[\da-f-]{12,}$/i.test(segment);

export function toTarget(given: URL, implied: boolean): Target {
  const lead = given.href.slice(0, given.href.indexOf(given.pathname, given.protocol.length + (given.host ? 2 : 0)));
  const split = splitTokens(given.href.slice(lead.length));
  const [href, tokens] = [lead + split.url, [...split.tokens.keys()]];
  const url = tokens.length > 0 ? new URL(href) : given;
  const segments = url.pathname
    .slice(-300)
    .replace(/;.*|\.[a-z]{2,5}$/gi, '')
    .split('/')
    .map((segment) => (segment.includes('%') ? decode(segment) : segment))
    .filter((segment) => isWordy(segment) && !segment.startsWith('{'));
  const query = url.search ? [...url.searchParams].slice(0, 20) : [];
  const actions = query.filter(
    ([name, value]) =>
      isSelectorName(name) || /^(r|route|page|handler)$/i.test(name) || (name === 'q' && value.includes('/')),
  );
  // A segment of many words is an article's title, as in /how-to-remove-stains.
  const last = segments.at(-1) ?? '';
  const named = [
    ...(last.split('-').length > MAX_ROUTE_WORDS ? [] : [last]),
    ...actions.map(([, value]) => value.slice(0, 60)),
  ];
  // SvelteKit names a form's action as in ?/delete.
  named.push(...query.filter(([name]) => name.startsWith('/')).map(([name]) => name.slice(1, 60)));
  named.push(...[...segments.slice(0, -1), ...query.map(([name]) => name)].filter((word) => DELETES.test(word)));
  const source = implied ? "the page's address" : 'the address';
  const parts = named.map((part) => (TERSE_DELETION.test(part) ? phrase : mention)(source, part));
  const words = parts
    .map((part) => part.words)
    .join(' ')
    .trim();
  const route = { source, text: named.join(' ').trim(), words, verbs: parts.flatMap(({ verbs }) => verbs) };
  const rest = mention(source, [...segments.slice(0, -1), ...query.map(([name]) => name.slice(0, 30))].join(' '));
  const whole = { source, text: url.pathname, words: `${rest.words} ${words}`, verbs: rest.verbs.concat(route.verbs) };
  return { url, href, tokens, ...(tokens.length > 0 && { address: split.parts }), implied, segments, route, whole };
}
