import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, existsSync, statSync } from 'node:fs';
import { rm, truncate } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import { messageOf, PortproofError } from '../../platform/error.js';
import { writeTextFile } from '../../platform/files.js';
import { linesOf } from '../../platform/lines.js';
import type { Outcome, Task } from './trial/task.js';

const HEADER_START = '{"journal":"portproof.observe-journal/1"';
const KEY_LENGTH = 64;

const keyOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/**
 * The outcome of each trial so far, a line each. A resumed walk makes the same decisions from them, and so asks for
 * the same tasks until it comes to a new one.
 */
export class Journal {
  readonly #path: string;
  readonly #spans = new Map<string, { start: number; end: number }>();

  private constructor(path: string) {
    this.#path = path;
  }

  /** `run` is whatever the outcomes depend on. */
  static async open(path: string, run: unknown): Promise<Journal> {
    const journal = new Journal(path);
    const header = `${HEADER_START},"run":"${keyOf(run)}"}`;
    if (!existsSync(path) || statSync(path).size === 0) await writeTextFile(path, `${header}\n`);
    const { size } = statSync(path);
    let start = 0;
    for await (const line of linesOf(createReadStream(path), Infinity)) {
      const [text, end] = [String(line), start + (line?.length ?? 0)];
      if (start === 0 && text !== header) {
        const problem = text.startsWith(HEADER_START)
          ? 'was written for another app, seed or shard'
          : 'is not a file that --resume wrote';
        throw new PortproofError('portproof_resume_mismatch', `${path} ${problem}`, {
          hint: 'Name a new file to start afresh.',
        });
      }
      // A last line without its line feed was cut off by the interruption.
      if (start > 0 && end === size) await truncate(path, start);
      else if (start > 0) journal.#spans.set(text.slice(0, KEY_LENGTH), { start: start + KEY_LENGTH, end: end - 1 });
      start = end + 1;
    }
    return journal;
  }

  async outcome(task: Task, run: () => Promise<Outcome>): Promise<Outcome> {
    const key = keyOf(task);
    const span = this.#spans.get(key);
    const outcome = span ? undefined : await run();
    try {
      if (outcome && !outcome.died)
        appendFileSync(this.#path, `${key}${gzipSync(serialize(outcome)).toString('base64')}\n`);
      return (
        outcome ??
        deserialize(gunzipSync(Buffer.from(String(await buffer(createReadStream(this.#path, span))), 'base64')))
      );
    } catch (cause) {
      throw new PortproofError('portproof_resume_failed', `cannot use ${this.#path}: ${messageOf(cause)}`, { cause });
    }
  }

  /** Call it once the walk is whole: a later run must try the app again. */
  remove(): Promise<void> {
    return rm(this.#path, { force: true });
  }
}
