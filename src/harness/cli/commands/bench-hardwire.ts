import type { HardwireBenchmarkOptions } from '../../bench/hardwire/run.js';
import type { CommandDefinition } from '../io/command.js';
import { wholeNumber } from '../io/options.js';
import { addBenchmarkOptions, benchCommand, repeatable } from '../runs/bench.js';

export const command: CommandDefinition = {
  path: ['bench', 'hardwire'],
  define(command, settle) {
    addBenchmarkOptions(
      command
        .description('measure validation, digests, traces and inference, beside ajv and parsing alone')
        .argument('[pages...]', 'the pages for inference, as for portproof corpus (default: the fixtures)')
        .option('--module <file>', "an ES module with Hardwire's export names; repeatable", repeatable)
        .option('--timeout <ms>', 'time allowed for each workload (default: 600000)', wholeNumber(1)),
    ).action(async (paths: string[], options: HardwireBenchmarkOptions) => {
      const { benchHardwire } = await import('../../bench/hardwire/run.js');
      settle(await benchCommand({ ...options, paths }, benchHardwire));
    });
  },
};
