import type { MacConformanceOptions } from '../../conform/mac/index.js';
import type { CommandDefinition } from '../io/command.js';
import { addConformanceOptions, type ConformCommandOptions, conformCommand } from '../io/conform-options.js';
import { parseShard, wholeNumber } from '../io/options.js';

export const command: CommandDefinition = {
  path: ['conform', 'mac'],
  define(command, settle) {
    addConformanceOptions(
      command
        .description('check a program against the mac CLI contract, on a simulated Mac')
        .option('--impl <command>', 'the program, as a shell command (default: the reference)')
        .option('--stop <command>', "a shell command that ends its daemon (default: the program's daemon stop)")
        .option('--backend <url>', "a real Mac's Appium, for the scenarios that need no simulator")
        .option('--timeout <ms>', 'time allowed for each command (default: 60000)', wholeNumber(1))
        .option('--seed <n>', 'the seed of the random command sequences', wholeNumber(0), 0)
        .option('--jobs <n>', 'simulated Macs to run at once', wholeNumber(1, 64), 1)
        .option('--shard <i/n>', 'run part i of n; join the parts with portproof merge', parseShard),
    ).action(async (options: MacConformanceOptions & ConformCommandOptions) => {
      const { conformMac } = await import('../../conform/mac/index.js');
      settle(await conformCommand(options, conformMac));
    });
  },
};
