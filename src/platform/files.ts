import { fstatSync, writeFileSync } from 'node:fs';
import { access, appendFile, constants, mkdir, mkdtemp, realpath, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, PortproofError } from './error.js';

const DESCRIPTOR = /^\/dev\/(std(out|err)$|fd\/)/;

function unwritable(path: string, cause: unknown): PortproofError {
  return new PortproofError('portproof_file_unwritable', `cannot write ${path}: ${messageOf(cause)}`, { cause });
}

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

function ignoreSignal(): void {}

/** Puts all of `content` in the file's place, or leaves the file as it was. Its mode is kept unless one is given. */
export function replaceFile(path: string, content: string | Uint8Array, mode?: number): Promise<void> {
  // Node ignores this signal, so a file past its size limit is an error. The library's exit hook would make it fatal.
  if (!process.listeners('SIGXFSZ').includes(ignoreSignal)) process.on('SIGXFSZ', ignoreSignal);
  // The library takes a short write, as on a full disk, for a whole one. So it writes nothing, and `writeFile` all.
  return writeFileAtomic(path, '', { mode, tmpfileCreated: (temporary) => writeFile(temporary, content) });
}

/** Writes atomically, creating the folder if need be. A pipe, device or open descriptor is written to, not replaced. */
export async function writeTextFile(path: string, text: string): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (DESCRIPTOR.test(path) || existing?.isFile() === false) return await appendFile(path, text);
    await mkdir(dirname(path), { recursive: true });
    await replaceFile(path, text);
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** Fails now if `writeTextFile` would fail later, a full disk aside. It leaves nothing behind. */
export async function checkWritable(path: string): Promise<void> {
  try {
    if (path === '') throw new Error('the name is empty');
    const existing = await stat(path).catch(unlessAbsent);
    if (existing?.isDirectory() || path.endsWith(sep)) throw new Error('it is a folder');
    if (DESCRIPTOR.test(path)) return;
    if (existing && !existing.isFile()) return await access(path, constants.W_OK);
    let folder = dirname(existing ? await realpath(path) : resolve(path));
    while (!(await stat(folder).catch(unlessAbsent))) folder = dirname(folder);
    // Permissions say nothing to root, or of a folder such as /proc, so this tries.
    await rmdir(await mkdtemp(join(folder, '.portproof-')));
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** Writes to stdout. Where that is a file, Node would cut the text off on a full disk without a word. */
export async function print(text: string): Promise<void> {
  try {
    const stats = fstatSync(1);
    if (stats.isFile() || (stats.isCharacterDevice() && !process.stdout.isTTY)) writeFileSync(1, text);
    else process.stdout.write(text);
  } catch (cause) {
    throw unwritable('stdout', cause);
  }
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
