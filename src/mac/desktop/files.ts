import { createReadStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../../platform/error.js';
import { replaceFile } from '../../platform/files.js';
import { invalid } from '../contract/error.js';

/** These would mean the daemon's open files, not the caller's. */
const DESCRIPTORS = /^\/(dev\/(std(in|out|err)$|fd\/)|proc\/self\/)/;
const OPENING_BYTES = 400;

export interface Saving {
  mode?: number;
  /** A file that is there already is replaced only if it is empty, or of this kind, as its first bytes show. */
  kind?: { name: string; opening: RegExp };
}

/** Writes atomically, creating the folder if need be. */
export async function saveFile(path: string, content: string | Buffer, { mode, kind }: Saving = {}): Promise<void> {
  try {
    // The new file is renamed into place, which would replace a pipe or a device.
    const existing = await stat(path).catch(() => undefined);
    if (DESCRIPTORS.test(path) || existing?.isFile() === false) throw new Error('it is not a regular file');
    if (kind && existing?.size) {
      const opening = await buffer(createReadStream(path, { end: OPENING_BYTES }));
      if (!kind.opening.test(opening.toString('latin1'))) throw new Error(`it exists, and is not ${kind.name}`);
    }
    await mkdir(dirname(path), { recursive: true });
    await replaceFile(path, content, mode);
  } catch (cause) {
    throw invalid(`Cannot write ${path}: ${messageOf(cause)}`, { path });
  }
}
