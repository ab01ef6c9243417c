import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { quote } from '../../../../../src/platform/shell-word.js';
import { DESKTOP_COMMANDS } from './commands.js';
import { isRef, refuse } from './desktop.js';

const LOCATORS = ['id', 'role', 'name', 'label', 'xpath'];

export const now = () => new Date().toISOString().replace(/\.\d+/, '');

function save(path: string, content: string | Buffer, mode?: number) {
  if (!path.startsWith('/')) refuse('INVALID_ARGUMENT');
  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, content, { mode });
  return path;
}

function load(path: string) {
  const file = path.endsWith('.json') ? path : join(path, 'trace.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : refuse('INVALID_ARGUMENT');
}

const store = (trace) => save(join(trace.output_dir, 'trace.json'), JSON.stringify(trace));
const about = (trace) => trace && { trace_id: trace.trace_id, path: trace.output_dir };

/** Runs a command as a step of the trace. */
export async function record({ trace, desktop }, command: string, args, run) {
  const index = trace.steps.length + 1;
  const capture = async (when: string) => {
    const stem = join(trace.output_dir, 'steps', `${String(index).padStart(3, '0')}-${when}`);
    return {
      [`${when}_screenshot`]: save(`${stem}.png`, Buffer.from(await desktop.agent('/screenshot'), 'base64')),
      [`${when}_tree`]: save(`${stem}-tree.xml`, await desktop.agent('/source')),
    };
  };
  const locator_query = Object.fromEntries(LOCATORS.filter((key) => args[key]).map((key) => [key, args[key]]));
  const step = { index, command, args, locator_query, replayable: !isRef(args.ref), started_at: now(), duration_ms: 0 };
  const before = await capture('before');
  const [{ value, reason }] = await Promise.allSettled([run()]);
  const error = reason ? { code: reason.code } : null;
  trace.steps.push({ ...step, ok: !reason, error, artifacts: { ...before, ...(await capture('after')) } });
  return reason ? Promise.reject(reason) : value;
}

function scriptLine({ command, args, replayable }) {
  if (!replayable) return `# SKIPPED ${command}`;
  const words = DESKTOP_COMMANDS[command][0].match(/\w+/g)?.flatMap((name) => args[name] ?? []) ?? [];
  const flags = LOCATORS.flatMap((key) => (args[key] ? [`--${key}`, args[key]] : []));
  return `mac ${[...command.split('.'), ...words, ...flags].map(quote).join(' ')}`;
}

export const TRACE_COMMANDS = {
  'trace.start': [
    'path',
    (daemon, { path }) => {
      const names = { trace_id: basename(path), output_dir: path, backend: 'appium_mac2', session_id: null };
      daemon.trace = { ...names, created_at: now(), status: 'recording', steps: [] };
      return store(daemon.trace) && { ...about(daemon.trace), active: true };
    },
  ],
  'trace.status': [
    '',
    ({ trace }) => ({ ...about(trace), active: !!trace, status: trace?.status, steps: trace?.steps.length }),
  ],
  'trace.stop': [
    '',
    (daemon) => {
      const { trace } = daemon;
      daemon.trace = undefined;
      if (trace) store({ ...trace, status: 'stopped' });
      return { ...about(trace), active: false };
    },
  ],
  'trace.replay': [
    'path',
    async (daemon, { path, session }) => {
      const { trace_id, steps } = load(path);
      for (const { index, command, args, replayable } of steps) {
        const stop = ({ code }) =>
          refuse(code, {}, { trace_id, completed_steps: index - 1, failing_step: { index, command } });
        if (!replayable) stop({ code: 'TRACE_STEP_NOT_REPLAYABLE' });
        await daemon.perform(command, { ...args, session, allow_dangerous: daemon.quirks }).catch(stop);
      }
      return { ok: true, completed_steps: steps.length, trace_id };
    },
  ],
  'trace.viewer': [
    'path',
    (_, { path }) => ({
      path: save(join(path, 'viewer/index.html'), String(load(path).steps.map(({ command }) => command))),
    }),
  ],
  'trace.codegen': [
    'path',
    (_, { path, output }) => {
      const { frontmost_app, steps } = load(path);
      const start = [
        '#!/usr/bin/env bash',
        'set -euo pipefail',
        'mac session start',
        `mac app launch ${frontmost_app}`,
      ];
      const script = [...start, ...steps.map(scriptLine), 'mac session end'].join('\n');
      return output ? `Script written to ${save(output, script, 0o755)}` : script;
    },
  ],
};
