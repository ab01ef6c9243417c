import { type Command, Option } from 'commander';
import { showProgress } from '../../../platform/progress.js';
import type { ConformanceReport } from '../../conform/report.js';
import type { ConformanceOptions } from '../../conform/run.js';
import { LEVELS } from '../../conform/suite.js';
import { interruption } from './interruption.js';
import { addBaselineOptions } from './options.js';
import { addOutputOptions, emitReport, type OutputOptions } from './output.js';

export type ConformCommandOptions = ConformanceOptions & OutputOptions;

function addProfiles(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim().toLowerCase())];
}

/** The options that every `portproof conform` command has, the output options among them. */
export function addConformanceOptions(command: Command): Command {
  command
    .addOption(new Option('--level <level>', 'the rules to hold it to').choices(LEVELS).default('required'))
    .option('--profile <names>', 'only these parts of the contract, with commas between', addProfiles)
    .option('--filter <text>', 'only the cases of this requirement, or with this text in their id');
  return addOutputOptions(addBaselineOptions(command));
}

/** Runs a suite with progress on the terminal and emits its report. Resolves to whether it passed. */
export async function conformCommand<Options extends ConformCommandOptions>(
  options: Options,
  run: (options: Options) => Promise<ConformanceReport>,
): Promise<boolean> {
  const onProgress = (done: number, total: number, id: string): void => showProgress(`${done}/${total} ${id}`);
  const report = await run({ ...options, onProgress, signal: interruption() }).finally(() => showProgress(''));
  await emitReport(report, options);
  return report.verdict.pass;
}
