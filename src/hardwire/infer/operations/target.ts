import { type Phrase, phrase } from './phrase.js';
import { isSelectorName } from './selector.js';

/** An address that requests go to, and what its words say. */
export interface Target {
  url: URL;
  /** The page gave no address, so this is the page's own, which says less about the operation. */
  implied: boolean;
  /** The path's segments that have words in them, without the file's extension. */
  segments: string[];
  /** The last such segment, and the query's action parameter: where routes put their verb. */
  route: Phrase;
  /** The whole path and the query's names. */
  whole: Phrase;
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

const isWordy = (segment: string): boolean => /\p{L}{2}/u.test(segment) && !/^[\da-f-]{12,}$/i.test(segment);

export function toTarget(url: URL, implied: boolean): Target {
  const segments = url.pathname
    .slice(-300)
    .replace(/;.*|\.[a-z]{2,5}$/gi, '')
    .split('/')
    .map((segment) => (segment.includes('%') ? decode(segment) : segment))
    .filter(isWordy);
  const query = url.search ? [...url.searchParams].slice(0, 20) : [];
  const actions = query.filter(([name]) => isSelectorName(name) || /^(r|q|route|page|handler)$/i.test(name));
  const route = [segments.at(-1) ?? '', ...actions.map(([, value]) => value.slice(0, 60))].join(' ');
  const rest = [...segments.slice(0, -1), ...query.map(([name]) => name.slice(0, 30))].join(' ');
  const source = implied ? "the page's address" : 'the address';
  return {
    url,
    implied,
    segments,
    route: phrase(source, route.trim()),
    whole: phrase(source, `${rest} ${route}`.trim()),
  };
}
