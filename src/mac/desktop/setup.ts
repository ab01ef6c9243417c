import { statSync, writeFileSync } from 'node:fs';
import { withDeadline } from '../../platform/deadline.js';
import { appiumBackend } from '../backend/appium.js';
import type { Backend } from '../backend/backend.js';
import { type Config, configError, INITIAL_CONFIG, readConfig } from '../backend/config.js';
import { loadPlugins, type Plugins } from '../backend/plugins.js';
import { DEFAULT_BACKEND } from '../contract/envelope.js';
import type { Tree } from '../tree/tree.js';

const CLOSE_LIMIT_MS = 2000;

/** The agent falls back to Finder, but with its own handling of permission prompts: that Finder may only be read. */
export const FALLBACK_APP = '';

/** Something of the user's that must be put back, even if the daemon is told to stop. */
export interface Loan {
  /** Waits its turn behind the requests that the agent still has. */
  giveBack(backend: Backend): Promise<unknown>;
  /** For when the agent does not answer. */
  giveBackNow?(): Promise<unknown>;
}

/** What one version of the config file gives: plugins, and the one backend that all sessions share. */
export class Setup {
  #backend: Promise<Backend> | undefined;
  /** The agent's current app, where that is known for sure. */
  currentApp: string | undefined = FALLBACK_APP;
  /** Saves parsing the same source twice. It never stands in for a read. */
  lastTree: Tree | undefined;
  /** The app of `lastTree`, until something is sent to it. */
  untouchedApp: string | undefined;
  readonly loans: Set<Loan> = new Set();
  closed: boolean = false;

  constructor(
    readonly file: string,
    readonly config: Config,
    readonly plugins: Plugins,
  ) {}

  backend(): Promise<Backend> {
    this.#backend ??= this.#makeBackend();
    return this.#backend;
  }

  async close(): Promise<void> {
    this.closed = true;
    const withBackend = (work: (backend: Backend) => Promise<unknown>): Promise<unknown> =>
      withDeadline(CLOSE_LIMIT_MS, async () => this.#backend?.then(work));
    for (const loan of this.loans)
      await withBackend(loan.giveBack)
        .catch(() => loan.giveBackNow?.())
        .catch(() => {});
    await withBackend((backend) => backend.close()).catch(() => {});
  }

  async #makeBackend(): Promise<Backend> {
    const { backend } = this.config;
    const factory = backend === DEFAULT_BACKEND ? appiumBackend : this.plugins.backends.get(backend);
    if (!factory) {
      throw configError(this.file, 'backend', `names ${backend}, which no working plugin offers`).with({
        next: 'mac doctor plugins',
      });
    }
    return factory(this.config, appiumBackend);
  }
}

/** Follows the config file, so that an edit needs no restart. */
export class SetupLoader {
  #stamp = '';
  #latest: Promise<Setup> | undefined;

  constructor(readonly file: string) {}

  current(): Promise<Setup> {
    const stamp = this.#stampOfFile();
    if (!this.#latest || stamp !== this.#stamp) {
      const config = readConfig(this.file);
      this.#stamp = stamp;
      this.#latest = this.close().then(
        async () => new Setup(this.file, config, await loadPlugins(config.plugins, this.file)),
      );
    }
    return this.#latest;
  }

  async close(): Promise<void> {
    // A plugin that never finishes loading must not hold up its own removal.
    const setup = await Promise.race([
      this.#latest,
      new Promise<undefined>((resolve) => setImmediate(resolve, undefined)),
    ]);
    await setup?.close();
  }

  #stampOfFile(): string {
    const stats = statSync(this.file, { throwIfNoEntry: false });
    if (stats) return `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
    writeFileSync(this.file, `${JSON.stringify(INITIAL_CONFIG, null, 2)}\n`, { flag: 'wx' });
    return this.#stampOfFile();
  }
}
