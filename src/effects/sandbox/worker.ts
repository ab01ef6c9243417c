import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { PortproofError } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';
import { killGroup, ownFolder, ownGroup } from '../../platform/process-group.js';
import { type Fault, type FromWorker, LOADED, type ToWorker } from './messages.js';
import { outerArguments } from './mounts.js';
import { dataFolder, type Lane, type SubjectOptions } from './options.js';
import { unlistedSockets } from './sockets.js';

const UNAVAILABLE = 'portproof_sandbox_unavailable';
const WITHOUT = 'Or pass --no-sandbox, if the subject can harm nothing that this machine reaches.';

type Call = (...args: never[]) => unknown;

/** A process of ours in the subject's network namespace, which runs the functions that a module exports. */
export interface Worker<Module> {
  call<Name extends keyof Module & string>(
    name: Name,
    ...args: Module[Name] extends Call ? Parameters<Module[Name]> : never
  ): Promise<Module[Name] extends Call ? Awaited<ReturnType<Module[Name]>> : never>;
  /** Ends the worker and all that it started, and removes the copy of the state. */
  close(): Promise<void>;
}

export interface WorkerOptions {
  /** Gets what the worker passes to `tellParent`. */
  onMessage?(message: unknown): void;
  /** Folders that the worker, but not the subject, may write to. */
  writable?: string[];
}

function findBubblewrap(): string {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => resolve(folder, 'bwrap'))
    .find(existsSync);
  if (found) return found;
  const hint = `It needs Linux and the package bubblewrap (on Debian: apt install bubblewrap). ${WITHOUT}`;
  throw new PortproofError(UNAVAILABLE, 'there is no sandbox: bwrap was not found', { hint });
}

/** Refuses a bad seed or variable before anything starts. */
function checked(options: SubjectOptions): Lane['options'] {
  const cwd = realpathSync(options.cwd ?? '.');
  const state = options.state === undefined ? undefined : resolve(cwd, options.state);
  if (state !== undefined && !(existsSync(state) && statSync(state).isDirectory()))
    throw new PortproofError('portproof_state_unreadable', `--state ${options.state} is not a folder`);
  for (const entry of options.env ?? []) {
    const [, name, value] = /^([A-Za-z_]\w*)(=.*)?$/s.exec(entry) ?? [];
    if (!name) throw new PortproofError('portproof_usage', '--env takes NAME or NAME=value');
    if (!value && process.env[name] === undefined)
      throw new PortproofError('portproof_usage', `--env ${name}: that variable is not set`);
  }
  const { start, env, dump, database, ignore, reset, startTimeout, sandbox, secrets } = options;
  const rest = { start, env, dump, database, ignore, reset, startTimeout, sandbox, secrets };
  return { ...rest, cwd, state: state && realpathSync(state) };
}

function spawnHost(lane: Lane, writable: string[]): ChildProcess {
  const host = [process.execPath, packagePath('dist', 'effects', 'sandbox', 'host.js')];
  const scratch = join(lane.folder, 'worker');
  const inherited = Object.entries(process.env).filter(([name]) => !/^(https?|all)_proxy$/i.test(name));
  const homes = { XDG_CONFIG_HOME: scratch, XDG_CACHE_HOME: scratch, HOME: scratch, TMPDIR: scratch };
  const [program = '', ...args] = lane.bwrap ? [lane.bwrap, ...outerArguments(lane, writable), ...host] : host;
  const sockets = lane.bwrap ? openSync('/proc/net/unix', 'r') : 'ignore';
  const child = spawn(program, args, {
    cwd: lane.options.cwd,
    env: { ...Object.fromEntries(inherited), ...homes },
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc', sockets],
    serialization: 'advanced',
  });
  if (sockets !== 'ignore') closeSync(sockets);
  return ownGroup(child);
}

function errorOf({ code, message, hint, stack }: Fault): Error {
  return code ? new PortproofError(code, message, { hint }) : Object.assign(new Error(message), { stack });
}

async function launch<Module>(module: URL, options: Lane['options'], extra: WorkerOptions): Promise<Worker<Module>> {
  const bwrap = options.sandbox === false ? undefined : findBubblewrap();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'portproof-run-')));
  const remove = ownFolder(folder);
  for (const path of [dataFolder(folder), join(folder, 'worker')]) mkdirSync(path);
  const writable = (extra.writable ?? []).map((path) => realpathSync(path));
  const lane: Lane = { options, folder, bwrap, sockets: bwrap ? unlistedSockets() : [] };
  const child = spawnHost(lane, writable);

  const waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  let [output, calls] = ['', LOADED];
  let ended: Error | undefined;
  child.stderr?.on('data', (chunk) => {
    output = (output + chunk).slice(-4000);
  });
  child.on('message', (reply: FromWorker) => {
    if ('message' in reply) return extra.onMessage?.(reply.message);
    if (reply.fault) waiting.get(reply.id)?.reject(errorOf(reply.fault));
    else waiting.get(reply.id)?.resolve(reply.value as never);
    waiting.delete(reply.id);
  });
  const closed = new Promise<void>((done) => {
    child.on('error', (error) => (output += error.message));
    child.on('close', () => {
      const hint = `The package bubblewrap needs user namespaces, which a container or AppArmor may forbid. ${WITHOUT}`;
      ended =
        bwrap && waiting.has(LOADED) && !output.includes('Node.js v')
          ? new PortproofError(UNAVAILABLE, `the sandbox did not start: ${output.trim()}`, { hint })
          : new PortproofError('portproof_worker_ended', `the worker ended early. ${output.trim()}`.trim());
      for (const { reject } of waiting.values()) reject(ended);
      done();
    });
  });
  const ask = (id: number, message: ToWorker): Promise<never> =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      waiting.set(id, { resolve, reject });
      child.send(message, () => {});
    });
  const close = async (): Promise<void> => {
    // The outer sandbox takes everything with it. Without one, the worker has to end its own children.
    if (bwrap) killGroup(child);
    else child.kill('SIGTERM');
    const timer = setTimeout(() => killGroup(child), 5000);
    await closed;
    clearTimeout(timer);
    killGroup(child);
    if (process.getuid?.() !== 0) spawnSync('chmod', ['-R', 'u+rwX', folder]);
    remove();
  };

  const caller = { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0, writable };
  await ask(LOADED, { module: module.href, lane, caller }).catch(async (error) => {
    await close();
    throw error;
  });
  return { call: (name, ...args) => ask(++calls, { id: calls, name, args }), close };
}

/**
 * Starts a worker in a network namespace of its own, where `module` can call `Subject.start()`. Arguments and results
 * are copied as by `structuredClone`. Nothing of it outlives this process, even one that is killed outright.
 */
export async function startWorker<Module>(
  module: URL,
  options: SubjectOptions,
  extra: WorkerOptions = {},
): Promise<Worker<Module>> {
  for (let tries = 3; ; tries--) {
    try {
      return await launch<Module>(module, checked(options), extra);
    } catch (error) {
      // Something in /tmp may go between being listed and being mounted.
      if (tries === 0 || !/No such file/.test(String(error))) throw error;
    }
  }
}
