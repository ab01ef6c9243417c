import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { basename, join } from 'node:path';
import { REDACTED } from '../../hardwire/format/params.js';
import wire from '../client/wire.cjs';
import type { Args, Command } from '../commands/definition.js';
import type { Desktop } from '../daemon/desktop.js';
import { type Envelope, timestamp } from '../envelope.js';
import { type Fields, invalid, messageOf } from '../error.js';
import { MANIFEST, type Step, TRACE_FORMAT } from './manifest.js';
import { locatorQuery, usesRef, withoutRefs } from './portable.js';
import { goesToSecureFocus, secretKeyOf, wentToSecureTarget } from './secrets.js';

interface Capture {
  screenshot?: Buffer;
  tree?: string;
}

/** As much as can be had without bringing another app forward. A step is worth recording without it. */
async function capture(desktop: Desktop | undefined): Promise<Capture> {
  if (!desktop) return {};
  const screenshot = await desktop.request((backend) => backend.screenshot()).catch(() => undefined);
  const { app } = desktop.session;
  const isCurrent = app !== undefined && desktop.setup.currentApp === app;
  return { screenshot, tree: isCurrent ? (await desktop.tree().catch(() => undefined))?.xml : undefined };
}

/**
 * A trace being written. Each step overwrites the manifest's closing brackets in a single write,
 * so the file is whole JSON after a kill, and a long recording takes linear time.
 */
export class Recording {
  readonly id: string;
  readonly #descriptor: number;
  #offset = 0;
  #secrets = 0;
  #stopped = false;
  steps = 0;
  /** Why a step could not be written. */
  fault: string | undefined;

  constructor(
    readonly folder: string,
    backend: string,
    app: string | undefined,
  ) {
    this.id = basename(folder);
    try {
      mkdirSync(join(folder, 'steps'), { recursive: true });
      this.#descriptor = openSync(join(folder, MANIFEST), 'wx');
    } catch (cause) {
      throw invalid(`Cannot start a new trace in ${folder}: ${messageOf(cause)}`, { path: folder });
    }
    const head = { version: TRACE_FORMAT, trace_id: this.id, output_dir: folder, created_at: timestamp(), backend };
    const opening = JSON.stringify({ ...head, session_id: null, frontmost_app: app ?? null }, null, 2);
    this.#append(`${opening.slice(0, -2)},\n  "steps": [`, 'recording');
  }

  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    this.#append('', 'stopped');
    closeSync(this.#descriptor);
  }

  /** Call before a command runs, and give the result its envelope. */
  async begin(command: Command, args: Args, desktop?: Desktop): Promise<(envelope: Envelope) => Promise<void>> {
    const startedAt = timestamp();
    const app = desktop?.session.app;
    const before = await capture(desktop);
    const key = secretKeyOf(command);
    const text = key === undefined ? '' : String(args[key]);
    const hasTarget = 'ref' in command.params;
    const secureFocus = key && desktop && !hasTarget && (await goesToSecureFocus(desktop, key, text));

    return async ({ ok, error, meta }) => {
      const after = await capture(desktop);
      if (this.#stopped) return;
      const { verbose, session, ...given } = desktop ? withoutRefs(args, desktop.located) : args;
      const isSecret = key && desktop && (hasTarget ? wentToSecureTarget(desktop, command, text) : secureFocus);
      const { snapshot, ...details }: Fields = error?.details ?? {};
      this.#add(before, after, {
        command: command.name,
        args: { session: session ?? null, allow_dangerous: false, ...given, ...(isSecret && { [key]: REDACTED }) },
        locator_query: locatorQuery(given),
        replayable: !usesRef(given),
        started_at: startedAt,
        duration_ms: meta.duration_ms,
        ok,
        error: error && (isSecret ? { ...error, message: '', details: {} } : { ...error, details }),
        secret: isSecret ? { key, env: `${wire.SECRET_PREFIX}${++this.#secrets}` } : undefined,
        app,
      });
    };
  }

  #add(before: Capture, after: Capture, step: Omit<Step, 'index' | 'artifacts'>): void {
    const index = this.steps + 1;
    const save = (suffix: string, content: Buffer | string | undefined): string | null => {
      if (content === undefined) return null;
      const path = join(this.folder, 'steps', `${String(index).padStart(3, '0')}-${suffix}`);
      writeFileSync(path, content);
      return path;
    };
    try {
      const artifacts = {
        before_screenshot: save('before.png', before.screenshot),
        after_screenshot: save('after.png', after.screenshot),
        before_tree: save('before-tree.xml', before.tree),
        after_tree: save('after-tree.xml', after.tree),
      };
      this.#append(`${index > 1 ? ',' : ''}\n    ${JSON.stringify({ index, ...step, artifacts })}`, 'recording');
      this.steps = index;
    } catch (cause) {
      // The command has run, and its reply must say so. Stopping the trace reports the gap.
      this.fault ??= messageOf(cause);
    }
  }

  #append(text: string, status: 'recording' | 'stopped'): void {
    // Padded, so that the shorter status leaves nothing of the longer one behind.
    const closing = `\n  ],\n  "status": ${`"${status}"`.padEnd('"recording"'.length)}\n}\n`;
    writeSync(this.#descriptor, text + closing, this.#offset);
    this.#offset += Buffer.byteLength(text);
  }
}
