import type { MacBenchmarkOptions } from '../../bench/mac/run.js';
import type { CommandDefinition } from '../io/command.js';
import { wholeNumber } from '../io/options.js';
import { addBenchmarkOptions, benchCommand, repeatable } from '../runs/bench.js';
import { milliseconds } from './simulate.js';

export const command: CommandDefinition = {
  path: ['bench', 'mac'],
  define(command, settle) {
    addBenchmarkOptions(
      command
        .description('measure the time, requests and bytes of mac commands, on a simulated Mac')
        .option('--impl <command>', 'another implementation, as a shell command; repeatable', repeatable)
        .option('--stop <command>', 'for each --impl, a shell command that ends its daemon', repeatable)
        .option('--contract-only', "leave out the workloads that need this project's additions")
        .option('--backend <url>', "a real Mac's Appium; the benchmark then drives its Calculator")
        .option('--element-delay <ms>', 'a modelled cost for each element of each tree read', milliseconds)
        .option('--timeout <ms>', 'time allowed for each command (default: 60000)', wholeNumber(1)),
    ).action(async (options: MacBenchmarkOptions) => {
      const { benchMac } = await import('../../bench/mac/run.js');
      settle(await benchCommand(options, benchMac));
    });
  },
};
