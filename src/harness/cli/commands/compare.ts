import { formatJson } from '../../../platform/files.js';
import { printable } from '../../../platform/terminal.js';
import type { CommandDefinition } from '../command.js';

export const command: CommandDefinition = {
  path: ['compare'],
  define(compare, settle) {
    compare
      .description('show what was fixed and what broke between runs of one corpus or suite')
      .argument('<before>', 'the JSON report to compare with')
      .argument('<after...>', 'JSON reports of later runs or other implementations')
      .option('--json', 'print JSON instead of text')
      .action(async (before: string, after: string[], { json }: { json?: boolean }) => {
        const { compareReports, comparisonText } = await import('../../results/compare/index.js');
        const { readNamedReports } = await import('../../results/compare/read.js');
        const comparison = compareReports(await readNamedReports([before, ...after]));
        process.stdout.write(json ? formatJson(comparison) : printable(comparisonText(comparison)));
        settle(comparison.verdict.pass);
      });
  },
};
