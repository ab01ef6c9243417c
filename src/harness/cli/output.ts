import type { Command } from 'commander';
import { formatJson, writeTextFile } from '../files.js';
import type { ReportEnvelope } from '../report/envelope.js';

export interface OutputOptions {
  json?: boolean;
  out?: string;
}

export function addOutputOptions(command: Command): Command {
  return command
    .option('--json', 'print the JSON report instead of text')
    .option('--out <file>', 'write the JSON report');
}

/** Prints a finished run, as JSON or as `toText` has it, and writes the files that were asked for. */
export async function emitReport<R extends ReportEnvelope<string>>(
  report: R,
  options: OutputOptions,
  toText: (report: R) => string,
): Promise<void> {
  process.stdout.write(options.json ? formatJson(report) : printable(toText(report)));
  if (options.out) await writeTextFile(options.out, formatJson(report));
}

/** Text from pages and adapters must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}
