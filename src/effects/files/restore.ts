import {
  chmodSync,
  closeSync,
  constants,
  ftruncateSync,
  lchownSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  rmSync,
  symlinkSync,
  writeSync,
} from 'node:fs';
import { Bytes, CHUNK } from './bytes.js';
import { type Entry, type Files, locate, parentOf, touchedPaths } from './entry.js';
import type { Tree } from './tree.js';

/** Writes the chunks that differ, in place, so that a program that has the file open sees them. */
function writeFile(place: string | Buffer, present: Bytes | undefined, wanted: Bytes): void {
  const stats = present && lstatSync(place, { throwIfNoEntry: false });
  // Writing to a hard link would change its other names too.
  const inPlace = stats?.isFile() && stats.nlink === 1 && (stats.mode & 0o200) !== 0;
  if (stats && !inPlace) rmSync(place);
  const descriptor = openSync(place, constants.O_WRONLY | constants.O_CREAT | constants.O_NOFOLLOW, 0o600);
  try {
    const known = (inPlace && present) || Bytes.EMPTY;
    for (const [index, chunk] of wanted.chunks.entries())
      for (let done = wanted.sameChunk(known, index) ? chunk.length : 0; done < chunk.length; )
        done += writeSync(descriptor, chunk, done, chunk.length - done, index * CHUNK + done);
    ftruncateSync(descriptor, wanted.size);
  } finally {
    closeSync(descriptor);
  }
}

function setAttributes(place: string | Buffer, { type, mode, uid, gid, mtimeMs }: Entry): void {
  try {
    lchownSync(place, uid, gid);
  } catch {
    // Only root gives files away. Anyone else's copy is their own.
  }
  if (type !== 'link') chmodSync(place, mode);
  // Some apps read a file's time as its revision.
  lutimesSync(place, mtimeMs / 1000, mtimeMs / 1000);
}

/** Turns a tree that holds `present` into `wanted`, touching only what differs and is not to be left alone. */
export function restore(tree: Tree, present: Files, wanted: Files, leave?: (path: string) => boolean): void {
  const paths = touchedPaths(present, wanted).filter((path) => !leave?.(path));
  const folders = new Set([...paths.map(parentOf), ...paths]);
  for (const path of folders) {
    const { type, mode = 0 } = present.get(path) ?? {};
    if (type === 'folder' && (mode & 0o700) !== 0o700) chmodSync(locate(tree.root, path), 0o700);
  }
  for (const path of paths.toReversed()) {
    const type = present.get(path)?.type;
    if (type && (type !== wanted.get(path)?.type || type === 'link'))
      rmSync(locate(tree.root, path), { recursive: true, force: true });
  }
  for (const path of paths) {
    const [now, entry, place] = [present.get(path), wanted.get(path), locate(tree.root, path)];
    if (!entry || entry.type === 'special') continue;
    if (entry.type === 'file') writeFile(place, now?.type === 'file' ? now.bytes : undefined, entry.bytes);
    else if (entry.type === 'link') symlinkSync(entry.bytes.slice(), place);
    else if (now?.type !== 'folder') mkdirSync(place);
    if (entry.type !== 'folder') setAttributes(place, entry);
    tree.expect(path, entry);
  }
  for (const path of [...folders].sort().reverse()) {
    const entry = wanted.get(path);
    if (entry?.type === 'folder' && !leave?.(path)) setAttributes(locate(tree.root, path), entry);
  }
}
