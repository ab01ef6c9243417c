import type { Command } from 'commander';
import { showProgress } from '../../../platform/progress.js';
import type { BenchmarkOptions } from '../../bench/plan.js';
import type { BenchmarkReport } from '../../bench/report.js';
import { wholeNumber } from '../io/options.js';
import { addOutputOptions, emitReport, type OutputOptions } from '../io/output.js';

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The options that every `portproof bench` command has, the output options among them. */
export function addBenchmarkOptions(command: Command): Command {
  return addOutputOptions(
    command
      .option('--no-reference', 'leave out the reference implementation')
      .option('--filter <ids>', 'only these workloads, with commas between; an id may end in *')
      .option('--samples <n>', 'samples of each measurement (default: 20)', wholeNumber(2, 10_000))
      .option('--quick', 'check effects and counts only, with two samples each')
      .option('--gate-times', 'let the budgets for time ratios and sleeps fail the run too')
      .option('--workloads <file>', 'your own workloads')
      .option('--budgets <file>', 'your own budgets')
      .option('--no-budgets', 'only measure'),
  );
}

/** Runs a benchmark with progress on the terminal and emits its report. Resolves to whether it passed. */
export async function benchCommand<Options extends BenchmarkOptions & OutputOptions>(
  options: Options,
  run: (options: Options) => Promise<BenchmarkReport>,
): Promise<boolean> {
  const onProgress = (done: number, total: number, id: string): void => showProgress(`${done}/${total} ${id}`);
  const report = await run({ ...options, onProgress }).finally(() => showProgress(''));
  await emitReport(report, options);
  return report.verdict.pass;
}
