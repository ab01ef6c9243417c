import { closeSync, constants, lstatSync, openSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { PortproofError } from '../../platform/error.js';
import { Bytes } from './bytes.js';
import { type Entry, type Files, isWithin, locate, nameOf, parentOf } from './entry.js';
import { Watcher } from './watcher.js';

/** Content is held in memory. */
const MAX_BYTES = 2 * 1024 ** 3;
/** A write through a memory map raises no event, so this many of the largest files are always looked at. */
const ALWAYS_LOOKED_AT = 500;

interface Seen {
  stats: Stats;
  /** The file may change again within one tick of the clock that stamps it, so its stamp proves nothing yet. */
  fresh: boolean;
  children?: Set<string>;
}

export interface LookOptions {
  /** Walk the whole tree, whatever the events say. */
  thorough?: boolean;
  /** Files to read whatever their stamps say. */
  mapped?: Iterable<string>;
  /** Folders whose files are left unread, until a look that does not skip them. */
  skip?: readonly string[];
}

const typeOf = (stats: Stats): Entry['type'] =>
  stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : stats.isSymbolicLink() ? 'link' : 'special';

/** No program can set `ctime`, so an edit that keeps the size and `mtime` still shows. */
const sameStamp = (a: Stats, b: Stats): boolean =>
  a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino && a.mode === b.mode;

const vanished = (error: unknown): boolean =>
  ['ENOENT', 'ENOTDIR', 'ELOOP', 'EINVAL', 'EISDIR'].includes(String((error as NodeJS.ErrnoException).code));

/** A folder, read again and again at the cost of what changed. Links are never followed. */
export class Tree {
  readonly root: string;
  readonly #watcher: Watcher | undefined;
  readonly #seen = new Map<string, Seen>();
  readonly #entries = new Map<string, Entry>();
  /** Paths that the next look must visit, with or without an event. */
  #pending = new Set<string>();
  #largest: string[] = [];
  #published: Files | undefined;
  #size = 0;
  #walk = true;

  constructor(root: string, { watch = true }: { watch?: boolean } = {}) {
    this.root = root;
    this.#watcher = watch ? new Watcher(root) : undefined;
  }

  /** The tree as it is now. While nothing changes, this is the same map. */
  async look({ thorough = false, mapped = [], skip = [] }: LookOptions = {}): Promise<Files> {
    const touched = await this.#watcher?.take();
    for (const path of mapped) {
      const seen = this.#seen.get(path);
      if (seen) seen.fresh = true;
      this.#pending.add(path);
    }
    const due = new Set([...this.#pending, ...(touched ?? []), ...this.#largest]);
    this.#pending = new Set();
    this.#walk ||= thorough || !touched || this.#seen.size < ALWAYS_LOOKED_AT;
    if (!this.#walk) for (const path of [...due].sort()) this.#visit(path, false, skip);
    if (this.#walk) {
      this.#visit('', true, skip);
      this.#walk = false;
      // What was expected may have gone before it was seen.
      for (const path of due) if (!this.#seen.has(path)) this.#set(path, undefined);
      const files = [...this.#entries].filter(([, { type, bytes }]) => type === 'file' && bytes.size > 0);
      files.sort(([, a], [, b]) => b.bytes.size - a.bytes.size);
      this.#largest = files.slice(0, ALWAYS_LOOKED_AT).map(([path]) => path);
    }
    this.#published ??= new Map(this.#entries);
    return this.#published;
  }

  /** Says what was just written to a path, so that the next look shares its chunks. It is still read. */
  expect(path: string, entry: Entry): void {
    this.#set(path, entry);
    const seen = this.#seen.get(path);
    if (seen) seen.fresh = true;
    this.#pending.add(path);
  }

  close(): void {
    this.#watcher?.close();
  }

  #visit(path: string, deep: boolean, skip: readonly string[]): void {
    const siblings = this.#seen.get(parentOf(path))?.children;
    // Below what is no longer a folder, the path could lead through a link.
    if (path && !siblings) {
      this.#set(path, undefined);
      return;
    }
    const now = Date.now();
    try {
      const stats = lstatSync(locate(this.root, path));
      let seen = this.#seen.get(path);
      if (seen && typeOf(seen.stats) !== typeOf(stats)) seen = void this.#forget(path);
      if (path) siblings?.add(path);
      const stale = !seen || seen.fresh || !sameStamp(seen.stats, stats);
      // An edit through one name of a hard link raises no event for the others.
      if (stale && stats.isFile() && stats.nlink > 1) this.#walk = true;
      if (stale && stats.isFile() && skip.some((folder) => isWithin(path, folder))) {
        this.#seen.set(path, { stats, fresh: true });
        return void this.#pending.add(path);
      }
      const fresh = stats.isFile() && now - stats.ctimeMs < (stats.ctimeMs % 1000 === 0 ? 2100 : 15);
      const children = stats.isDirectory() ? (seen?.children ?? new Set<string>()) : undefined;
      if (fresh) this.#pending.add(path);
      if (stale) {
        this.#seen.set(path, { stats, fresh, children });
        this.#read(path, stats);
      }
      // A folder that was made anew may have its old inode number.
      const another = !seen || seen.stats.ino !== stats.ino || seen.stats.birthtimeMs !== stats.birthtimeMs;
      if (children && (another || (stale && !deep))) this.#watcher?.add(path);
      if (children && (deep || stale)) this.#list(path, children, deep || another, skip);
    } catch (error) {
      if (!vanished(error)) throw error;
      this.#forget(path);
    }
  }

  #list(folder: string, children: Set<string>, deep: boolean, skip: readonly string[]): void {
    const names = readdirSync(locate(this.root, folder), 'buffer');
    const present = new Set(names.map((name) => (folder && `${folder}/`) + nameOf(name)));
    for (const path of children) if (!present.has(path)) this.#forget(path);
    for (const path of present) if (deep || !children.has(path)) this.#visit(path, true, skip);
  }

  #read(path: string, stats: Stats): void {
    const [type, earlier, place] = [typeOf(stats), this.#entries.get(path), locate(this.root, path)];
    let bytes = type === 'link' ? Bytes.of(readlinkSync(place, 'buffer')) : Bytes.EMPTY;
    if (type === 'file') {
      if (this.#size - (earlier?.bytes.size ?? 0) + stats.size > MAX_BYTES)
        throw new PortproofError('portproof_state_too_large', 'the state is larger than 2 GiB');
      const descriptor = openSync(place, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
      try {
        bytes = Bytes.read(descriptor, earlier?.bytes);
      } finally {
        closeSync(descriptor);
      }
    }
    const [mode, mtimeMs, { uid, gid }] = [stats.mode & 0o7777, Math.round(stats.mtimeMs), stats];
    const same = earlier?.type === type && earlier.mode === mode && earlier.uid === uid && earlier.gid === gid;
    if (path && !(same && earlier.bytes.equals(bytes) && (type !== 'file' || earlier.mtimeMs === mtimeMs)))
      this.#set(path, { type, mode, uid, gid, mtimeMs, bytes });
  }

  #forget(path: string): void {
    for (const child of this.#seen.get(path)?.children ?? []) this.#forget(child);
    this.#watcher?.remove(path);
    this.#seen.delete(path);
    this.#seen.get(parentOf(path))?.children?.delete(path);
    this.#set(path, undefined);
  }

  #set(path: string, entry: Entry | undefined): void {
    const earlier = this.#entries.get(path);
    if (earlier === entry) return;
    this.#size += (entry?.bytes.size ?? 0) - (earlier?.bytes.size ?? 0);
    if (entry) this.#entries.set(path, entry);
    else this.#entries.delete(path);
    this.#published = undefined;
  }
}
