import { inferFromHtml } from '../../../../src/hardwire/infer/index.js';

export const ORIGIN = 'https://site.example';
export const TOKEN = '<input type=hidden name=csrf_token value=Zm9vYmFy123>';

export const infer = (html: string, url = `${ORIGIN}/page`) => inferFromHtml(html, { origin: ORIGIN, url });
export const candidates = (html: string, url?: string) => infer(html, url).candidates;

/** The page's one candidate. */
export function only(html: string, url?: string) {
  const [first, ...rest] = candidates(html, url);
  if (!first || rest.length > 0) throw new Error(`expected one candidate, found ${rest.length + Number(!!first)}`);
  return first;
}

export const post = (inner: string, action = '/x') => `<form method=post action="${action}">${inner}</form>`;
export const get = (inner: string, action = '/x') => `<form action="${action}">${inner}</form>`;
export const button = (label: string, attributes = '') => `<button ${attributes}>${label}</button>`;
export const hidden = (name: string, value: string) => `<input type=hidden name="${name}" value="${value}">`;
export const saving = (inner: string) => only(post(inner + button('Save')));
