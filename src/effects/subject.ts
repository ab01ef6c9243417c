import { setTimeout as sleep } from 'node:timers/promises';
import { PortproofError } from '../platform/error.js';
import type { Conditions } from './conditions.js';
import { Tree } from './files/tree.js';
import type { Change } from './records/change.js';
import { isSecretName } from './records/words.js';
import { resetByRestart, resetLive, worthKeepingAlive } from './reset.js';
import { currentLane } from './sandbox/lane.js';
import { Launcher, type Ready } from './sandbox/launcher.js';
import { dataFolder, type Lane } from './sandbox/options.js';
import { BY_NUMBER, type Sent } from './sandbox/outbound.js';
import { commandOf } from './sandbox/processes.js';
import { plantSeed } from './seed.js';
import { type Sample, samplesOf } from './stores/samples.js';
import { DUMP, type Snapshot, Stores } from './stores/stores.js';
import { type Evidence, evidenceOf, type Redact, redactor } from './verdict/evidence.js';
import { type Kind, kindOf, weigh } from './verdict/kinds.js';
import { Noise } from './verdict/noise.js';
import { type Patience, Watch } from './watch.js';

const PATIENCE: Patience = { first: 150, further: 50 };
const AT_ONCE: Patience = { first: 0, further: 0 };
/** How long a write may follow its cause and still be found. */
const LINGER_MS = 2500;
const IDLE_MS = 1100;
const MOST_EVIDENCE = 20;

/** What one act did. */
export interface Effects {
  kind: Kind;
  /** The changes beyond noise, the worst first. */
  changes: Evidence[];
  /** How many more there were. */
  omitted: number;
  /** How many changes were noise. */
  masked: number;
  sent: Sent[];
}

/** A state that a reset can go back to. */
export interface Checkpoint {
  readonly snapshot: Snapshot;
}

export interface StartOptions {
  /** Runs at every start, and then owns the subject's stdout. By default, the subject is ready when `$PORT` listens. */
  ready?: Ready;
  patience?: Patience;
}

/** The program under test, on its private copy of the seed. Only a module that `startWorker` runs can have one. */
export class Subject {
  readonly port: number;
  readonly origin: string;
  readonly stateDir: string;
  /** Hides secrets in a text, and writes the run's folders as `$STATE`, `$HOME` and `$TMPDIR`. */
  readonly mask: Redact;
  readonly #lane: Lane;
  readonly #parts: { tree: Tree; stores: Stores; launcher: Launcher; noise: Noise };
  readonly #watch: Watch;
  readonly #patience: Patience;
  readonly #resets = { live: 0, restart: 0 };
  #stateChanged = false;
  #default!: Checkpoint;
  /** The checkpoint that the subject was last put at, and what that looked like, with the writes of its start. */
  #base!: { point: Checkpoint; snapshot: Snapshot };
  #last!: Snapshot;

