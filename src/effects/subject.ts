import { setTimeout as sleep } from 'node:timers/promises';
import { PortproofError } from '../platform/error.js';
import { type Checkpoint, Checkpoints, type ResetOptions } from './checkpoints.js';
import type { Conditions } from './conditions.js';
import { touchedPaths } from './files/entry.js';
import { Tree } from './files/tree.js';
import { findLateEffects, type LateOptions } from './late.js';
import type { Change } from './records/change.js';
import { isSecretName } from './records/words.js';
import { currentLane } from './sandbox/lane.js';
import { Launcher, type Ready } from './sandbox/launcher.js';
import { dataFolder, type Lane } from './sandbox/options.js';
import { BY_NUMBER } from './sandbox/outbound.js';
import { commandOf } from './sandbox/processes.js';
import { plantSeed } from './seed.js';
import { type Sample, samplesOf } from './stores/samples.js';
import { Stores } from './stores/stores.js';
import { type Effects, effectsOf } from './verdict/effects.js';
import { HIDDEN, type Redact, redactor } from './verdict/evidence.js';
import { Noise } from './verdict/noise.js';
import { type Parts, type Patience, Watch } from './watch.js';

const PATIENCE: Patience = { first: 150, further: 50 };
/** Long enough for a stamp in whole seconds to move. */
const IDLE_MS = 1100;

export interface StartOptions {
  /** Runs at every start, and then owns the subject's stdout. By default, the subject is ready when `$PORT` listens. */
  ready?: Ready;
  patience?: Patience;
}

export interface TrialOptions extends Partial<Patience> {
  /** Gives the effects of an act that ended the subject, where the default is an error. */
  mayDie?: boolean;
  /** Counts what has changed since the last snapshot too, to go on waiting for an earlier act. */
  continued?: boolean;
}

export interface Trial<T> {
  result: T;
  effects: Effects;
  /** The files that changed under `$HOME`, which is scratch and no store. */
  atHome: string[];
}

function maskFor({ secrets = [], database }: Lane['options'], env: Record<string, string>, root: string): Redact {
  const named = Object.entries(env).flatMap(([name, value]) => (isSecretName(name) || /_KEY$/.test(name) ? value : []));
  const inUrls = [database, ...Object.values(env)].flatMap((url) => /:\/\/[^:/]*:([^@]+)@/.exec(url ?? '')?.[1] ?? []);
  const paths = { $STATE: `${root}/state`, $HOME: `${root}/home`, $TMPDIR: `${root}/tmp` };
  return redactor([...secrets, ...[...named, ...inUrls].filter(({ length }) => length > 3)], paths);
}

/** The program under test, on its private copy of the seed. Only a module that `startWorker` runs can have one. */
export class Subject {
  readonly port: number;
  readonly origin: string;
  readonly stateDir: string;
  /** Whether it runs in the sandbox. */
  readonly contained: boolean;
  /** Hides secrets in a text, and writes the run's folders as `$STATE`, `$HOME` and `$TMPDIR`. */
  readonly mask: Redact;
  readonly #options: Lane['options'];
  readonly #parts: Parts;
  readonly #watch: Watch;
  readonly #checkpoints: Checkpoints;
  readonly #patience: Patience;
  #stateChanged = false;
  #default: Checkpoint | undefined;
  #visit: (() => Promise<Change[]>) | undefined;

