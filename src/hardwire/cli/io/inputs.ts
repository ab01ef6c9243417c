import { createReadStream } from 'node:fs';
import { readUpTo } from '../../../platform/bounded-read.js';
import { JSON_LIMITS, JsonError, parseJson } from '../../../platform/json-text.js';
import { decodePage } from '../../../platform/page-bytes.js';
import { HardwireError } from '../../format/error.js';
import { normalizePanel } from '../../format/panel.js';
import type { Panel } from '../../format/types.js';
import { UsageError } from './usage-error.js';

const MAX_FILE_MIB = JSON_LIMITS.message.maxBytes / 2 ** 20;

function nameOf(path: string): string {
  return path === '-' ? 'stdin' : path;
}

/** Parses JSON from a file or a flag, which `source` names. */
export function parseInput(content: Uint8Array | string, source: string): unknown {
  try {
    return parseJson(content, source, JSON_LIMITS.message);
  } catch (error) {
    throw error instanceof JsonError ? new HardwireError('hardwire_json_invalid', source, error.detail) : error;
  }
}

/** Checks a file's JSON. A refusal names the file, since a command may read several. */
export function readAs<T>(normalize: (input: unknown) => T, input: unknown, path: string): T {
  try {
    return normalize(input);
  } catch (error) {
    if (!(error instanceof HardwireError)) throw error;
    throw new HardwireError(error.code, error.path, `${error.detail} (in ${nameOf(path)})`);
  }
}

/** Reads the files that a command names. The path `-` is standard input. */
export class Inputs {
  #stdin: (() => AsyncIterable<Uint8Array>) | undefined;

  constructor(stdin: () => AsyncIterable<Uint8Array>) {
    this.#stdin = stdin;
  }

  #open(path: string): AsyncIterable<Uint8Array> {
    if (path !== '-') return createReadStream(path);
    const stdin = this.#stdin;
    if (!stdin) throw new UsageError('only one input can be - (stdin)');
    this.#stdin = undefined;
    return stdin();
  }

  async #bytes(path: string): Promise<Buffer> {
    const bytes = await readUpTo(this.#open(path), MAX_FILE_MIB * 1024 * 1024).catch((error: Error) => {
      throw new UsageError(`cannot read ${nameOf(path)}: ${error.message}`);
    });
    if (!bytes) throw new UsageError(`${nameOf(path)} is larger than ${MAX_FILE_MIB} MiB`);
    return bytes;
  }

  async json(path: string): Promise<unknown> {
    return parseInput(await this.#bytes(path), nameOf(path));
  }

  /** One document or, if several lines each look like a whole object, one a line. */
  async jsonOrLines(path: string): Promise<{ line: number; value: unknown }[]> {
    const bytes = await this.#bytes(path);
    const lines = bytes
      .toString()
      .split('\n')
      .map((text, at) => ({ text: text.trim(), line: at + 1 }))
      .filter(({ text }) => text);
    if (lines.length < 2 || !/^\{.*\}$/s.test(lines[0]?.text ?? ''))
      return [{ line: 1, value: parseInput(bytes, nameOf(path)) }];
    return lines.map(({ text, line }) => ({ line, value: parseInput(text, `${nameOf(path)}, line ${line}`) }));
  }

  async text(path: string): Promise<string> {
    return new TextDecoder().decode(await this.#bytes(path));
  }

  async page(path: string, charset?: string): Promise<string> {
    return decodePage(await this.#bytes(path), charset);
  }

  async panel(path: string): Promise<Panel> {
    return readAs(normalizePanel, await this.json(path), path);
  }
}
