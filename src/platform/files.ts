import { appendFile, mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, PortproofError } from './error.js';

const DESCRIPTOR = /^\/dev\/(std(out|err)$|fd\/)/;

/** Writes atomically, creating the folder if need be. A pipe, device or open descriptor is written to, not replaced. */
export async function writeTextFile(path: string, text: string): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (DESCRIPTOR.test(path) || existing?.isFile() === false) return await appendFile(path, text);
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, text);
  } catch (cause) {
    throw new PortproofError('portproof_file_unwritable', `cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
