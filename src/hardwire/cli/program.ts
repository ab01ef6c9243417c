import { Command, CommanderError } from 'commander';
import { refuseRepeats } from '../../platform/flags.js';
import { VERSION } from '../../platform/package.js';
import { inline, printable } from '../../platform/terminal.js';
import { HardwireError } from '../format/error.js';
import type { Network } from '../network/guard.js';
import { diff } from './commands/diff.js';
import { infer } from './commands/infer.js';
import { audit, compile, validate } from './commands/panel.js';
import { probe } from './commands/probe.js';
import { corpus, score } from './commands/score.js';
import { serve } from './commands/serve.js';
import { trace, verify } from './commands/trace.js';
import type { Context, Result } from './io/command.js';
import { Inputs } from './io/inputs.js';
import { refusal } from './io/refusal.js';
import { UsageError } from './io/usage-error.js';

const COMMANDS = [validate, audit, compile, diff, infer, serve, probe, trace, verify, score, corpus];
/** These say that the command could not do its work, and nothing about what it was to judge. */
const IO_CODES = ['hardwire_json_invalid', 'hardwire_browser_unavailable'];

export interface Environment {
  stdin(): AsyncIterable<Uint8Array>;
  stdout(text: string): void;
  stderr(text: string): void;
  network?: Network;
}

const givenTwice = (flag: string): Error => new UsageError(`${flag} is given twice`);

/** The same value, with the characters escaped that JSON lets stand but a terminal or a CI runner would act on. */
function inertJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]|#(?=#(?:vso)?\[)/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function print(result: Result, asJson: boolean, { stdout, stderr }: Environment): void {
  const text = (lines: string[]): string => lines.map((line) => `${inline(line)}\n`).join('');
  stdout(asJson || !result.lines ? `${inertJson(result.json)}\n` : text(result.lines));
  if (result.errors) stderr(text(result.errors));
}

/** Runs `hardwire`. Resolves to 0 on success, 1 on a failed check or coded refusal, and 2 on a usage or I/O error. */
export async function runHardwire(args: string[], environment: Environment): Promise<number> {
  const program = new Command('hardwire')
    .description('Check, compare and draft Hardwire panels. Any file may be - for stdin.')
    .version(VERSION, '-v, --version')
    .option('--json', 'print one JSON document instead of text')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: environment.stdout, writeErr: (text) => environment.stderr(printable(text)) })
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  refuseRepeats(program, givenTwice);

  let status = 0;
  for (const { usage, description, flags, run } of COMMANDS) {
    const command = program.command(usage).description(description);
    flags?.(command);
    refuseRepeats(command, givenTwice);
    command.action(async (...parsed) => {
      const json = program.opts().json === true;
      const context: Context = { inputs: new Inputs(environment.stdin), json, network: environment.network };
      const result = await run(context, ...(parsed as never[])).catch((error: unknown) => {
        if (error instanceof HardwireError && !IO_CODES.includes(error.code)) return refusal(error);
        throw error;
      });
      print(result, json, environment);
      status = result.failed ? 1 : 0;
    });
  }

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    environment.stderr(`error: ${inline(error instanceof Error ? error.message : String(error))}\n`);
    return 2;
  }
}
