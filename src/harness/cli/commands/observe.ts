import { addSubjectOptions } from '../../../effects/flags.js';
import type { CommandDefinition } from '../io/command.js';
import { addBaselineOptions, parseShard, wholeNumber } from '../io/options.js';
import { addOutputOptions } from '../io/output.js';
import type { ObserveFlags } from '../runs/observe.js';

export const command: CommandDefinition = {
  path: ['observe'],
  define(observe, settle) {
    addSubjectOptions(
      observe.description("press every button of a web app, and report what each does to the app's data"),
    )
      .option('--sign-in <path?values>', "the sign-in page and its controls' values; $NAME comes from the environment")
      .option(
        '--page <path>',
        'also start from this page, if no link leads to it; repeatable',
        (path, earlier: string[] = []) => [...earlier, path],
      )
      .option('--panel <file>', 'fail unless this panel has every mutation, and no port does more than it declares')
      .option('--write-panel <file>', 'write the operations and pages as a Hardwire panel')
      .option('--write-bindings <file>', 'write how to call each port, for hardwire serve')
      .option('--write-corpus <dir>', 'save the pages and their labels as fixtures for portproof corpus')
      .option('--origin <url>', 'the origin of the written panel (default: that of --panel, or http://localhost)')
      .option('--budget <trials>', 'the most trials to make (default: 2000)', wholeNumber(1))
      .option('--max-time <seconds>', 'start no trial after this long', wholeNumber(1))
      .option('--jobs <n>', 'copies of the app to try at once, each with a browser', wholeNumber(1, 64), 1)
      .option('--shard <i/n>', 'run part i of n; join the parts with portproof merge', parseShard)
      .option('--resume <file>', 'keep each trial in this file, and go on from it if the run ends early');
    addOutputOptions(addBaselineOptions(observe)).action(async (flags: ObserveFlags) => {
      const { observeCommand } = await import('../runs/observe.js');
      settle(await observeCommand(flags));
    });
  },
};
