import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { basename, join } from 'node:path';
import { REDACTED } from '../../hardwire/format/params.js';
import { messageOf } from '../../platform/error.js';
import { type Envelope, timestamp } from '../contract/envelope.js';
import { type Fields, invalid } from '../contract/error.js';
import type { Args, Signature } from '../contract/signature.js';
import type { Desktop } from '../desktop/desktop.js';
import wire from '../state/wire.cjs';
import type { Tree } from '../tree/tree.js';
import { lostStep, MANIFEST, type Step, TRACE_FORMAT } from './manifest.js';
import { locatorQuery, usesRef, withoutRefs } from './portable.js';
import { goesToSecureFocus, secretKeyOf, wentToSecureTarget } from './secrets.js';

interface Capture {
  screenshot?: Buffer;
  tree?: Tree;
}

/** As much as can be had without bringing another app forward. A step is worth recording without it. */
async function capture(desktop: Desktop | undefined): Promise<Capture> {
  if (!desktop) return {};
  const screenshot = await desktop.request((backend) => backend.screenshot()).catch(() => undefined);
  const { app } = desktop.session;
  const isCurrent = app !== undefined && desktop.setup.currentApp === app;
  return { screenshot, tree: isCurrent ? await desktop.tree().catch(() => undefined) : undefined };
}

const entryOf = (step: Step): string => `${step.index > 1 ? ',' : ''}\n    ${JSON.stringify(step)}`;

/**
 * A trace being written. Each step overwrites the manifest's closing brackets in a single write,
 * so the file is whole JSON after a kill, and a long recording takes linear time.
 */
export class Recording {
  readonly id: string;
  readonly #descriptor: number;
  #offset = 0;
  #length = 0;
  /** The mutation under way. */
  #pending: string | undefined;
  /** Steps that a failed write left out. They go with the next, so that no trace has a hole. */
  #unwritten = '';
  #secrets = 0;
  #stopped = false;
  steps = 0;
  /** Why a step or one of its files could not be written. */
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
    this.#attempt(() => this.#append('', 'stopped'));
    closeSync(this.#descriptor);
  }

  /** Call before a command runs, and give the result its envelope. */
  async begin(command: Signature, args: Args, desktop?: Desktop): Promise<(envelope: Envelope) => Promise<void>> {
    const startedAt = timestamp();
    const app = desktop?.session.app;
    const before = await capture(desktop);
    const key = secretKeyOf(command);
    const text = key === undefined ? '' : String(args[key]);
    const hasTarget = 'ref' in command.params;
    const secureFocus = key && desktop && !hasTarget && (await goesToSecureFocus(desktop, key, text, before.tree));
    const mutates = command.safety !== 'SAFE';
    if (mutates && !this.#stopped) {
      this.#pending = command.name;
      this.#attempt(() => this.#append('', 'recording'));
    }

    return async ({ ok, error, meta }) => {
      const after = await capture(desktop);
      if (this.#stopped) return;
      if (mutates) this.#pending = undefined;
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
        error:
          error &&
          (isSecret ? { ...error, message: '', details: { delivery: details.delivery } } : { ...error, details }),
        secret: isSecret ? { key, env: `${wire.SECRET_PREFIX}${++this.#secrets}` } : undefined,
        app,
      });
    };
  }

  /** A command must run and reply whatever becomes of its record. Stopping the trace reports the fault. */
  #attempt<T>(write: () => T): T | null {
    try {
      return write();
    } catch (cause) {
      this.fault ??= messageOf(cause);
      return null;
    }
  }

  #add(before: Capture, after: Capture, step: Omit<Step, 'index' | 'artifacts'>): void {
    const index = this.steps + 1;
    const save = (suffix: string, content: Buffer | string | undefined): string | null =>
      this.#attempt(() => {
        if (content === undefined) return null;
        const path = join(this.folder, 'steps', `${String(index).padStart(3, '0')}-${suffix}`);
        writeFileSync(path, content);
        return path;
      });
    const artifacts = {
      before_screenshot: save('before.png', before.screenshot),
      after_screenshot: save('after.png', after.screenshot),
      before_tree: save('before-tree.xml', before.tree?.xml),
      after_tree: save('after-tree.xml', after.tree?.xml),
    };
    this.steps = index;
    this.#attempt(() => this.#append(entryOf({ index, ...step, artifacts }), 'recording'));
  }

  /** A mutation under way stands in the ending as a lost step, which is what it becomes if the daemon is killed. */
  #append(addition: string, status: 'recording' | 'stopped'): void {
    this.#unwritten += addition;
    const text = this.#unwritten;
    const pending = this.#pending ? entryOf(lostStep(this.steps + 1, this.#pending)) : '';
    const content = `${text}${pending}\n  ],\n  "status": "${status}"\n}\n`;
    // Padded, so that nothing of a longer ending stays behind.
    const padding = ' '.repeat(Math.max(0, this.#length - this.#offset - Buffer.byteLength(content)));
    this.#length = this.#offset + writeSync(this.#descriptor, content + padding, this.#offset);
    this.#offset += Buffer.byteLength(text);
    this.#unwritten = '';
  }
}
