import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { HardwireError } from './error.js';

const INVALID = 'hardwire_json_invalid';

/** Says where the syntax breaks without quoting the text, which may hold a secret. */
function describeSyntaxError(text: string): string {
  const errors: ParseError[] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    return 'is not valid JSON, and is nested too deeply to say where';
  }
  const [{ error, offset } = { error: undefined, offset: 0 }] = errors;
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const cause = error === undefined ? 'invalid syntax' : printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
  return `is not valid JSON: ${cause.toLowerCase()} at line ${lines.length}, column ${(lines.at(-1) ?? '').length + 1}`;
}

function decode(bytes: Uint8Array, source: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new HardwireError(INVALID, source, 'is not UTF-8 text; save it as UTF-8');
  }
}

/** Parses a user's JSON, as UTF-8 bytes or as text, with or without a byte order mark. Errors name `source`. */
export function parseJson(content: Uint8Array | string, source: string): unknown {
  const text = typeof content === 'string' ? content.replace(/^\ufeff/, '') : decode(content, source);
  try {
    return JSON.parse(text);
  } catch {
    throw new HardwireError(INVALID, source, describeSyntaxError(text));
  }
}
