import { constants } from 'node:buffer';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { type JsonLimits, scanJson } from './json-scan.js';

export type { JsonLimits };

const MIB = 1024 * 1024;

export const JSON_LIMITS = {
  /** Written by hand: options, labels, a plan. */
  settings: { maxBytes: 8 * MIB, maxValues: 500_000, maxDepth: 256 },
  /** A payload of up to 16 MiB and a million values, with room for indentation, escapes and what wraps it. */
  message: { maxBytes: 64 * MIB, maxValues: 2_100_000 },
  /** A record of a run, with an entry for each case or step: as large as could be written from one string. */
  record: {
    maxBytes: constants.MAX_STRING_LENGTH,
    maxValues: 50_000_000,
    maxMembers: 2_000_000,
    maxDepth: 1024,
    objectOnly: true,
  },
} as const satisfies Record<string, JsonLimits>;

/** JSON that is refused. `detail` continues a sentence whose subject is `source`, and quotes no value. */
export class JsonError extends Error {
  override readonly name: string = 'JsonError';

  constructor(
    readonly source: string,
    readonly reason: 'encoding' | 'syntax' | 'repeated-key' | 'limit',
    readonly detail: string,
  ) {
    super(`${source} ${detail}`);
  }
}

function position(text: string, offset: number): string {
  let line = 1;
  let start = 0;
  for (const end of text.slice(0, offset).matchAll(/\r\n?|\n/g)) {
    line++;
    start = end.index + end[0].length;
  }
  return `line ${line}, column ${offset - start + 1}`;
}

/** Says where the syntax first breaks. `JSON.parse` would quote the text, which may hold a secret. */
function syntaxError(text: string, source: string): JsonError {
  const refuse = (detail: string): JsonError => new JsonError(source, 'syntax', `is not valid JSON${detail}`);
  const onError = (code: number, offset: number): never => {
    const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
    throw refuse(`: ${cause.toLowerCase()} at ${position(text, offset)}`);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
    return refuse('');
  } catch (error) {
    return error instanceof JsonError ? error : refuse(', and is nested too deeply to say where');
  }
}

function decode(bytes: Uint8Array, source: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new JsonError(source, 'encoding', 'is not UTF-8 text; save it as UTF-8');
  }
}

export function tooManyBytes(source: string, { maxBytes }: JsonLimits): JsonError {
  const size = maxBytes < MIB ? `${maxBytes} bytes` : `${Math.round(maxBytes / MIB)} MiB`;
  return new JsonError(source, 'limit', `is larger than ${size}`);
}

/**
 * Parses someone else's JSON, as UTF-8 bytes or as text, with or without a byte order mark. Throws a `JsonError`.
 * A key given twice is refused, since readers disagree on which counts. Limits are checked before any value is built.
 */
export function parseJson(
  content: Uint8Array | string,
  source: string,
  limits: JsonLimits = JSON_LIMITS.message,
): unknown {
  if (Buffer.byteLength(content) > limits.maxBytes) throw tooManyBytes(source, limits);
  const text = typeof content === 'string' ? content.replace(/^\ufeff/, '') : decode(content, source);
  if (limits.objectOnly && /^\s*\[/.test(text)) throw new JsonError(source, 'limit', 'must hold a JSON object');
  const { excess, repeated } = scanJson(text, limits);
  if (excess) throw new JsonError(source, 'limit', excess);

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw syntaxError(text, source);
  }
  if (!repeated) return value;
  const key = repeated.key.length > 80 ? 'a key' : `the key ${repeated.key}`;
  throw new JsonError(source, 'repeated-key', `gives ${key} twice, again at ${position(text, repeated.offset)}`);
}
