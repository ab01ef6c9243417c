import { parseJson } from '../../platform/json-text.js';
import { schemaViolation } from '../documents/schemas.js';
import { commandOf, reportedName } from './contract.js';
import { Failure, mustFit } from './failure.js';
import type { Invocation } from './invocation.js';
import type { Output } from './shell.js';

export interface Envelope {
  ok: boolean;
  command: string;
  session_id: string | null;
  data: Record<string, unknown> | null;
  error: { code: string; message: string } | null;
}

export interface Reply extends Output {
  /** Absent where text or a usage error was expected. */
  envelope?: Envelope;
}

/** Flags of ours that change the shape of `data`. */
const RESHAPING = ['--compact', '--snapshot', '--gone'];

export function parseLine(line: string, output: Output): unknown {
  try {
    return parseJson(line, 'the reply');
  } catch {
    const status = line || output.exit === 2 ? 'fail' : 'crash';
    const said = (line || output.stderr).trim().slice(0, 300) || 'nothing';
    throw new Failure(`exit status ${output.exit} and no JSON; it printed ${said}`, { status });
  }
}

export function checkSchema(name: 'mac-envelope' | 'mac-data', reply: unknown): Envelope {
  const violation = schemaViolation(name, reply);
  if (violation) throw new Failure(`the reply breaks ${name}.schema.json: ${violation}`, { actual: reply });
  return reply as Envelope;
}

function envelopeOf(args: string[], output: Output): Envelope {
  const line = output.stdout.replace(/\r?\n$/, '');
  const envelope = checkSchema('mac-envelope', parseLine(line, output));
  if (line.includes('\n')) throw new Failure('the envelope is not on one line');
  mustFit(`with ok ${envelope.ok}, the exit status`, envelope.ok ? 0 : 1, output.exit);
  const command = commandOf(args);
  mustFit('reply.command', command && reportedName(command), envelope.command);
  return args.some((word) => RESHAPING.includes(word)) ? envelope : checkSchema('mac-data', envelope);
}

/** Holds any output to the rules that every command has, and to the ending that was expected of this one. */
export function judge({ run, expect = 'ok' }: Invocation, output: Output): Reply {
  const endings = [expect].flat();
  if (expect === 'text') return output;
  if (expect === 'usage' || (endings.includes('usage') && output.exit === 2)) {
    mustFit('a usage error', { exit: 2, stdout: '', stderr: { $regex: '\\S' } }, output);
    return output;
  }
  const envelope = envelopeOf(run, output);
  const ending = envelope.error?.code ?? 'ok';
  if (expect !== 'any' && !endings.includes(ending)) {
    const message = envelope.error ? ` (${envelope.error.message})` : '';
    throw new Failure(`got ${ending}${message}, expected ${endings.join(' or ')}`, { actual: envelope });
  }
  return { ...output, envelope };
}
