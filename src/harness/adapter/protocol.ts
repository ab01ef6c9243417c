import { randomUUID } from 'node:crypto';
import { isObject } from '../../hardwire/format/values.js';
import { parseJson } from '../../platform/json-text.js';

export interface AdapterError {
  code: string;
  path?: string;
  message?: string;
}

/** What became of one request. `crash` covers an exit, a garbled line and a flood. */
export type Reply =
  | { status: 'result'; result: Record<string, unknown> }
  | { status: 'error'; error: AdapterError }
  | { status: 'unsupported' }
  | { status: 'crash' | 'timeout'; detail: string };

const LITERAL_MARK = randomUUID();
const MARKED_LITERAL = new RegExp(`"${LITERAL_MARK}([^"]*)"`, 'g');

/** A number that `toWire` spells as given, where `JSON.stringify` would rewrite it: `1.0`, `-0`, `1e999`. */
export class NumberLiteral {
  constructor(readonly text: string) {}

  toJSON(): string {
    return LITERAL_MARK + this.text;
  }
}

/** JSON on one line. U+0085, U+2028 and U+2029 are escaped, since some line readers split at them. */
export function toWire(value: unknown): string {
  // On megabytes, a search for each unit is far faster than one regular expression for all three.
  return JSON.stringify(value)
    .replace(MARKED_LITERAL, '$1')
    .replaceAll('\x85', '\\u0085')
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029');
}

function isAdapterError(value: unknown): value is AdapterError {
  return (
    isObject(value) &&
    typeof value.code === 'string' &&
    [value.path, value.message].every((text) => text === undefined || typeof text === 'string')
  );
}

/** The reply to request `id`, or nothing if the line is not exactly one of the three answers to it. */
export function parseReply(line: string, id: number): Reply | undefined {
  let message: unknown;
  try {
    message = parseJson(line, 'the reply');
  } catch {
    return undefined;
  }
  if (!isObject(message) || message.id !== id) return undefined;
  const { result, error, unsupported } = message;
  if ([result, error, unsupported].filter((answer) => answer !== undefined).length !== 1) return undefined;
  if (isObject(result)) return { status: 'result', result };
  if (isAdapterError(error)) return { status: 'error', error };
  return unsupported === true ? { status: 'unsupported' } : undefined;
}
