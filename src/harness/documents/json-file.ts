import { readFile } from 'node:fs/promises';
import { parseJson } from '../../hardwire/format/json-text.js';
import { messageOf, PortproofError } from '../../platform/error.js';

export async function readJsonFile(path: string): Promise<unknown> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new PortproofError('portproof_file_unreadable', `cannot read ${path}: ${messageOf(cause)}`, { cause });
  });
  return parseJson(bytes, path);
}
