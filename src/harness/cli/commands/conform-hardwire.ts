import { Option } from 'commander';
import type { HardwireConformanceOptions } from '../../conform/hardwire/index.js';
import { RENDERERS } from '../../report/renderers.js';
import type { CommandDefinition } from '../io/command.js';
import { addConformanceOptions, type ConformCommandOptions, conformCommand } from '../io/conform-options.js';
import { addAdapterOptions, wholeNumber } from '../io/options.js';

type Options = ConformCommandOptions & HardwireConformanceOptions & { export?: string };

/** An export exits 0, which must not be taken for the verdict of a run that was also asked for. */
const NOT_WITH_EXPORT = [
  'impl',
  'module',
  'baseline',
  'updateBaseline',
  'replay',
  'shard',
  'json',
  ...Object.keys(RENDERERS),
];

export const command: CommandDefinition = {
  path: ['conform', 'hardwire'],
  define(program, settle) {
    addConformanceOptions(addAdapterOptions(program))
      .description('check an implementation of the Hardwire panel and trace formats')
      .option('--seed <n>', "seed of the invariants' inputs (default: 1)", wholeNumber(0))
      .option('--runs <n>', 'inputs for each invariant (default: 25)', wholeNumber(1, 100_000))
      .addOption(
        new Option('--replay <id@seed@path>', 'run the one input that broke an invariant').conflicts('updateBaseline'),
      )
      .addOption(
        new Option('--export <file>', 'write the selected cases as JSON, and run nothing').conflicts(NOT_WITH_EXPORT),
      )
      .action(async (options: Options) => {
        if (options.export === undefined) {
          const { conformHardwire } = await import('../../conform/hardwire/index.js');
          settle(await conformCommand(options, conformHardwire));
        } else {
          const { exportVectors } = await import('../../conform/hardwire/export.js');
          process.stderr.write(`Wrote ${await exportVectors(options.export, options)} cases to ${options.export}\n`);
        }
      });
  },
};
