import { createInterface } from 'node:readline';
import { isObject, unknownKeys } from '../../hardwire/format/values.js';
import { messageOf } from '../../platform/error.js';
import { JsonError, parseJson } from '../../platform/json-text.js';
import { call } from '../client/client.js';
import { type Envelope, failure } from '../contract/envelope.js';
import { type Fields, invalid } from '../contract/error.js';
import type { GlobalArgs } from '../contract/params.js';
import { parseCommandLine } from '../syntax/argv.js';

function parseLine(line: Buffer): { name: string; args: Fields } {
  const entry = parseJson(line, 'the line');
  if (Array.isArray(entry) && entry.every((word) => typeof word === 'string')) {
    const parsed = parseCommandLine(entry);
    if (parsed.kind === 'command') return { name: parsed.command.name, args: parsed.args };
    throw new Error(parsed.kind === 'usage' ? parsed.problem : 'this command cannot be part of a batch');
  }
  if (isObject(entry) && unknownKeys(entry, ['command', 'args']).length === 0) {
    const { command, args = {} } = entry;
    if (typeof command === 'string' && isObject(args)) return { name: command, args };
  }
  throw new Error('write ["element", "click", "e3"] or {"command": "element.click", "args": {"ref": "e3"}}');
}

async function runLine(line: Buffer, number: number, flags: GlobalArgs): Promise<Envelope> {
  try {
    const { name, args } = parseLine(line);
    // Whoever approves the command line `mac batch` cannot see its input, so a line cannot grant itself more.
    return await call(name, { ...flags, ...args, allow_dangerous: flags.allow_dangerous });
  } catch (cause) {
    const problem = cause instanceof JsonError ? `it ${cause.detail}` : messageOf(cause);
    return failure('batch', invalid(`Line ${number}: ${problem}`, { line: number }));
  }
}

/** Answers each line of stdin as it arrives. The batch's global flags are each line's defaults. */
export async function runBatch(flags: GlobalArgs, emit: (envelope: Envelope) => boolean): Promise<boolean> {
  let number = 0;
  try {
    // Latin-1 keeps each line's bytes, so that text in another encoding than UTF-8 is refused and not typed garbled.
    for await (const text of createInterface({ input: process.stdin.setEncoding('latin1'), crlfDelay: Infinity })) {
      number++;
      const line = Buffer.from(text, 'latin1');
      // Trimming also takes off a byte order mark.
      if (line.toString().trim() !== '' && !emit(await runLine(line, number, flags))) return false;
    }
    return true;
  } finally {
    process.stdin.destroy();
  }
}
