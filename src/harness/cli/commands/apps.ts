import type { CommandDefinition } from '../io/command.js';
import { addBaselineOptions, wholeNumber } from '../io/options.js';
import { addOutputOptions } from '../io/output.js';
import type { AppsFlags } from '../runs/apps.js';

export const command: CommandDefinition = {
  path: ['apps'],
  define(apps, settle) {
    apps
      .description('score inference on real applications, started on loopback')
      .argument(
        '[app...]',
        'names of shipped apps, or folders with a recipe.mjs (default: the shipped apps with a truth.json, or all when observing)',
      )
      .option('--verify', 'submit each operation to check its label')
      .option('--observe', 'also run portproof observe on each app, and hold what it finds against the labels')
      .option('--serve', 'observe, then call each port through hardwire serve and compare what changes')
      .option('--update-labels', "observe, and write the proven operations to the app's observed.json")
      .option(
        '--max-time <seconds>',
        'the time for the walk of each app; 0 adds nothing to a resumed one',
        wholeNumber(0),
      )
      .option('--budget <trials>', 'the most trials in the walk of each app (default: 2000)', wholeNumber(1))
      .option('--resume', 'keep the seeds and walks in the cache, and go on with unfinished walks')
      .option('--install', 'install the packages of the apps that are missing')
      .option('--cache <folder>', 'where captured pages, seeds, walks and installed programs go', '.cache/apps')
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
