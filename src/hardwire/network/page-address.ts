import { normalizeOrigin } from '../format/address.js';
import { HardwireError } from '../format/error.js';

export interface PageAddress {
  origin: string;
  url: string;
}

/** Reads an origin, which stands for its root, or the URL of a page. `page` is a path or URL on that origin. */
export function pageAddress(target: string, page = ''): PageAddress {
  const origin = normalizeOrigin(/^[^/]*\/\/[^/?#]*/.exec(target)?.[0] ?? target);
  const url = URL.parse(page, target);
  if (url?.origin !== origin || url.username || url.password) {
    throw new HardwireError('hardwire_origin_invalid', 'url', `must be an address on ${origin}, without credentials`);
  }
  return { origin, url: url.href };
}