  private constructor(lane: Lane, launcher: Launcher, patience: Patience) {
    const { dump, database, ignore, secrets = [] } = lane.options;
    const { env } = launcher;
    const tree = new Tree(dataFolder(lane.folder));
    const around = {
      root: tree.root,
      database: database && launcher.expand(database),
      commands: () => launcher.pids().map(commandOf),
      sockets: () => launcher.sockets(),
    };
    const stores = new Stores(tree, around, dump === undefined ? undefined : () => launcher.run(dump));
    [this.#lane, this.#patience, this.#parts] = [lane, patience, { tree, stores, launcher, noise: new Noise(ignore) }];
    this.#watch = new Watch(this.#parts);
    [this.port, this.origin, this.stateDir] = [
      launcher.port,
      `http://127.0.0.1:${launcher.port}`,
      `${tree.root}/state`,
    ];
    const given = Object.entries(env).flatMap(([name, value]) =>
      isSecretName(name) || /_KEY$/.test(name) ? value : [],
    );
    const inUrls = [database, ...Object.values(env)].flatMap(
      (url) => /:\/\/[^:/]*:([^@]+)@/.exec(url ?? '')?.[1] ?? [],
    );
    const paths = { $STATE: this.stateDir, $HOME: `${tree.root}/home`, $TMPDIR: `${tree.root}/tmp` };
    this.mask = redactor([...secrets, ...[...given, ...inUrls].filter(({ length }) => length > 3)], paths);
  }

  /** Copies the seed, starts the subject and waits until it is still. That state is the first checkpoint. */
  static async start({ ready, patience = PATIENCE }: StartOptions = {}): Promise<Subject> {
    const { lane } = currentLane();
    const subject = new Subject(lane, await Launcher.open(lane, ready), patience);
    const { tree, stores, launcher, noise } = subject.#parts;
    await subject.#guarded(async () => {
      await plantSeed(tree, lane.options.state);
      const files = await tree.look();
      await launcher.start();
      await stores.attach(subject.#startTimeout);
      subject.#last = await subject.#watch.snapshot();
      await subject.checkpoint();
      // Tables that a first start fills hold data, whatever they are called.
      const first = stores.diff({ ...subject.#last, files }, subject.#last);
      noise.learnFirst(first.filter(({ store }) => /\.log$/.test(store)));
    });
    return subject;
  }

  get alive(): boolean {
    return this.#parts.launcher.alive;
  }

  get #startTimeout(): number {
    return this.#lane.options.startTimeout ?? 60_000;
  }

  /**
   * Learns what changes by itself: at a restart, when idle, and when `control` runs. That may only sign in, load the
   * front page, list tools and ping. Ends with a checkpoint.
   */
  async learnNoise(control: () => Promise<unknown>, { idleMs = IDLE_MS }: { idleMs?: number } = {}): Promise<void> {
    const { stores, launcher, noise } = this.#parts;
    const step = async (act: () => Promise<unknown>, waitMs: number): Promise<Change[]> => {
      const before = this.#last;
      await act();
      await sleep(waitMs);
      this.#last = await this.#watch.still(before, AT_ONCE);
      return stores.diff(before, this.#last);
    };
    await this.#guarded(async () => {
      const [seed, { further }] = [this.#last, this.#patience];
      if (this.#lane.options.reset !== 'live') noise.learnFirst(await step(() => this.reset({ restart: true }), 0));
      noise.learnFirst(await step(control, further));
      launcher.outbound.take();
      const busy: boolean[] = [];
      const idle = async (): Promise<void> => {
        for (let turn = 0; turn < 10; turn++) busy.push(await sleep(idleMs / 10).then(() => launcher.family().busy));
      };
      // The idle time lies between the two rounds, so that a stamp in whole seconds moves.
      noise.learnRepeated([await step(control, further), await step(idle, 0), await step(control, further)]);
      noise.learnAttempts(launcher.outbound.take());
      noise.sift(stores.diff(seed, this.#last));
      this.#watch.restless = busy.every(Boolean);
    });
    await this.checkpoint();
  }

  /** Keeps the present state. Unless `keep` says to keep the default, `reset` comes back here from now on. */
  checkpoint({ keep = false }: { keep?: boolean } = {}): Promise<Checkpoint> {
    return this.#guarded(async () => {
      const { tree } = this.#parts;
      this.#last = await this.#watch.still(this.#last, AT_ONCE);
      // A server's files are as after a power cut only if none changed while they were read.
      let files = await tree.look();
      for (let [tries, earlier] = [20, this.#last.files]; files !== earlier && tries > 0; tries--)
        [earlier, files] = [files, await tree.look()];
      const point = { snapshot: { ...this.#last, files } };
      this.#base = { point, snapshot: point.snapshot };
      if (!keep) this.#default = point;
      return point;
    });
  }

  /**
   * Goes back to a checkpoint, which costs nothing if only noise has changed. `live` prefers not to restart, for a
   * caller that can check the subject's memory itself.
   */
  async reset({
    to = this.#default,
    restart = false,
    live = false,
  }: {
    to?: Checkpoint;
    restart?: boolean;
    live?: boolean;
  } = {}): Promise<{ restarted: boolean }> {
    const { stores, noise } = this.#parts;
    const { reset: how = 'auto' } = this.#lane.options;
    const differences = (wanted: Snapshot): Change[] => noise.sift(stores.diff(wanted, this.#last)).real;
    const look = async (): Promise<void> => {
      this.#last = await this.#watch.still(this.#last, AT_ONCE);
    };
    const keptAlive = async (): Promise<boolean> => {
      const wanted = this.#base.point === to ? this.#base.snapshot : to.snapshot;
      await look();
      const changes = differences(wanted);
      if (changes.length > 0 || this.#base.point !== to) {
        const chosen = how === 'auto' ? live || worthKeepingAlive(this.#parts, changes, wanted) : how === 'live';
        if (!chosen || !(await resetLive(this.#parts, this.#last, wanted))) return false;
        await look();
        if (differences(wanted).length > 0) return false;
        this.#resets.live++;
      }
      this.#base = { point: to, snapshot: wanted };
      return this.alive;
    };
    if (!restart && this.alive && (await keptAlive().catch(() => false))) return { restarted: false };

    return this.#guarded(async () => {
      const dirty = this.#last;
      await resetByRestart(this.#parts, to.snapshot, this.#startTimeout);
      this.#resets.restart++;
      await look();
      // A server may not have flushed its last rows to the files that the checkpoint holds.
      if (this.#last.servers.size > 0 && (await stores.restoreRows(this.#last, to.snapshot))) await look();
      const stuck = differences(to.snapshot).some(({ store }) => store === DUMP) && dirty.dump === this.#last.dump;
      if (stuck)
        throw new PortproofError('portproof_reset_failed', 'what --dump prints did not go back with $STATE', {
          hint: 'Let --start run that store, with its data under $STATE.',
        });
      this.#base = { point: to, snapshot: this.#last };
      return { restarted: true };
    });
  }

  /** Snapshot, act, wait until the state is still, snapshot, classify. It does not reset. */
  trial<T>(act: () => Promise<T>, patience: Patience = this.#patience): Promise<{ result: T; effects: Effects }> {
    return this.#guarded(async () => {
      const { stores, launcher, noise } = this.#parts;
      const before = await this.#watch.still(this.#last, AT_ONCE);
      noise.sift(stores.diff(this.#last, before));
      this.#last = before;
      launcher.outbound.take();
      const result = await act();
      this.#last = await this.#watch.still(before, patience);
      if (!this.alive) throw await launcher.death();
      const { real, masked } = noise.sift(stores.diff(before, this.#last));
      const sent = launcher.outbound.take().filter((attempt) => !noise.explains(attempt));
      const weighed = weigh(real, this.#last.files);
      this.#stateChanged ||= real.length > 0;
      const changes = weighed.slice(0, MOST_EVIDENCE).map((one) => evidenceOf(one, this.mask));
      const shown = sent.map(({ type, to }) => ({ type, to: this.mask(to) }));
      const omitted = weighed.length - changes.length;
      return { result, effects: { kind: kindOf(weighed, sent.length), changes, omitted, masked, sent: shown } };
    });
  }

  /**
   * Finds the acts that looked like reads but whose write comes late, from a timer or a queue. They are made in a row
   * and waited for once, and only a change has them tried in halves. Resolves to their effects, by index.
   */
  async lateEffects(
    acts: readonly (() => Promise<unknown>)[],
    { lingerMs = LINGER_MS, prepare }: { lingerMs?: number; prepare?: () => Promise<unknown> } = {},
  ): Promise<Map<number, Effects>> {
    const found = new Map<number, Effects>();
    const search = async (start: number, end: number): Promise<void> => {
      await (prepare ?? (() => this.reset()))();
      const inARow = async (): Promise<void> => {
        for (const act of acts.slice(start, end)) await act();
        await sleep(lingerMs);
      };
      const { effects } = await this.trial(inARow, { ...this.#patience, first: 0, thorough: true });
      if (effects.kind === 'read') return;
      if (end - start === 1) return void found.set(start, effects);
      const middle = Math.ceil((start + end) / 2);
      await search(start, middle);
      await search(middle, end);
    };
    if (acts.length > 0) await search(0, acts.length);
    return found;
  }

  /** Values that the state held at the last snapshot. */
  async samples(): Promise<Sample[]> {
    const all = samplesOf(this.#last, this.#parts.stores.covers);
    return all.filter(({ value }) => typeof value !== 'string' || !this.mask(value).includes('[secret]'));
  }

  /** Runs a shell command as the subject would, and resolves to its stdout. */
  run(command: string): Promise<string> {
    return this.#guarded(() => this.#parts.launcher.run(command));
  }

  conditions(): Conditions {
    const { stores, noise } = this.#parts;
    const contained = Boolean(this.#lane.bwrap);
    return {
      sandbox: contained ? 'bubblewrap' : 'none',
      outbound: contained && !noise.explains({ type: 'request', to: BY_NUMBER }) ? 'seen' : 'not tested',
      stores: stores.describe(this.#default.snapshot).map(this.mask),
      masks: noise.list().map(this.mask),
      resets: { ...this.#resets },
      stateChanged: this.#stateChanged,
    };
  }

  /** Blames the subject's death for whatever failed with it, and keeps secrets out of errors. */
  async #guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (thrown) {
      const ours = thrown instanceof PortproofError && /^portproof_(subject|state|sandbox|usage)/.test(thrown.code);
      if (!ours && this.alive) await sleep(100);
      const error = ours || this.alive || !this.#last ? thrown : await this.#parts.launcher.death();
      if (!(error instanceof PortproofError)) throw error;
      throw new PortproofError(error.code, this.mask(error.message), { hint: error.hint });
    }
  }
}
