import { PortproofError } from '../platform/error.js';
import type { Change } from './records/change.js';
import { resetByRestart, resetLive, worthKeepingAlive } from './reset.js';
import type { SubjectOptions } from './sandbox/options.js';
import { DUMP, type Snapshot } from './stores/stores.js';
import type { Parts, Watch } from './watch.js';

/** A state that a reset can go back to. */
export interface Checkpoint {
  readonly snapshot: Snapshot;
}

export interface ResetOptions {
  to?: Checkpoint;
  /** Restarts even if no store has changed. */
  restart?: boolean;
  /** Prefers not to restart, for a caller that can check the subject's memory itself. */
  live?: boolean;
}

/** Keeps states of a subject, and takes it back to them. */
export class Checkpoints {
  readonly resets = { live: 0, restart: 0 };
  readonly #parts: Parts;
  readonly #watch: Watch;
  readonly #options: SubjectOptions;
  /** The checkpoint that the subject was last put at, and what that looked like, with the writes of its start. */
  #base: { point: Checkpoint; snapshot: Snapshot } | undefined;

  constructor(parts: Parts, watch: Watch, options: SubjectOptions) {
    [this.#parts, this.#watch, this.#options] = [parts, watch, options];
  }

  async keep(): Promise<Checkpoint> {
    const snapshot = await this.#watch.still();
    // A server's files are as after a power cut only if none changed while they were read.
    let files = await this.#parts.tree.look();
    for (let [tries, earlier] = [20, snapshot.files]; files !== earlier && tries > 0; tries--)
      [earlier, files] = [files, await this.#parts.tree.look()];
    const point = { snapshot: { ...snapshot, files } };
    this.#base = { point, snapshot: point.snapshot };
    return point;
  }

  /** Resolves to whether that took a restart. */
  async goBack(to: Checkpoint, { restart, live = false }: ResetOptions): Promise<boolean> {
    const { stores, launcher } = this.#parts;
    if (!restart && launcher.alive && (await this.#keptAlive(to, live).catch(() => false))) return false;
    const dirty = this.#watch.last;
    await resetByRestart(this.#parts, to.snapshot);
    this.resets.restart++;
    let now = await this.#watch.still();
    // A server may not have flushed its last rows to the files that the checkpoint holds.
    if (now.servers.size > 0 && (await stores.restoreRows(now, to.snapshot))) now = await this.#watch.still();
    if (dirty.dump === now.dump && this.#differences(to.snapshot, now).some(({ store }) => store === DUMP))
      throw new PortproofError('portproof_reset_failed', 'what --dump prints did not go back with $STATE', {
        hint: 'Let --start run that store, with its data under $STATE.',
      });
    this.#base = { point: to, snapshot: now };
    return true;
  }

  #differences(wanted: Snapshot, now: Snapshot): Change[] {
    return this.#parts.noise.sift(this.#parts.stores.diff(wanted, now)).real;
  }

  async #keptAlive(to: Checkpoint, live: boolean): Promise<boolean> {
    const { reset: how = 'auto' } = this.#options;
    const wanted = this.#base?.point === to ? this.#base.snapshot : to.snapshot;
    const present = await this.#watch.still();
    const changes = this.#differences(wanted, present);
    if (changes.length > 0 || this.#base?.point !== to) {
      const chosen = how === 'auto' ? live || worthKeepingAlive(this.#parts, changes, wanted) : how === 'live';
      if (!chosen || !(await resetLive(this.#parts, present, wanted))) return false;
      if (this.#differences(wanted, await this.#watch.still()).length > 0) return false;
      this.resets.live++;
    }
    this.#base = { point: to, snapshot: wanted };
    return this.#parts.launcher.alive;
  }
}
