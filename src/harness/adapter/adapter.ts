import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { lineOf } from '../../platform/lines.js';
import { killGroup, ownGroup } from '../../platform/process-group.js';
import type { Implementation } from './implementation.js';
import { parseReply, type Reply, toWire } from './protocol.js';

export const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_LINE_UNITS = 64 * 1024 * 1024;
const STDERR_TAIL_UNITS = 2000;
/** In a crash's detail, what follows this is the end of the program's stderr. */
export const STDERR_MARK = '; stderr: ';
const CLOSED = 'the adapter was closed';

/** Anything that answers adapter operations. */
export interface Adapter {
  /** A crash or a hang is a reply too. Rejects only if `input` is not JSON. */
  call(op: string, input: unknown): Promise<Reply>;
  /** Ends the program for good: calls that are waiting, and later ones, are answered as crashes. */
  close(): void;
}

/** Speaks JSON lines to a program, one request at a time, and restarts it after a crash or a hang. */
export class ProcessAdapter implements Adapter {
  readonly #implementation: Implementation;
  readonly #timeoutMs: number;
  readonly #signal: AbortSignal;
  #child: ChildProcessWithoutNullStreams | undefined;
  #settle: ((reply: Reply) => void) | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #id = 0;
  #closed = false;

  /** `timeoutMs` bounds each request, the program's start included. `signal` closes the adapter. */
  constructor(implementation: Implementation, timeoutMs: number = DEFAULT_TIMEOUT_MS, signal?: AbortSignal) {
    this.#implementation = implementation;
    this.#timeoutMs = timeoutMs;
    this.#closed = signal?.aborted ?? false;
    // A signal of its own, since a shared one warns of a leak at its eleventh listener.
    this.#signal = AbortSignal.any(signal ? [signal] : []);
    this.#signal.addEventListener('abort', () => this.close());
  }

  call(op: string, input: unknown): Promise<Reply> {
    const reply = this.#queue.then(() => this.#send(op, input));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  close(): void {
    this.#closed = true;
    this.#abandon('crash', CLOSED);
  }

  #send(op: string, input: unknown): Reply | Promise<Reply> {
    if (this.#closed) return { status: 'crash', detail: CLOSED };
    const request = toWire({ id: ++this.#id, op, input });
    const child = this.#child ?? this.#start();
    this.#child = child;
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#abandon('timeout', `no reply in ${this.#timeoutMs} ms`), this.#timeoutMs);
      this.#settle = (reply) => {
        clearTimeout(timer);
        this.#settle = undefined;
        resolve(reply);
      };
      child.stdin.write(lineOf(request));
    });
  }

  #abandon(status: 'crash' | 'timeout', detail: string): void {
    const child = this.#child;
    this.#child = undefined;
    if (child) {
      killGroup(child);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    }
    this.#settle?.({ status, detail });
  }

  #start(): ChildProcessWithoutNullStreams {
    const { command, args, shell } = this.#implementation;
    const child = ownGroup(spawn(command, args, { shell, detached: true }));
    let partial = '';
    let stderr = '';
    const crash = (detail: string): void => {
      if (this.#child === child) this.#abandon('crash', [detail, stderr.trim()].filter(Boolean).join(STDERR_MARK));
    };

    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? '';
      const [line, surplus] = lines.map((text) => text.trim()).filter(Boolean);
      if (line !== undefined && this.#child === child) {
        const reply = this.#settle && parseReply(line, this.#id);
        // A second line is charged now, or it would end the adapter between two cases and fail neither.
        const garbled = reply ? surplus : line;
        if (garbled) crash(`not a reply to request ${this.#id}: ${JSON.stringify(garbled.slice(0, 200))}`);
        else if (reply) this.#settle?.(reply);
      }
      if (partial.length > MAX_LINE_UNITS) crash(`a line of more than ${MAX_LINE_UNITS} characters`);
    });
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      stderr = (stderr + chunk).slice(-STDERR_TAIL_UNITS);
    });
    // A write to a dead program fails too, but `close` says more.
    child.stdin.on('error', () => {});
    child.on('error', (error) => crash(`cannot start: ${error.message}`));
    // Leftover children would hold the pipes open, and `close` would never come.
    child.on('exit', () => killGroup(child));
    child.on('close', (code, signal) => crash(`exited with ${signal ?? `status ${code}`}`));
    return child;
  }
}
