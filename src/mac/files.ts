import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { invalid, messageOf } from './error.js';

/** Writes atomically, creating the folder if need be. */
export async function saveFile(path: string, content: string | Buffer, mode?: number): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, content, { mode, fsync: false });
  } catch (cause) {
    throw invalid(`Cannot write ${path}: ${messageOf(cause)}`, { path });
  }
}
