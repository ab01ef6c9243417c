import { execFile } from 'node:child_process';
import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { touchedPaths } from './files/entry.js';
import { restore } from './files/restore.js';
import type { Change } from './records/change.js';
import { openFilesOf } from './sandbox/processes.js';
import { mainFile, pagesAt, STATE } from './stores/file-stores.js';
import type { Pages } from './stores/sqlite/pages.js';
import { DUMP, type Snapshot } from './stores/stores.js';
import type { Parts } from './watch.js';

/** A subject that starts faster than this is simply restarted, which resets its memory too. */
const SLOW_START_MS = 1000;

/** Programs seldom keep a database's rows in memory, as they do a file that they have parsed. */
export function worthKeepingAlive({ launcher }: Parts, changes: readonly Change[], { files }: Snapshot): boolean {
  const isRow = ({ store }: Change): boolean =>
    /^(postgres|mariadb)\//.test(store) || pagesAt(files, `${STATE}/${store}`) !== undefined;
  return launcher.startMs > SLOW_START_MS && changes.every(isRow);
}

/** SQLite's own shell takes the locks, and tells the connections that are open to drop their caches. */
async function restoreOpenDatabase(file: string, pages: Pages): Promise<void> {
  const image = join(tmpdir(), 'image.db');
  const descriptor = openSync(image, 'w');
  try {
    for (let number = 1; number <= pages.count; number++)
      writeSync(descriptor, pages.find(number) ?? Buffer.alloc(pages.size));
    const commands = ['.timeout 5000', 'pragma synchronous = off', '.restore image.db'];
    await promisify(execFile)('sqlite3', ['-batch', '-bail', file, ...commands], { cwd: tmpdir() });
  } finally {
    closeSync(descriptor);
    for (const suffix of ['', '-wal', '-shm']) rmSync(image + suffix, { force: true });
  }
}

/** Puts the stores back under the running subject. Resolves to false where that cannot be done. */
export async function resetLive(
  { tree, stores, launcher }: Parts,
  present: Snapshot,
  wanted: Snapshot,
): Promise<boolean> {
  if (stores.diff(wanted, present).some(({ store }) => store === DUMP)) return false;
  const main = (path: string): string => mainFile(path, present.files, wanted.files);
  const touched = new Set(
    touchedPaths(present.files, wanted.files)
      .filter((path) => !stores.covers(path))
      .map(main),
  );
  const held = new Set(launcher.pids().flatMap(openFilesOf));
  const isHeld = (path: string): boolean => held.has(join(tree.root, path)) || process.platform !== 'linux';
  // A file that the subject has open cannot be taken from it.
  if ([...touched].some((path) => isHeld(path) && !wanted.files.has(path))) return false;
  try {
    const open = new Set([...touched].filter((path) => isHeld(path) && pagesAt(present.files, path)));
    for (const path of open) await restoreOpenDatabase(join(tree.root, path), pagesAt(wanted.files, path) as Pages);
    const special = (path: string): boolean => present.files.get(path)?.type === 'special';
    restore(tree, present.files, wanted.files, (path) => stores.covers(path) || open.has(main(path)) || special(path));
  } catch {
    return false;
  }
  return stores.restoreRows(present, wanted);
}

/** Stops the subject, puts back every byte, and starts it again. */
export async function resetByRestart({ tree, stores, launcher }: Parts, wanted: Snapshot): Promise<void> {
  await stores.detach();
  await launcher.stop();
  restore(tree, await tree.look(), wanted.files);
  await launcher.start();
  await stores.attach();
}
