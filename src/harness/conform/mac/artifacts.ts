import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { parseJson } from '../../../platform/json-text.js';

function unlessMalformed<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function describePng(bytes: Buffer): unknown {
  const { width, height, data } = PNG.sync.read(bytes);
  return { width, height, pixels: createHash('sha256').update(data).digest('hex') };
}

/** What a scenario can say about a file, or null if there is none. */
export function describeFile(path: string): Record<string, unknown> | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return null;
  const mode = (stats.mode & 0o777).toString(8);
  if (!stats.isFile()) return { mode };
  const bytes = readFileSync(path);
  const png = unlessMalformed(() => describePng(bytes));
  const text = png ? undefined : bytes.toString();
  return { mode, size: stats.size, png, text, json: unlessMalformed(() => parseJson(text ?? '', path)) };
}

/** The first file below the folders that holds `secret`, as it is or in base64, as a clipboard would get it. */
export function fileHolding(secret: string, folders: string[]): string | undefined {
  const forms = [secret, Buffer.from(secret).toString('base64')];
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => existsSync(path) && statSync(path).isFile())
    .find((path) => forms.some((form) => readFileSync(path).includes(form)));
}
