import { Cookie, CookieJar } from 'tough-cookie';
import { HardwireError } from '../format/error.js';

const HTTP_ONLY = '#HttpOnly_';
const FLAG = /^(true|false)$/i;

/** Errors give the line's number alone, since the line holds a secret. */
function readLine(line: string, number: number): Cookie {
  const httpOnly = line.startsWith(HTTP_ONLY);
  const fields = line.slice(httpOnly ? HTTP_ONLY.length : 0);
  // Pasting through a terminal or an editor turns tabs into spaces.
  const separator = fields.includes('\t') ? / *\t */ : / +/;
  const [domain = '', subdomains = '', path = '', secure = '', expiry = '', key = '', ...value] =
    fields.split(separator);
  const overfull = fields.includes('\t') && value.length > 1;
  if (!domain || !FLAG.test(subdomains) || !FLAG.test(secure) || !/^(-?[\d.]+)?$/.test(expiry) || !key || overfull) {
    const detail =
      'is not a line of a Netscape cookie file: domain, TRUE or FALSE, path, TRUE or FALSE, expiry, name and value, with tabs between';
    throw new HardwireError('hardwire_cookies_invalid', `line ${number}`, detail);
  }
  return new Cookie({
    key,
    value: value.join(' '),
    // Python writes `localhost.local`, and some exporters add the port.
    domain: domain.toLowerCase().replace(/^\.|(?<=^localhost)\.local$|(?<=^[^:]*):\d+$|^\[|\]$/g, ''),
    hostOnly: subdomains.toUpperCase() === 'FALSE',
    path: path || '/',
    secure: secure.toUpperCase() === 'TRUE',
    httpOnly,
    expires: Number(expiry) > 0 ? new Date(Math.min(Number(expiry) * 1000, 8.64e15)) : 'Infinity',
  });
}

/**
 * A jar with those cookies of a Netscape cookie file that belong to the origin's host. The rest are not kept.
 *
 * @throws `hardwire_cookies_invalid` at the first line that cannot be read.
 */
export function readCookieFile(text: string, origin: string): CookieJar {
  const jar = new CookieJar(undefined, { prefixSecurity: 'unsafe-disabled' });
  const host = new URL(origin).hostname.replace(/^\[|\]$/g, '');
  for (const [index, raw] of text.split(/\r\n?|\n/).entries()) {
    const line = raw.trim();
    if (!line || (line.startsWith('#') && !line.startsWith(HTTP_ONLY))) continue;
    const cookie = readLine(line, index + 1);
    const belongs = cookie.domain === host || (!cookie.hostOnly && host.endsWith(`.${cookie.domain}`));
    // Without a domain of its own, a cookie is the host's alone.
    if (cookie.domain === host && (cookie.hostOnly || !/\.\D/.test(host)))
      Object.assign(cookie, { domain: null, hostOnly: null });
    if (belongs) jar.setCookieSync(cookie, origin, { ignoreError: true });
  }
  return jar;
}
