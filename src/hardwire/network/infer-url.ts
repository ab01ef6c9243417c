import { withoutTokens } from '../../platform/url-tokens.js';
import type { InferenceReport } from '../bindings/candidate.js';
import { HardwireError } from '../format/error.js';
import { inferFromHtml } from '../infer/index.js';
import { PAGE_LIMITS } from '../infer/page/parse.js';
import { download, type FetchedPage, type NetworkOptions } from './download.js';
import { assertPublicOrigin } from './guard.js';
import { type PageAddress, pageAddress } from './page-address.js';

const HTML_TYPES = ['text/html', 'application/xhtml+xml'];
const FAILURES = {
  timeout: 'did not arrive in time',
  network: 'could not be fetched',
  body_too_large: 'is larger than 8 MiB',
};

export function pageFailure(url: string, why: string): HardwireError {
  return new HardwireError('hardwire_infer_failed', 'origin', `${withoutTokens(url)} ${why}`);
}

/** Throws unless a page came with status 200 and an HTML type. */
export function assertHtmlPage(url: string, page: Omit<FetchedPage, 'body'>): void {
  const refuse = (why: string): never => {
    throw pageFailure(url, why);
  };
  if (page.error) refuse(`${FAILURES[page.error]} (${page.cause ?? page.error})`);
  if (page.redirect)
    refuse(
      `redirects to ${withoutTokens(URL.parse(page.redirect, url)?.href ?? page.redirect)}; give that address instead`,
    );
  if (page.status !== 200) refuse(`answered with status ${page.status}`);
  if (!HTML_TYPES.includes(page.contentType)) refuse(`is ${page.contentType || 'of no declared type'}, not HTML`);
}

/** The HTML of an origin's root, or of the page at a URL. */
export async function fetchHtml(
  target: string,
  options: NetworkOptions,
): Promise<PageAddress & { html: string; charset: string | undefined }> {
  const address = pageAddress(target);
  assertPublicOrigin(address.origin, options);
  const page = await download(address.url, PAGE_LIMITS.bytes, options);
  assertHtmlPage(address.url, page);
  return { ...address, html: page.body, charset: page.charset };
}

/** Fetches an origin's root, or the page at a URL, and infers its operations. No script runs. */
export async function inferFromUrl(target: string, options: NetworkOptions = {}): Promise<InferenceReport> {
  const { html, ...address } = await fetchHtml(target, options);
  return inferFromHtml(html, address);
}
