import { MIMEType } from 'node:util';
import { decodePage } from '../../platform/page-bytes.js';
import { HardwireError } from '../format/error.js';
import { NoReply, type SiteClient, type SiteRequest, type SiteResponse } from './client.js';
import { ServedPage } from './served-page.js';

/** Where a request ended, after its redirects. */
export interface Landing {
  url: URL;
  status: number;
  redirected: boolean;
  /** Where a redirect that was not followed leads. */
  away?: URL;
  page?: ServedPage;
  /** The source of that page, or a body that is other text. */
  text?: string;
  /** What came instead, if it is neither. */
  unread?: string;
  /** In a browser, the JSON that the page's scripts loaded, by path. */
  data?: ReadonlyMap<string, string>;
}

const MAX_REDIRECTS = 10;

function mediaType(header: string | undefined): MIMEType | undefined {
  try {
    return new MIMEType(header ?? '');
  } catch {
    return undefined;
  }
}

async function contentOf({ headers, body }: SiteResponse, url: URL): Promise<Partial<Landing>> {
  if (!body) return { unread: 'a reply larger than 8 MiB' };
  const type = mediaType(headers['content-type']);
  const essence = type?.essence ?? (/^\s*</.test(body.toString('latin1', 0, 200)) ? 'text/html' : 'text/plain');
  if (!/^text\/|json|xml$/.test(essence)) return { unread: `a file of ${body.length} bytes (${essence})` };
  const charset = type?.params.get('charset') ?? undefined;
  const text = await decodePage(body, charset);
  try {
    return essence.includes('html') ? { text, page: new ServedPage(text, url, charset) } : { text };
  } catch (error) {
    if (error instanceof HardwireError) return { unread: `a page that cannot be read (${error.detail})` };
    throw error;
  }
}

/**
 * Sends a request and follows its redirects within the origin. With `once`, a redirect that would send it again is
 * not followed either.
 */
export async function land(client: SiteClient, first: SiteRequest, once = first.method !== 'GET'): Promise<Landing> {
  let request = first;
  for (let hops = 0; ; hops++) {
    const { url, method, headers } = request;
    const response = await client.send(request).catch((error: NoReply) => {
      throw hops === 0 ? error : new NoReply(`the site answered with a redirect, but then ${error.message}`, true);
    });
    const { status } = response;
    const { location } = response.headers;
    const next = status >= 300 && status < 400 && location ? URL.parse([location].flat()[0] ?? '', url.href) : null;
    if (!next) return { url, status, redirected: hops > 0, ...(await contentOf(response, url)) };
    next.hash = '';
    const repeats = method === 'GET' ? once && first.method === 'GET' && next.href === first.url.href : status > 303;
    if (next.origin !== client.origin || repeats || hops === MAX_REDIRECTS)
      return { url, status, redirected: true, away: next };
    request = { method: 'GET', url: next, ...(headers?.referer && { headers: { referer: headers.referer } }) };
  }
}
