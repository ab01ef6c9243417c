import { HardwireError } from '../format/error.js';
import type { Network } from '../network/guard.js';
import { checkTimeout } from '../network/timeout.js';
import { SiteClient } from './client.js';
import { readCookieFile } from './cookie-file.js';

const DEFAULT_TIMEOUT_MS = 30_000;

export interface SiteOptions {
  /** Where requests go, in place of the panel's origin. Unlike that, it may be a private address. */
  origin?: string;
  /** The text of a Netscape cookie file. */
  cookies?: string;
  /** For each request: 1 to 120,000. Default: 30,000. */
  timeoutMs?: number;
  /** Default: the system's resolver and TCP. */
  network?: Network;
}

function namedOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new HardwireError(
    'hardwire_origin_invalid',
    'origin',
    'must be http:// or https:// and a host, without credentials or path',
  );
}

/** A client for the origin that the user named, or else for `declared`, if that is public. */
export function openSite(
  declared: string,
  { origin, cookies = '', timeoutMs = DEFAULT_TIMEOUT_MS, network }: SiteOptions,
): SiteClient {
  checkTimeout(timeoutMs);
  const used = origin === undefined ? declared : namedOrigin(origin);
  return new SiteClient(used, readCookieFile(cookies, used), timeoutMs, {
    allowPrivate: origin !== undefined,
    network,
  });
}
