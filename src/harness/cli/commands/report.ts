import type { CommandDefinition } from '../io/command.js';
import { addOutputOptions, emitReport, type OutputOptions } from '../io/output.js';

export const command: CommandDefinition = {
  path: ['report'],
  define(command, settle) {
    addOutputOptions(command.description('render a stored report, and exit 1 if its verdict is a failure'))
      .argument('<report>', 'a JSON report, as --out or --json gives it')
      .action(async (path: string, options: OutputOptions) => {
        const { readReport } = await import('../../results/report.js');
        const report = await readReport(path);
        await emitReport(report, options);
        settle(report.verdict.pass);
      });
  },
};
