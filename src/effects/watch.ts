import { setTimeout as sleep } from 'node:timers/promises';
import type { Tree } from './files/tree.js';
import type { Launcher } from './sandbox/launcher.js';
import { mappedFilesOf } from './sandbox/processes.js';
import type { Snapshot, Stores } from './stores/stores.js';
import type { Noise } from './verdict/noise.js';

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
  readonly #parts: { tree: Tree; stores: Stores; launcher: Launcher; noise: Noise };
  #mapped: string[] = [];

  constructor(parts: { tree: Tree; stores: Stores; launcher: Launcher; noise: Noise }) {
    this.#parts = parts;
  }

  /** The state now. `thorough` trusts no event, and looks at every file. */
  snapshot({ thorough = false, dump }: { thorough?: boolean; dump?: string } = {}): Promise<Snapshot> {
    const { tree, stores, launcher } = this.#parts;
    const prefix = `${tree.root}/`;
    const maps = launcher.family().pids.flatMap(mappedFilesOf);
    const earlier = this.#mapped;
    this.#mapped = maps.flatMap((path) =>
      path.startsWith(prefix) && !path.endsWith('-shm') ? path.slice(prefix.length) : [],
    );
    return stores.snapshot({ thorough, dump, mapped: [...earlier, ...this.#mapped] });
  }

  /** Waits until nothing but noise has changed for a while, and the subject is at rest. */
  async still(since: Snapshot, { first, further, thorough }: Patience): Promise<Snapshot> {
    const { stores, launcher, noise } = this.#parts;
    const began = performance.now();
    let [last, due, dumped] = [since, began + first, false];
    for (;;) {
      const now = performance.now();
      const busy = !this.restless && now - began < BUSY_MS && launcher.family().busy;
      const closing = (now >= due && !busy) || now - began > LONGEST_MS;
      const next = closing ? await this.snapshot({ thorough }) : await stores.snapshot({ dump: last.dump });
      const moved = noise.sift(stores.diff(last, next)).real.length > 0;
      // A dump is slow, so its first change may come with the closing snapshot, when the subject is long since still.
      const settled = !moved || (next.dump !== last.dump && !dumped) || further === 0;
      if (closing && (settled || now - began > LONGEST_MS)) return next;
      if (moved) due = performance.now() + further;
      [last, dumped] = [next, dumped || closing];
      await sleep(Math.max(2, Math.min(POLL_MS, due - performance.now())));
    }
  }
}
