import type { Command } from 'commander';
import { formatJson, writeTextFile } from '../../platform/files.js';
import { printable } from '../../platform/terminal.js';
import { RENDERERS, type ReportFormat } from '../results/renderers.js';
import type { Report } from '../results/report.js';

/** Beside `json`, the file that each format goes to. */
export type OutputOptions = { json?: boolean } & Partial<Record<ReportFormat, string>>;

export function addOutputOptions(command: Command): Command {
  command.option('--json', 'print the JSON report instead of text');
  for (const [flag, { describe }] of Object.entries(RENDERERS)) command.option(`--${flag} <file>`, `write ${describe}`);
  return command;
}

/** Prints a finished run, as JSON or as `toText` has it, and writes the files that were asked for. */
export async function emitReport<R extends Report>(
  report: R,
  options: OutputOptions,
  toText: (report: R) => string,
): Promise<void> {
  process.stdout.write(options.json ? formatJson(report) : printable(toText(report)));
  for (const [format, { render }] of Object.entries(RENDERERS)) {
    const file = options[format as ReportFormat];
    if (file !== undefined) await writeTextFile(file, await render(report));
  }
}
