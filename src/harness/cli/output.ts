import type { Command } from 'commander';
import { formatJson, writeTextFile } from '../../platform/files.js';
import { RENDERERS, type ReportFormat } from '../report/renderers.js';
import { renderText } from '../report/terminal.js';
import type { ReportView } from '../report/view.js';
import type { Report } from '../results/kinds.js';

/** Beside `json`, the file that each format goes to. */
export type OutputOptions = { json?: boolean } & Partial<Record<ReportFormat, string>>;

export function addOutputOptions(command: Command): Command {
  command.option('--json', 'print the JSON report instead of text');
  for (const [flag, { describe }] of Object.entries(RENDERERS)) command.option(`--${flag} <file>`, `write ${describe}`);
  return command;
}

/** Prints `document`, as JSON or as its view has it, and writes the files that were asked for. */
export async function emitView(view: ReportView, document: unknown, options: OutputOptions): Promise<void> {
  process.stdout.write(options.json ? formatJson(document) : renderText(view));
  for (const [format, { render }] of Object.entries(RENDERERS)) {
    const file = options[format as ReportFormat];
    if (file !== undefined) await writeTextFile(file, await render(view, document));
  }
}

export async function emitReport(report: Report, options: OutputOptions): Promise<void> {
  const { viewOf } = await import('../results/report.js');
  await emitView(viewOf(report), report, options);
}
