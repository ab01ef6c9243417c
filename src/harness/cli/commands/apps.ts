import type { CommandDefinition } from '../io/command.js';
import { addBaselineOptions, wholeNumber } from '../io/options.js';
import { addOutputOptions } from '../io/output.js';
import type { AppsFlags } from '../runs/apps.js';

export const command: CommandDefinition = {
  path: ['apps'],
  define(apps, settle) {
    apps
      .description('score inference on real applications, started on loopback')
      .argument('[app...]', 'names of shipped apps, or folders with a recipe.mjs (default: all shipped apps)')
      .option('--verify', 'submit each operation to check its label')
      .option('--install', 'install the packages of the apps that are missing')
      .option('--cache <folder>', 'where captured pages and conda-forge programs go', '.cache/apps')
      .option('--no-sandbox', 'run the apps with your own rights, where there is no bubblewrap')
      .option('--impl <command>', 'a program that speaks the adapter protocol')
      .option('--module <file>', "an ES module with Hardwire's export names")
      .option('--timeout <ms>', 'time allowed for each request to it (default: 30000)', wholeNumber(1))
      .option('--fail-under <score>', 'the least that a page or a port may get (default: 80)', wholeNumber(0, 100));
    addBaselineOptions(apps, { shipped: true });
    addOutputOptions(apps).action(async (choices: string[], flags: AppsFlags) => {
      const { appsCommand } = await import('../runs/apps.js');
      settle(await appsCommand(choices, flags));
    });
  },
};
