import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { messageOf, PortproofError } from '../../platform/error.js';
import { killGroup, ownGroup } from '../../platform/process-group.js';
import { searchPath } from './packages.js';
import { folderStore, type Store, sqliteStore } from './stores.js';

const PATIENCE_MS = 120_000;
const LOG_TAIL_UNITS = 1000;

/** One throwaway installation of an app: its folder, its address and its processes. */
export class Site {
  readonly dir: string = mkdtempSync(join(tmpdir(), 'portproof-app-'));
  /** Known only to this installation, so a page that shows it is served by the app that was started here. */
  readonly name: string = `Site${randomBytes(6).toString('hex')}`;
  /** The prefix meets the apps' rules for passwords. */
  readonly password: string = `Aa1-${randomBytes(12).toString('hex')}`;
  /** Where its conda-forge and npm packages are. */
  readonly prefix: string;
  readonly port: number;
  readonly origin: string;
  /** The app's programs see nothing else of the user's environment. */
  readonly env: Record<string, string>;
  readonly #servers: ChildProcess[] = [];
  #log = '';

  constructor(port: number, prefix: string) {
    this.prefix = prefix;
    this.port = port;
    this.origin = `http://127.0.0.1:${port}`;
    this.env = { PATH: searchPath(prefix).join(delimiter), HOME: this.dir, LANG: 'C.UTF-8', TZ: 'UTC' };
    process.on('exit', this.stop);
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.dir, path)), { recursive: true });
    writeFileSync(join(this.dir, path), text);
  }

  /** Runs a program to its end, and resolves to what it printed. */
  async run(program: string, ...args: string[]): Promise<string> {
    const options = { cwd: this.dir, env: this.env, timeout: PATIENCE_MS, maxBuffer: 2 ** 28 };
    return (await promisify(execFile)(program, args, options)).stdout;
  }

  /** Starts a program that runs until `stop`. */
  serve(program: string, ...args: string[]): void {
    const server = ownGroup(spawn(program, args, { cwd: this.dir, env: this.env, detached: true }));
    const note = (text: unknown): void => {
      this.#log = `${this.#log}${text}`.slice(-LOG_TAIL_UNITS);
    };
    for (const stream of [server.stdout, server.stderr]) stream.on('data', note);
    this.#servers.push(server.on('error', note));
  }

  /** Repeats `attempt` until it resolves, for as long as the servers live. */
  async until<T>(attempt: () => Promise<T>): Promise<T> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
      try {
        return await attempt();
      } catch (cause) {
        const alive = this.#servers.every(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
        if (alive && Date.now() < deadline) continue;
        const message = `the app did not start: ${messageOf(cause)}\n${this.#log}`.trim();
        throw new PortproofError('portproof_app_failed', message, { cause });
      }
    }
  }

  sqlite(file: string): Store {
    return sqliteStore(this, file);
  }

  folder(path: string): Store {
    return folderStore(this.dir, path);
  }

  readonly stop = (): void => {
    process.off('exit', this.stop);
    this.#servers.forEach(killGroup);
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  };
}
