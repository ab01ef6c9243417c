import { inferFromHtml } from '../../../../src/hardwire/infer/index.js';
import { button, post } from './markup.mjs';

export * from './markup.mjs';

export const ORIGIN = 'https://site.example';

export const infer = (html: string, url = `${ORIGIN}/page`) => inferFromHtml(html, { origin: ORIGIN, url });
export const candidates = (html: string, url?: string) => infer(html, url).candidates;

/** The page's one candidate. */
export function only(html: string, url?: string) {
  const [first, ...rest] = candidates(html, url);
  if (!first || rest.length > 0) throw new Error(`expected one candidate, found ${rest.length + Number(!!first)}`);
  return first;
}

export const saving = (inner: string) => only(post(inner + button('Save')));
