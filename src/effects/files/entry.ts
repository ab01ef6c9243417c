import { isUtf8 } from 'node:buffer';
import type { Bytes } from './bytes.js';

export interface Entry {
  /** Sockets and pipes hold nothing, and are `special`. */
  type: 'file' | 'folder' | 'link' | 'special';
  mode: number;
  uid: number;
  gid: number;
  mtimeMs: number;
  /** A file's content, or a link's target. */
  bytes: Bytes;
}

/** Everything under a folder, by relative path. */
export type Files = ReadonlyMap<string, Entry>;

const ESCAPE = 0xdc00;

/** A name that is not UTF-8 keeps its high bytes as lone surrogates. */
export function nameOf(raw: Buffer): string {
  if (isUtf8(raw)) return raw.toString();
  return String.fromCharCode(...[...raw].map((byte) => (byte < 0x80 ? byte : ESCAPE + byte)));
}

export function locate(root: string, path: string): string | Buffer {
  const whole = path ? `${root}/${path}` : root;
  if (!/\p{Cs}/u.test(path)) return whole;
  return Buffer.concat(
    [...whole].map((sign) => (/\p{Cs}/u.test(sign) ? Buffer.of(sign.charCodeAt(0) - ESCAPE) : Buffer.from(sign))),
  );
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/');
}

/** The paths whose entries are not the very same. */
export function touchedPaths(before: Files, after: Files): string[] {
  const paths: string[] = [];
  if (before === after) return paths;
  for (const [path, entry] of before) if (after.get(path) !== entry) paths.push(path);
  for (const path of after.keys()) if (!before.has(path)) paths.push(path);
  return paths.sort();
}
