// What this process starts must end with it, however it ends. No handler runs on SIGKILL, so a small shell, the
// executor, holds a will that is kept up to date, and carries it out when its pipe from this process closes.
import { type ChildProcess, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { resolve } from 'node:path';
import { quote } from './shell-word.js';

/** Each line is a whole will, which replaces the one before. */
const EXECUTOR = 'while IFS= read -r line; do will=$line; done; eval "$will"';

const groups = new Set<ChildProcess>();
const scripts = new Set<{ script: string }>();
const folders = new Set<string>();
let executor: Socket | undefined;

function startExecutor(): Socket {
  const shell = spawn('/bin/sh', ['-c', `nl='\n'; ${EXECUTOR}`, 'portproof-executor'], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without a POSIX shell there is no executor, and only an orderly exit cleans up.
  shell.on('error', () => {}).unref();
  return (shell.stdin as Socket).on('error', () => {}).unref();
}

function updateWill(): void {
  const word = (text: string): string => quote(text).replaceAll('\n', `'"$nl"'`);
  const steps = [
    ...[...groups].map(({ pid }) => `kill -s KILL -- -${pid}`),
    ...[...scripts].map(({ script }) => `/bin/sh -c ${word(script)}`),
    ...[...folders].map((folder) => `rm -rf ${word(folder)}`),
  ];
  executor ??= startExecutor();
  executor.write(`${steps.join('; ')}\n`);
}

/** Ends the group of a child that was spawned `detached` when this process ends, even by SIGKILL. */
export function ownGroup<T extends ChildProcess>(child: T): T {
  if (child.pid === undefined) return child;
  groups.add(child);
  updateWill();
  return child;
}

/** Lets whatever is left of an owned group live on. */
export function releaseGroup(child: ChildProcess): void {
  if (groups.delete(child)) updateWill();
}

/** Ends an owned child now, with everything in its group. */
export function killGroup(child: ChildProcess): void {
  if (!groups.has(child)) return;
  try {
    process.kill(-Number(child.pid), 'SIGKILL');
  } catch {
    child.kill('SIGKILL');
  }
  releaseGroup(child);
}

/** Removes a scratch folder when this process ends, even by SIGKILL. The returned function removes it now. */
export function ownFolder(path: string): () => void {
  const folder = resolve(path);
  folders.add(folder);
  updateWill();
  return () => removeFolder(folder);
}

function removeFolder(folder: string): void {
  if (!folders.has(folder)) return;
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  folders.delete(folder);
  updateWill();
}

/**
 * For what no group holds, such as a daemon: a shell script that runs once this process is gone, after its groups are
 * ended and before its folders are removed. The returned function withdraws it.
 */
export function afterDeath(script: string): () => void {
  const entry = { script };
  scripts.add(entry);
  updateWill();
  return () => {
    if (scripts.delete(entry)) updateWill();
  };
}

process.on('exit', () => {
  groups.forEach(killGroup);
  // A script may need a folder, so the executor then removes them.
  if (scripts.size === 0) folders.forEach(removeFolder);
});
