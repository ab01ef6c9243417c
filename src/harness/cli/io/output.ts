import { resolve } from 'node:path';
import type { Command } from 'commander';
import { messageOf, PortproofError } from '../../../platform/error.js';
import { checkWritable, formatJson, print, writeTextFile } from '../../../platform/files.js';
import { RENDERERS, type ReportFormat } from '../../report/renderers.js';
import { renderText } from '../../report/terminal.js';
import type { ReportView } from '../../report/view.js';
import type { Report } from '../../results/kinds.js';

/** Beside `json`, the file that each format goes to. */
export type OutputOptions = { json?: boolean } & Partial<Record<ReportFormat, string>>;

/** Flags whose file a run needs, which no output may replace. */
const INPUT_FLAGS = ['baseline', 'resume', 'module', 'panel', 'examples', 'workloads', 'budgets'];

function outputsOf(options: OutputOptions): [ReportFormat, string][] {
  return (Object.keys(RENDERERS) as ReportFormat[]).flatMap((format) => {
    const file = options[format];
    return file === undefined ? [] : [[format, file]];
  });
}

/** A run can take hours, so an output that cannot be written, or that would replace another file, stops it at once. */
async function checkOutputs(command: Command): Promise<void> {
  const options = command.opts<OutputOptions & Record<string, unknown>>();
  const uses = new Map<string, string>();
  // A stored report may be rewritten in place.
  const isRewritten = (path: string): boolean => path === options.out && /\.json$/i.test(path);
  for (const path of command.args) if (!isRewritten(path)) uses.set(resolve(path), 'an argument');
  for (const flag of INPUT_FLAGS) {
    for (const path of [options[flag]].flat()) if (typeof path === 'string') uses.set(resolve(path), `--${flag}`);
  }
  for (const [format, file] of outputsOf(options)) {
    await checkWritable(file);
    const use = uses.get(resolve(file));
    if (use) throw new PortproofError('portproof_usage', `--${format} would replace ${file}, which ${use} names too`);
    if (!file.startsWith('/dev/')) uses.set(resolve(file), `--${format}`);
  }
}

export function addOutputOptions(command: Command): Command {
  command.option('--json', 'print the JSON report instead of text');
  for (const [flag, { describe }] of Object.entries(RENDERERS)) command.option(`--${flag} <file>`, `write ${describe}`);
  return command.hook('preAction', checkOutputs);
}

/** Prints `document`, as JSON or as its view has it, and writes the files. One that fails costs none of the others. */
export async function emitView(view: ReportView, document: unknown, options: OutputOptions): Promise<void> {
  const failures: unknown[] = [];
  await print(options.json ? formatJson(document) : renderText(view)).catch((error) => failures.push(error));
  for (const [format, file] of outputsOf(options)) {
    try {
      await writeTextFile(file, await RENDERERS[format].render(view, document));
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 1) throw new PortproofError('portproof_file_unwritable', failures.map(messageOf).join('; '));
  if (failures.length > 0) throw failures[0];
}

export async function emitReport(report: Report, options: OutputOptions): Promise<void> {
  const { viewOf } = await import('../../results/report.js');
  await emitView(viewOf(report), report, options);
}
