import type { CommandDefinition } from '../io/command.js';
import { addOutputOptions, emitView, type OutputOptions } from '../io/output.js';

export const command: CommandDefinition = {
  path: ['compare'],
  define(compare, settle) {
    addOutputOptions(compare)
      .description('put runs of one corpus or suite side by side, and exit 1 if a case broke')
      .argument('<before>', 'the JSON report to compare with')
      .argument('<after...>', 'JSON reports of later runs or other implementations')
      .action(async (before: string, after: string[], options: OutputOptions) => {
        const { readNamedReports } = await import('../../results/report.js');
        const { compareReports } = await import('../../results/compare.js');
        const { comparisonView } = await import('../../results/compare-view.js');
        const sides = compareReports(await readNamedReports([before, ...after]));
        await emitView(comparisonView(sides), sides.comparison, options);
        settle(sides.comparison.verdict.pass);
      });
  },
};
