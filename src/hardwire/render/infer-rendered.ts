import { withoutTokens } from '../../platform/url-tokens.js';
import type { InferenceReport } from '../bindings/candidate.js';
import { inferFromHtml } from '../infer/index.js';
import { assertPublicOrigin } from '../network/guard.js';
import { pageFailure } from '../network/infer-url.js';
import { pageAddress } from '../network/page-address.js';
import { type RenderOptions, renderPage } from './render-page.js';

/** As `inferFromUrl`, but of the page that Chromium shows after running its scripts. */
export async function inferFromRendered(target: string, options: RenderOptions): Promise<InferenceReport> {
  const { origin, url: asked } = pageAddress(target);
  assertPublicOrigin(origin, options);
  const { url, html, settled, refusedHosts } = await renderPage(asked, options);
  // Another site's forms must not be described as this origin's.
  if (URL.parse(url)?.origin !== origin)
    throw pageFailure(asked, `redirects to ${withoutTokens(url)}; give that address instead`);
  const report = inferFromHtml(html, { origin, url });
  report.notes.push(
    `The HTML is what Chromium held at ${withoutTokens(url)} after scripts had run. A script may send a form in another way than its markup says.`,
  );
  if (!settled) report.notes.push('The page was still changing or loading when it was taken, so forms may be missing.');
  if (refusedHosts.length > 0) report.notes.push(`The network guard refused: ${refusedHosts.join(', ')}.`);
  return report;
}
