import type { CommandDefinition } from '../io/command.js';
import { addOutputOptions, emitReport, type OutputOptions } from '../io/output.js';

export const command: CommandDefinition = {
  path: ['merge'],
  define(merge, settle) {
    addOutputOptions(merge)
      .description('join the shards of a run into one report and verdict')
      .argument('<report...>', 'the JSON report of every shard, in any order')
      .action(async (paths: string[], options: OutputOptions) => {
        const { readNamedReports } = await import('../../results/report.js');
        const { mergeReports } = await import('../../results/merge.js');
        const report = mergeReports(await readNamedReports(paths));
        await emitReport(report, options);
        settle(report.verdict.pass);
      });
  },
};
