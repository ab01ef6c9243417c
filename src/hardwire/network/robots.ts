import { HardwireError } from '../format/error.js';
import { type FetchedPage, type NetworkOptions, request } from './download.js';
import { screenHost } from './guard.js';

type RobotsParser = (url: string, text: string) => { isDisallowed(url: string, agent: string): boolean | undefined };

// The least that RFC 9309 has a crawler follow and parse.
const MAX_REDIRECTS = 5;
const MAX_BYTES = 500 * 1024;
/** Each exception is tried against every rule. */
const MAX_EXCEPTIONS = 200;

/** The whole lines of the first 500 KiB, as UTF-8 whatever the type. */
async function readRules({ status, body }: Response): Promise<Pick<FetchedPage, 'body'>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (status < 300 && (body as unknown as AsyncIterable<Uint8Array> | null)) || []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES + 1) break;
  }
  const bytes = Buffer.concat(chunks);
  const end = size > MAX_BYTES ? Math.max(bytes.lastIndexOf(10, MAX_BYTES), bytes.lastIndexOf(13, MAX_BYTES), 0) : size;
  return { body: bytes.toString('utf8', 0, end) };
}

/** The last answer for an origin's robots.txt. Each redirect passes the guard, and one that it refuses is unreachable. */
export async function fetchRobots(origin: string, options: NetworkOptions): Promise<FetchedPage> {
  let url = new URL('/robots.txt', origin);
  let page = await request(url.href, options, readRules);
  for (let hops = 0; page.redirect && hops < MAX_REDIRECTS; hops++) {
    const next = URL.parse(page.redirect, url.href);
    if (!next || !/^https?:$/.test(next.protocol)) break;
    url = next;
    try {
      screenHost(url.hostname, options);
      page = await request(url.href, options, readRules);
    } catch (error) {
      if (!(error instanceof HardwireError)) throw error;
      return { status: 0, contentType: '', body: '', error: 'network', cause: error.code };
    }
  }
  return page;
}

/** Whether robots.txt closes the whole site to the `*` group. One that is unreachable does, and one that is absent does not. */
export async function blocksEveryAgent({ status, body }: FetchedPage, origin: string): Promise<boolean> {
  if (status === 0 || status >= 500) return true;
  // The package's types declare an ES default export, but it is a CommonJS function.
  const parse = (await import('robots-parser')).default as unknown as RobotsParser;
  const rules = parse(`${origin}/robots.txt`, body);
  const exceptions = Array.from(body.matchAll(/^[ \t]*allow[ \t]*:[ \t]*([/*][^\s#]{0,500})/gim), ([, pattern = '']) =>
    pattern.replace(/^\/?/, '/').replace(/\$$/, '').replaceAll('*', '~'),
  );
  const paths = new Set(['/', '/~', ...exceptions.filter((path) => path !== '/robots.txt')]);
  return [...paths].slice(0, MAX_EXCEPTIONS).every((path) => rules.isDisallowed(origin + path, '*'));
}