  private constructor({ options, folder, bwrap }: Lane, launcher: Launcher, patience: Patience) {
    const { dump, database, ignore } = options;
    const tree = new Tree(dataFolder(folder));
    const around = {
      root: tree.root,
      database: database && launcher.expand(database),
      commands: () => launcher.pids().map(commandOf),
      sockets: () => launcher.sockets(),
      waitMs: launcher.startTimeout,
    };
    const stores = new Stores(tree, around, dump === undefined ? undefined : () => launcher.run(dump));
    this.#parts = { tree, stores, launcher, noise: new Noise(ignore) };
    this.#watch = new Watch(this.#parts);
    this.#checkpoints = new Checkpoints(this.#parts, this.#watch, options);
    [this.#options, this.#patience, this.contained] = [options, patience, Boolean(bwrap)];
    [this.port, this.origin, this.stateDir] = [
      launcher.port,
      `http://127.0.0.1:${launcher.port}`,
      `${tree.root}/state`,
    ];
    this.mask = maskFor(options, launcher.env, tree.root);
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
      await stores.attach();
      const { snapshot } = await subject.checkpoint();
      // Tables that a first start fills hold data, whatever they are called.
      noise.learnFirst(stores.diff({ ...snapshot, files }, snapshot).filter(({ store }) => store.endsWith('.log')));
    });
    return subject;
  }

  get alive(): boolean {
    return this.#parts.launcher.alive;
  }

  /**
   * Learns what changes by itself: at a restart, when idle, and when `control` runs. That may only sign in, load the
   * front page, list tools and ping. Ends with a checkpoint.
   */
  async learnNoise(control: () => Promise<unknown>): Promise<void> {
    const { stores, launcher, noise } = this.#parts;
    const seed = this.#watch.last;
    const busy: boolean[] = [];
    const visit = (): Promise<Change[]> => this.#changesOf(() => control().then(() => sleep(this.#patience.further)));
    this.#visit = visit;
    const idle = async (): Promise<void> => {
      for (let turn = 0; turn < 10; turn++) busy.push(await sleep(IDLE_MS / 10).then(() => launcher.family().busy));
    };
    if (this.#options.reset !== 'live') noise.learnFirst(await this.#changesOf(() => this.reset({ restart: true })));
    noise.learnFirst(await visit());
    launcher.outbound.take();
    noise.learnRepeated([await visit(), await this.#changesOf(idle), await visit()]);
    noise.learnAttempts(launcher.outbound.take());
    noise.sift(stores.diff(seed, this.#watch.last));
    this.#watch.restless = busy.every(Boolean);
    await this.checkpoint();
  }

  /** Learns from a longer idle time. No act may have been made since the last restart. */
  async learnIdle(ms: number): Promise<void> {
    const { launcher, noise } = this.#parts;
    launcher.outbound.take();
    noise.learnRepeated([await this.#changesOf(() => sleep(ms))]);
    noise.learnAttempts(launcher.outbound.take());
  }

  /**
   * Restarts at the checkpoint and makes the control run again. Some work, such as renewing a lease, falls on the first
   * request after enough time has passed. Resolves to whether that showed new noise.
   */
  async learnAgain(): Promise<boolean> {
    const { noise } = this.#parts;
    const known = noise.list().length;
    await this.reset({ restart: true });
    noise.learnRepeated([(await this.#visit?.()) ?? []]);
    return noise.list().length > known;
  }

  /** Keeps the present state. Unless `keep` says to keep the default, `reset` comes back here from now on. */
  async checkpoint({ keep = false }: { keep?: boolean } = {}): Promise<Checkpoint> {
    const point = await this.#guarded(() => this.#checkpoints.keep());
    if (!keep) this.#default = point;
    return point;
  }

  /** Goes back to a checkpoint, which costs nothing if only noise has changed. */
  async reset(options: ResetOptions = {}): Promise<{ restarted: boolean }> {
    const to = options.to ?? (this.#default as Checkpoint);
    return { restarted: await this.#guarded(() => this.#checkpoints.goBack(to, options)) };
  }

  /**
   * Snapshot, act, wait until the state is still, snapshot, classify. It does not reset.
   * `how` may be a function of the act's result.
   */
  trial<T>(act: () => Promise<T>, how: TrialOptions | ((result: T) => TrialOptions) = {}): Promise<Trial<T>> {
    return this.#guarded(async () => {
      const { stores, launcher, noise } = this.#parts;
      const earlier = this.#watch.last;
      const before = typeof how !== 'function' && how.continued ? earlier : await this.#watch.still();
      noise.sift(stores.diff(earlier, before));
      launcher.outbound.take();
      const result = await act();
      const options = typeof how === 'function' ? how(result) : how;
      const after = await this.#watch.still({ ...this.#patience, ...options });
      if (!this.alive && !options.mayDie) throw await launcher.death();
      const sifted = noise.sift(stores.diff(before, after));
      const sent = launcher.outbound.take().filter((attempt) => !noise.explains(attempt));
      this.#stateChanged ||= sifted.real.length > 0;
      const atHome = touchedPaths(before.files, after.files)
        .filter((path) => path.startsWith('home/') && after.files.get(path)?.type !== 'folder')
        .map((path) => this.mask(path.replace('home', () => '$HOME')));
      return { result, effects: effectsOf(sifted, sent, after.files, this.mask), atHome };
    });
  }

  /** Of acts that looked like reads, finds those whose write comes late, from a timer or a queue. By index. */
  lateEffects(acts: readonly (() => Promise<unknown>)[], options: LateOptions = {}): Promise<Map<number, Effects>> {
    return findLateEffects(this, acts, options);
  }

  /** Values that the state held at the last snapshot. */
  async samples(): Promise<Sample[]> {
    const all = samplesOf(this.#watch.last, this.#parts.stores.covers);
    return all.filter(({ value }) => typeof value !== 'string' || !this.mask(value).includes(HIDDEN));
  }

  /** Runs a shell command as the subject would, and resolves to its stdout. */
  run(command: string): Promise<string> {
    return this.#guarded(() => this.#parts.launcher.run(command));
  }

  conditions(): Conditions {
    const { stores, noise } = this.#parts;
    return {
      sandbox: this.contained ? 'bubblewrap' : 'none',
      outbound: this.contained && !noise.explains({ type: 'request', to: BY_NUMBER }) ? 'seen' : 'not tested',
      stores: stores.describe((this.#default as Checkpoint).snapshot).map(this.mask),
      masks: noise.list().map(this.mask),
      resets: { ...this.#checkpoints.resets },
      stateChanged: this.#stateChanged,
    };
  }

  #changesOf(act: () => Promise<unknown>): Promise<Change[]> {
    return this.#guarded(async () => {
      const before = this.#watch.last;
      await act();
      if (!this.alive) throw await this.#parts.launcher.death();
      return this.#parts.stores.diff(before, await this.#watch.still());
    });
  }

  /** Blames the subject's death for whatever failed with it, and keeps secrets out of errors. */
  async #guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (thrown) {
      const plain = thrown instanceof PortproofError && /^portproof_(subject|state|sandbox|usage)/.test(thrown.code);
      if (!plain && this.alive) await sleep(100);
      const error = (!plain && (await this.#parts.launcher.death())) || thrown;
      if (!(error instanceof PortproofError)) throw error;
      throw new PortproofError(error.code, this.mask(error.message), { hint: error.hint });
    }
  }
}
