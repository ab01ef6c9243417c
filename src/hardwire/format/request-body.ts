import { createHash } from 'node:crypto';

export const URL_ENCODED = 'application/x-www-form-urlencoded';
export const MULTIPART = 'multipart/form-data';
export const PLAIN_TEXT = 'text/plain';

/** One name and value of a request. */
export interface RequestEntry {
  name: string;
  value: string;
  /** Marks a file input with no file chosen. */
  file?: true;
}

interface Body {
  headers: Record<string, string>;
  body: string;
}

export function encodeQuery(entries: RequestEntry[]): string {
  return new URLSearchParams(entries.map(({ name, value }) => [name, value])).toString();
}

function encodeMultipart(entries: RequestEntry[]): Body {
  // A digest of the content cannot occur in it, and keeps the builder deterministic.
  const boundary = `----hardwire${createHash('sha256').update(JSON.stringify(entries)).digest('hex').slice(0, 32)}`;
  const sections = entries.map(({ name, value, file }) => {
    const disposition = `Content-Disposition: form-data; name="${name.replace(/[\r\n"]/g, encodeURIComponent)}"`;
    const upload = file ? '; filename=""\r\nContent-Type: application/octet-stream' : '';
    return `--${boundary}\r\n${disposition}${upload}\r\n\r\n${value}\r\n`;
  });
  return {
    headers: { 'content-type': `${MULTIPART}; boundary=${boundary}` },
    body: `${sections.join('')}--${boundary}--\r\n`,
  };
}

export function encodeBody(entries: RequestEntry[], encoding: string): Body {
  if (encoding === MULTIPART) return encodeMultipart(entries);
  const body =
    encoding === PLAIN_TEXT ? entries.map(({ name, value }) => `${name}=${value}\r\n`).join('') : encodeQuery(entries);
  return { headers: { 'content-type': encoding }, body };
}
