import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { killGroup, ownGroup, releaseGroup } from '../../platform/process-group.js';
import { quote } from '../../platform/shell-word.js';
import { Failure } from './failure.js';

const MAX_OUTPUT_UNITS = 64 * 1024 * 1024;

export interface Output {
  exit: number;
  stdout: string;
  stderr: string;
}

export interface ShellOptions {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  stdin?: string;
  timeoutMs: number;
  /** Called as each part of stdout arrives. */
  onStdout?: () => void;
}

/** Makes the paths in a user's command absolute, since it will run with another HOME and in other directories. */
export function anchored(command: string): string {
  return command.replace(/(?<=^|\s)(?:'([^']*)'|"([^"]*)"|([^\s'"\\]+))(?=\s|$)/g, (word, ...forms: string[]) => {
    const path = (forms[0] ?? forms[1] ?? word).replace(/^(~|\$HOME)(?=\/)/, () => homedir());
    return /[./]/.test(path) && existsSync(path) ? quote(resolve(path)) : word;
  });
}

/** Runs a shell command with `args` appended as they are. Whatever it leaves running, such as a daemon, lives on. */
export function runShell(command: string, args: readonly string[], options: ShellOptions): Promise<Output> {
  const { env, cwd, stdin = '', timeoutMs, onStdout } = options;
  const line = args.length > 0 ? `${command} "$@"` : command;
  const child = ownGroup(spawn('/bin/sh', ['-c', line, 'mac', ...args], { env, cwd, detached: true }));
  const output = { stdout: '', stderr: '' };
  return new Promise((resolveOutput, reject) => {
    const abandon = (failure: Error): void => {
      clearTimeout(timer);
      killGroup(child);
      child.stdout.destroy();
      child.stderr.destroy();
      reject(failure);
    };
    const timer = setTimeout(abandon, timeoutMs, new Failure(`no reply in ${timeoutMs} ms`, { status: 'timeout' }));
    if (onStdout) child.stdout.on('data', onStdout);
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (chunk: string) => {
        output[name] += chunk;
        if (output[name].length > MAX_OUTPUT_UNITS) abandon(new Failure(`endless ${name}`, { status: 'crash' }));
      });
    }
    // A command that reads no input may be gone before it is written.
    child.stdin.on('error', () => {}).end(stdin);
    child.on('error', abandon).on('close', (exit, signal) => {
      clearTimeout(timer);
      releaseGroup(child);
      if (exit === null) reject(new Failure(`ended by ${signal}`, { status: 'crash' }));
      else resolveOutput({ exit, ...output });
    });
  });
}
