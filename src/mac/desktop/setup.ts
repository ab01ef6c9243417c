import { statSync, writeFileSync } from 'node:fs';
import { appiumBackend } from '../backend/appium.js';
import { type Backend, FINDER } from '../backend/backend.js';
import { type Config, configError, INITIAL_CONFIG, readConfig } from '../backend/config.js';
import { loadPlugins, type Plugins } from '../backend/plugins.js';
import { DEFAULT_BACKEND } from '../contract/envelope.js';
import type { Tree } from '../tree/tree.js';

const CLOSE_LIMIT_MS = 2000;

/** What one version of the config file gives: plugins, and the one backend that all sessions share. */
export class Setup {
  #backend: Promise<Backend> | undefined;
  /** The agent's current app, where that is known for sure. */
  currentApp: string | undefined = FINDER;
  /** Saves parsing the same source twice. It never stands in for a read. */
  lastTree: Tree | undefined;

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
    const closed = this.#backend?.then((backend) => backend.close()).catch(() => undefined);
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, CLOSE_LIMIT_MS).unref())]);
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
