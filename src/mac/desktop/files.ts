import { mkdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf } from '../../platform/error.js';
import { replaceFile } from '../../platform/files.js';
import { invalid } from '../contract/error.js';

/** These would mean the daemon's open files, not the caller's. */
const DESCRIPTORS = /^\/(dev\/(std(in|out|err)$|fd\/)|proc\/self\/)/;

/** Writes atomically, creating the folder if need be. */
export async function saveFile(path: string, content: string | Buffer, mode?: number): Promise<void> {
  try {
    // The new file is renamed into place, which would replace a pipe or a device.
    const existing = await stat(path).catch(() => undefined);
    if (DESCRIPTORS.test(path) || existing?.isFile() === false) throw new Error('it is not a regular file');
    await mkdir(dirname(path), { recursive: true });
    await replaceFile(path, content, mode);
  } catch (cause) {
    throw invalid(`Cannot write ${path}: ${messageOf(cause)}`, { path });
  }
}
