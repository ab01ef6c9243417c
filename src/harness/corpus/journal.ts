import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { rm, truncate } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, PortproofError } from '../../platform/error.js';
import { writeTextFile } from '../../platform/files.js';
import { JSON_LIMITS, parseJson } from '../../platform/json-text.js';
import { linesOf } from '../../platform/lines.js';
import { VERSION } from '../../platform/package.js';
import type { Implementation } from '../adapter/implementation.js';
import { isFile, namedFiles, withImports } from '../adapter/program-files.js';
import { isCrash, type TimedReply } from './answer.js';
import type { Page } from './case.js';

const JOURNAL_VERSION = 'portproof.journal/1';
const HEADER_START = `{"journal":"${JOURNAL_VERSION}"`;
const FILES_START = '{"files":';
const KEY_LINE = /^\{"page":"([0-9a-f]{64})"/;

const sha256 = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');

type FileDigest = [path: string, digest: string];

const isUnchanged = ([path, digest]: FileDigest): boolean => isFile(path) && sha256(readFileSync(path)) === digest;

/** Answers of an earlier version of these files must not count. */
function programFiles({ name }: Implementation): FileDigest[] {
  return namedFiles(name)
    .flatMap(withImports)
    .map((path) => [path, sha256(readFileSync(path))]);
}

function mismatch(path: string, problem: string): PortproofError {
  return new PortproofError('portproof_resume_mismatch', `${path} ${problem}`, {
    hint: 'Name a new file to start afresh.',
  });
}

function checkFiles(path: string, files: FileDigest[]): void {
  const [changed] = files.find((file) => !isUnchanged(file)) ?? [];
  if (changed !== undefined) throw mismatch(path, `was written for another version of ${changed}`);
}

function checkHeader(path: string, found: string, wanted: string): void {
  if (found === wanted) return;
  const problem = found.startsWith(HEADER_START)
    ? 'was written for another implementation, corpus or shard'
    : 'is not a file that --resume wrote';
  throw mismatch(path, problem);
}

/**
 * The adapter's answers so far, appended as they come. They are keyed by the page and scored anew on
 * every run, so an edited page, truth or threshold never meets a stale score.
 */
export class Journal {
  readonly #path: string;
  /** Where each answer is in the file. The answers themselves stay on disk. */
  readonly #spans = new Map<string, { start: number; end: number }>();
  /** As they were at the start of the run, until they are on record. */
  #files: FileDigest[] | undefined;

  private constructor(path: string, files: FileDigest[]) {
    this.#path = path;
    this.#files = files;
  }

  /** `selection` is whatever decides which cases run. */
  static async open(path: string, implementation: Implementation, selection: unknown): Promise<Journal> {
    const journal = new Journal(path, programFiles(implementation));
    const run = sha256(JSON.stringify([VERSION, implementation, selection]));
    const header = JSON.stringify({ journal: JOURNAL_VERSION, implementation: implementation.name, run });
    if (!existsSync(path) || statSync(path).size === 0) await writeTextFile(path, `${header}\n`);
    await journal.#index(header).catch((cause: unknown) => {
      if (cause instanceof PortproofError) throw cause;
      throw new PortproofError('portproof_file_unreadable', `cannot read ${path}: ${messageOf(cause)}`, { cause });
    });
    return journal;
  }

  async #index(header: string): Promise<void> {
    const { size } = statSync(this.#path);
    let start = 0;
    for await (const line of linesOf(createReadStream(this.#path), Number.POSITIVE_INFINITY)) {
      const [text, end] = [String(line), start + (line?.length ?? 0)];
      // A run that stopped before its first answer left nothing to protect.
      if (start === 0 && end + 1 === size && text.startsWith(HEADER_START))
        return writeTextFile(this.#path, `${header}\n`);
      if (start === 0) checkHeader(this.#path, text, header);
      // A last line without its line feed was cut off by the interruption.
      else if (end === size) return truncate(this.#path, start);
      if (text.startsWith(FILES_START)) {
        checkFiles(this.#path, JSON.parse(text).files);
        this.#files = undefined;
      }
      const key = KEY_LINE.exec(text)?.[1];
      if (key) this.#spans.set(key, { start, end });
      start = end + 1;
    }
  }

  /** The recorded answer for a page, or else that of `ask`. A crash or a timeout is not recorded, so it is tried again. */
  async answer(page: Page, ask: () => Promise<TimedReply>): Promise<TimedReply> {
    const key = sha256(JSON.stringify(page));
    const span = this.#spans.get(key);
    try {
      if (span)
        return parseJson(
          await buffer(createReadStream(this.#path, span)),
          'an answer',
          JSON_LIMITS.record,
        ) as TimedReply;
      const timed = await ask();
      if (!isCrash(timed.reply)) this.#record(key, timed);
      return timed;
    } catch (cause) {
      throw new PortproofError('portproof_resume_failed', `cannot use ${this.#path}: ${messageOf(cause)}`, { cause });
    }
  }

  #record(page: string, timed: TimedReply): void {
    // A file that changed before the first answer is the adapter's log or cache, and no part of the program.
    const files = this.#files?.filter(isUnchanged);
    const entries = [...(files ? [{ files }] : []), { page, ...timed }];
    appendFileSync(this.#path, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
    this.#files = undefined;
  }

  /** Call it once every case has an answer: a later run must measure the implementation again. */
  remove(): Promise<void> {
    return rm(this.#path, { force: true });
  }
}
