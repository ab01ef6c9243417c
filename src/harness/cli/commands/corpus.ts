import { InvalidArgumentError } from 'commander';
import type { CommandDefinition } from '../io/command.js';
import { addAdapterOptions, addBaselineOptions, wholeNumber } from '../io/options.js';
import { addOutputOptions } from '../io/output.js';
import type { CorpusFlags } from '../runs/corpus.js';

function parseScore(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) <= 100) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 100.');
}

export const command: CommandDefinition = {
  path: ['corpus'],
  define(corpus, settle) {
    addAdapterOptions(corpus)
      .description('score HTML-to-panel inference against ground truth')
      .argument('[path...]', 'fixture folders, .jsonl(.gz) pages or Formasaurus data (default: the shipped fixtures)')
      .option('--filter <text>', 'only the cases with this text in their id, or with this tag or site')
      .option(
        '--fail-under <score>',
        'the least that a case, a port or a labelled figure may get (default: 80)',
        parseScore,
      )
      .option('--resume <file>', 'keep answers in this file, and go on from it after an interruption')
      .option('--seed <n>', 'seed of the bootstrap intervals (default: 0)', wholeNumber(0));
    addBaselineOptions(corpus, { shipped: true });
    addOutputOptions(corpus).action(async (paths: string[], flags: CorpusFlags) => {
      const { corpusCommand } = await import('../runs/corpus.js');
      settle(await corpusCommand(paths, flags));
    });
  },
};
