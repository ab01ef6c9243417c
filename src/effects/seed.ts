import { statSync } from 'node:fs';
import { messageOf, PortproofError } from '../platform/error.js';
import { Bytes } from './files/bytes.js';
import type { Entry } from './files/entry.js';
import { restore } from './files/restore.js';
import { Tree } from './files/tree.js';
import { STATE } from './stores/file-stores.js';

/** Copies the seed into a run's tree, beside empty scratch folders. */
export async function plantSeed(tree: Tree, seed: string | undefined): Promise<void> {
  const present = await tree.look();
  const wanted = new Map(present);
  const folder = (
    mode: number,
    { uid, gid, mtimeMs }: Pick<Entry, 'uid' | 'gid' | 'mtimeMs'> = statSync(tree.root),
  ): Entry => ({ type: 'folder', mode, uid, gid, mtimeMs, bytes: Bytes.EMPTY });
  // The subject may become another user, and still needs its scratch. The run's own folder keeps everyone else out.
  wanted.set('home', folder(0o777)).set('tmp', folder(0o1777)).set(STATE, folder(0o755));
  if (seed !== undefined) {
    try {
      const stats = statSync(seed);
      wanted.set(STATE, folder((stats.mode & 0o7777) | 0o700, stats));
      for (const [path, entry] of await new Tree(seed, { watch: false }).look()) wanted.set(`${STATE}/${path}`, entry);
    } catch (cause) {
      if (cause instanceof PortproofError) throw cause;
      throw new PortproofError('portproof_state_unreadable', `cannot read --state: ${messageOf(cause)}`, { cause });
    }
  }
  restore(tree, present, wanted);
}
