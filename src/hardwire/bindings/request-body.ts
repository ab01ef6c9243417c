import { createHash } from 'node:crypto';
import iconv from 'iconv-lite';
import { HardwireError } from '../format/error.js';

export const UTF_8 = 'UTF-8';
export const URL_ENCODED = 'application/x-www-form-urlencoded';
export const MULTIPART = 'multipart/form-data';
export const PLAIN_TEXT = 'text/plain';

/** One name and value of a request. */
export interface RequestEntry {
  name: string;
  value: string;
  /** Marks a file input: with no file chosen, or with one whose name is the value. */
  file?: true | { type: string; bytes: Buffer };
}

interface Body {
  headers: Record<string, string>;
  body: string | Uint8Array<ArrayBuffer>;
}

export const canEncode = (charset: string): boolean => iconv.encodingExists(charset);

/** A browser sends a character that the encoding lacks as an HTML reference. */
function toBytes(text: string, charset: string): Buffer {
  if (charset === UTF_8) return Buffer.from(text);
  if (!canEncode(charset)) {
    throw new HardwireError('hardwire_params_invalid', 'request.charset', `cannot encode text as ${charset}`);
  }
  const fits = (character: string): boolean =>
    iconv.decode(iconv.encode(character, charset), charset) === character &&
    (character !== '\uFFFD' || charset === 'gb18030');
  const wellFormed = Buffer.from(text).toString();
  return iconv.encode(
    wellFormed.replace(/\P{ASCII}/gu, (one) => (fits(one) ? one : `&#${one.codePointAt(0)};`)),
    charset,
  );
}

export function percentEncode(text: string, charset: string): string {
  return toBytes(text, charset)
    .toString('latin1')
    .replace(/[^\w*.-]/g, (byte) =>
      byte === ' ' ? '+' : `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    );
}

export function encodeQuery(entries: RequestEntry[], charset: string): string {
  return entries.map(({ name, value }) => `${percentEncode(name, charset)}=${percentEncode(value, charset)}`).join('&');
}

const quoted = (text: string): string => `"${text.replace(/[\r\n"]/g, encodeURIComponent)}"`;

function multipartPieces(entries: RequestEntry[], boundary: string): (string | Buffer)[] {
  const sections = entries.flatMap(({ name, value, file }) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
    if (!file) return [`${head}\r\n\r\n${value}\r\n`];
    const { type, bytes } = file === true ? { type: 'application/octet-stream', bytes: '' } : file;
    return [`${head}; filename=${quoted(value)}\r\nContent-Type: ${type}\r\n\r\n`, bytes, '\r\n'];
  });
  return [...sections, `--${boundary}--\r\n`];
}

export function encodeBody(entries: RequestEntry[], encoding: string, charset: string): Body {
  const bodyOf = (type: string, pieces: (string | Buffer)[]): Body => ({
    headers: { 'content-type': type },
    body:
      charset === UTF_8 && pieces.every((piece) => typeof piece === 'string')
        ? pieces.join('')
        : new Uint8Array(Buffer.concat(pieces.map((one) => (typeof one === 'string' ? toBytes(one, charset) : one)))),
  });
  if (encoding === PLAIN_TEXT)
    return bodyOf(
      encoding,
      entries.map(({ name, value }) => `${name}=${value}\r\n`),
    );
  if (encoding !== MULTIPART) return { headers: { 'content-type': encoding }, body: encodeQuery(entries, charset) };
  // A digest of the content cannot occur in it, and keeps the builder deterministic.
  const boundary = `----hardwire${createHash('sha256').update(JSON.stringify(entries)).digest('hex').slice(0, 32)}`;
  return bodyOf(`${MULTIPART}; boundary=${boundary}`, multipartPieces(entries, boundary));
}
