import { relativeTo } from '../bindings/address.js';
import { isPaging } from '../bindings/looks.js';
import type { ServedPage } from './served-page.js';

/** Names that page a list only where the link says that it leads on. */
const POSITION_NAME = /^(p|start|skip|from|after|before|cursor|\w+_page)$/i;
const LEADS_ON = /^\d+$|next|older|more|[›»→>]/i;
const withoutPage = ({ origin, pathname }: URL): string => origin + pathname.replace(/(\/page\/\d+)?\/?$/, '');

/**
 * The addresses of the other parts of the list on this page. They are opened without approval, so a link counts only
 * if it differs from the page's own address in nothing but its position.
 */
export function otherParts(page: ServedPage): string[] {
  const { url } = page.address;
  const parts = page.controls().flatMap(({ control: { type, method, label, url: href = '' } }) => {
    const to = type === 'link' && method === 'GET' ? new URL(href) : undefined;
    if (!to || withoutPage(to) !== withoutPage(url)) return [];
    const added = [...to.searchParams].filter(([name, value]) => value && !url.searchParams.has(name, value));
    const moves = ([name, value]: [string, string]): boolean =>
      isPaging(name, value) || (POSITION_NAME.test(name) && LEADS_ON.test(label));
    const lost = [...url.searchParams].some(
      ([name, value]) => value && !to.searchParams.has(name) && !moves([name, value]),
    );
    const turns = added.length > 0 ? added.every(moves) : /\/page\/\d+\/?$/.test(to.pathname);
    return turns && !lost ? [relativeTo(url.origin, to.href)] : [];
  });
  return [...new Set(parts)];
}
