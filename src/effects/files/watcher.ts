import { type FSWatcher, readFileSync, watch } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { locate, nameOf } from './entry.js';

/** Says which paths were touched, so that a large tree need not be walked. Only inotify is prompt enough to rely on. */
export class Watcher {
  readonly #root: string;
  readonly #watches = new Map<string, FSWatcher>();
  #touched = new Set<string>();
  #events = 0;
  /** The kernel drops events past this many, and Node does not say so. Zero when there is nothing to rely on. */
  #capacity = 0;

  constructor(root: string) {
    this.#root = root;
    try {
      this.#capacity = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8')) / 2;
    } catch {
      // Another system: every look walks the tree.
    }
  }

  add(folder: string): void {
    this.remove(folder);
    if (this.#capacity === 0) return;
    try {
      const watcher = watch(locate(this.#root, folder), { encoding: 'buffer', persistent: false }, (_, name) => {
        this.#events++;
        this.#touched.add(name ? (folder && `${folder}/`) + nameOf(name) : folder);
      });
      this.#watches.set(
        folder,
        watcher.on('error', () => this.close()),
      );
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') this.close();
    }
  }

  remove(folder: string): void {
    this.#watches.get(folder)?.close();
    this.#watches.delete(folder);
  }

  /** The paths touched since the last call, or nothing if some may have been missed. */
  async take(): Promise<Set<string> | undefined> {
    // Two turns of the event loop hold one whole poll, which drains the kernel's queue.
    await setImmediate();
    await setImmediate();
    const touched = this.#events < this.#capacity ? this.#touched : undefined;
    [this.#touched, this.#events] = [new Set(), 0];
    return touched;
  }

  close(): void {
    this.#capacity = 0;
    for (const folder of this.#watches.keys()) this.remove(folder);
  }
}
