import { setTimeout as sleep } from 'node:timers/promises';
import type { Tree } from './files/tree.js';
import type { Launcher } from './sandbox/launcher.js';
import { mappedFilesOf } from './sandbox/processes.js';
import type { Snapshot, Stores } from './stores/stores.js';
import type { Noise } from './verdict/noise.js';

export interface Parts {
  tree: Tree;
  stores: Stores;
  launcher: Launcher;
  noise: Noise;
}

/** How long to wait for the state to be still, in milliseconds. */
export interface Patience {
  /** For a first change. No change is the weakest evidence, so this is the longer wait. */
  first: number;
  /** For a further one. */
  further: number;
  /** Ends with a look at every file, which trusts no event. */
  thorough?: boolean;
}

const [POLL_MS, LONGEST_MS] = [20, 15_000];
/** A subject that is working may yet write. One that never rests is waited for no longer than this. */
const BUSY_MS = 3000;

/** Takes snapshots of a running subject, once it has stopped changing. */
export class Watch {
  /** Whether the subject works even when idle, so that its being busy says nothing. */
  restless = false;
  last: Snapshot = { files: new Map(), servers: new Map() };
  readonly #parts: Parts;
  #mapped: string[] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The state now. */
  snapshot(thorough: boolean = false, pids: string[] = this.#parts.launcher.family().pids): Promise<Snapshot> {
    const prefix = `${this.#parts.tree.root}/`;
    const earlier = this.#mapped;
    const maps = pids.flatMap(mappedFilesOf).filter((path) => path.startsWith(prefix) && !path.endsWith('-shm'));
    this.#mapped = maps.map((path) => path.slice(prefix.length));
    return this.#parts.stores.snapshot({ thorough, mapped: [...earlier, ...this.#mapped] });
  }

  /** Waits until nothing but noise has changed for a while, and the subject is at rest. */
  async still({ first, further, thorough }: Patience = { first: 0, further: 0 }): Promise<Snapshot> {
    const { stores, launcher, noise } = this.#parts;
    const began = performance.now();
    for (let due = began + first; ; await sleep(Math.max(1, Math.min(POLL_MS, due - performance.now())))) {
      const [now, earlier] = [performance.now(), this.last];
      const family = now >= due ? launcher.family() : undefined;
      const overdue = now - began > first + LONGEST_MS;
      const closing = overdue || (family && !(family.busy && !this.restless && now - began < BUSY_MS));
      if (!closing && further === 0) continue;
      // A dump costs a process, so it is taken only at the close.
      this.last = await (closing ? this.snapshot(thorough, family?.pids) : stores.snapshot({ dump: earlier.dump }));
      const changes = further === 0 ? [] : stores.diff({ ...earlier, dump: this.last.dump }, this.last);
      const moved = noise.sift(changes).real.length > 0;
      if (closing && (overdue || !moved)) return this.last;
      if (moved) due = performance.now() + further;
    }
  }
}
