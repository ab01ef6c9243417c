import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, vi } from 'vitest';

export const PASSWORD = 'tr0ub4dor&3 x';
export const SEED = resolve(import.meta.dirname, 'apps/seed');

export const scratch = mkdtempSync(join(tmpdir(), 'pp-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** The flags that start one of the test apps. */
export const app = (name, argument = '', door = '/door') => [
  ...['--start', `node ${resolve(import.meta.dirname, 'apps', name)}.mjs ${argument}`, '--state', SEED],
  ...['--sign-in', `${door}?who=ada&word=$PASSWORD`],
];

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
export const contentsOf = (folder) => filesIn(folder).map((path) => readFileSync(path, 'utf8'));

function processesNaming(folder) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, 'utf8').includes(folder);
    } catch {
      return false;
    }
  });
}

let runs = 0;

/** Runs `portproof`, and checks what every run owes: no process or file left, the seed whole, the password unsaid. */
export async function portproof(args, { env = {}, started = (_child) => {} } = {}) {
  // It is longer than a socket's path may be, as on some CI runners.
  const temporary = join(scratch, `tmp${++runs}.${'long'.repeat(20)}`);
  mkdirSync(temporary);
  const seed = contentsOf(SEED);
  const all = { ...process.env, NO_COLOR: '1', PASSWORD, TMPDIR: temporary, ...env };
  const child = spawn(process.execPath, ['dist/harness/bin/portproof.js', ...args], { env: all });
  started(child);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);

  await vi.waitFor(() => expect(processesNaming(temporary)).toEqual([]), 20_000);
  expect(readdirSync(temporary)).toEqual([]);
  expect(contentsOf(SEED)).toEqual(seed);
  expect(stdout + stderr).not.toContain(all.PASSWORD.slice(0, 8));
  return { status, stdout, stderr, report: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined };
}

export const observe = (args, options = {}) => portproof(['observe', '--json', ...args], options);

/** As in `Go (Print): destructive`, in the order of the alphabet. */
export const kindsOf = ({ cases }) =>
  cases
    .map(({ label, selector, observed }) => `${label}${selector?.label ? ` (${selector.label})` : ''}: ${observed}`)
    .sort();

export const listed = (truth) =>
  Object.entries(truth)
    .flatMap(([kind, labels]) => labels.map((label) => `${label}: ${kind}`))
    .sort();
