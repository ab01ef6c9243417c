import { canEncode, percentEncode, UTF_8 } from '../../bindings/request-body.js';
import { isEndpoint, normalizeOrigin } from '../../format/address.js';
import { HardwireError } from '../../format/error.js';
import { PANEL_LIMITS } from '../../format/types.js';

/** Where a page is, and what its relative addresses resolve against. */
export interface PageAddress {
  origin: string;
  url: URL;
  base: URL;
  /** The page's encoding, which the queries of its addresses are written in. */
  charset: string;
}

export const isWeb = (url: URL): boolean => url.protocol === 'https:' || url.protocol === 'http:';

export function pageAddress(origin: unknown, url: string | undefined): PageAddress {
  const normalized = normalizeOrigin(origin);
  const parsed = URL.parse(url ?? '/', normalized);
  if (!parsed || !isWeb(parsed)) {
    throw new HardwireError('hardwire_infer_failed', 'url', "must be the page's http or https address");
  }
  parsed.hash = '';
  return { origin: normalized, url: parsed, base: parsed, charset: UTF_8 };
}

/** Applies a page's `<base href>`. Browsers ignore one that is a script or data. */
export function withBase(address: PageAddress, href: string | undefined): PageAddress {
  const base = href === undefined ? null : resolve(href, address);
  return base && !/^(javascript|data):$/.test(base.protocol) ? { ...address, base } : address;
}

/** Servers refuse longer addresses, and each of a form's buttons would pay for reading one. */
const MAX_URL_LENGTH = 16 * 1024;

/** An address as a browser resolves it, without the fragment, which is never sent. */
export function resolve(reference: string, { base, charset }: PageAddress): URL | null {
  if (reference.length > MAX_URL_LENGTH) return null;
  const legacy = charset !== UTF_8 && canEncode(charset);
  const encodeQuery = (query: string): string => query.replace(/\P{ASCII}+/gu, (text) => percentEncode(text, charset));
  const url = URL.parse(legacy ? reference.replace(/\?.*/s, encodeQuery) : reference, base.href);
  if (url?.href.includes('#')) url.hash = '';
  return url;
}

/** A path on the panel's own host, a whole URL on another `https` host, and otherwise nothing. */
export function endpointOf(href: string, { origin }: PageAddress): string | undefined {
  const url = new URL(href);
  if (!isWeb(url) || url.username || url.password) return undefined;
  const ownPath = origin.endsWith(`//${url.host}`) && !url.pathname.startsWith('//');
  const endpoint = (ownPath ? href.slice(url.origin.length).replace(/\?$/, '') : href).replaceAll('\\', '%5C');
  return endpoint.length <= PANEL_LIMITS.endpoint && isEndpoint(endpoint) ? endpoint : undefined;
}
