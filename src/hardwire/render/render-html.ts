import { withoutTokens } from '../../platform/url-tokens.js';
import { assertPublicOrigin } from '../network/guard.js';
import { pageFailure } from '../network/infer-url.js';
import { type PageAddress, pageAddress } from '../network/page-address.js';
import { type RenderOptions, renderPage } from './render-page.js';

export interface RenderedHtml extends PageAddress {
  html: string;
  rendered: true;
  /** What a reader of the page's operations should know. */
  notes: string[];
}

/** As `fetchHtml`, but of the page that Chromium shows after running its scripts. */
export async function renderHtml(target: string, options: RenderOptions): Promise<RenderedHtml> {
  const { origin, url: asked } = pageAddress(target);
  assertPublicOrigin(origin, options);
  const { url, html, settled, foreignFrames, refusedHosts } = await renderPage(asked, options);
  // Another site's forms must not be described as this origin's.
  if (URL.parse(url)?.origin !== origin)
    throw pageFailure(asked, `redirects to ${withoutTokens(url)}; give that address instead`);
  const notes = [
    `The HTML is what Chromium held at ${withoutTokens(url)} after scripts had run. A script may send a form in another way than its markup says.`,
  ];
  if (!settled) notes.push('The page was still changing or loading when it was taken, so forms may be missing.');
  if (foreignFrames > 0) notes.push(`Frames of another origin are not read, and the page has ${foreignFrames}.`);
  if (refusedHosts.length > 0) notes.push(`The network guard refused: ${refusedHosts.join(', ')}.`);
  return { origin, url, html, rendered: true, notes };
}
