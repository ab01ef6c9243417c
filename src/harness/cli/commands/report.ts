import type { CommandDefinition } from '../command.js';
import { addOutputOptions, emitReport, type OutputOptions } from '../output.js';

export const command: CommandDefinition = {
  path: ['report'],
  define(command) {
    addOutputOptions(command.description('render a stored report; exits 0 whatever its verdict'))
      .argument('<report>', 'a JSON report, as --out or --json gives it')
      .action(async (path: string, options: OutputOptions) => {
        const { readReport } = await import('../../report/report.js');
        const { reportText } = await import('../../report/text.js');
        await emitReport(await readReport(path), options, reportText);
      });
  },
};
