import { type Command, InvalidArgumentError } from 'commander';
import type { Shard } from '../../report/envelope.js';

/** A parser for an option that takes a whole number. The default maximum is the longest delay of a timer. */
export function wholeNumber(min: number, max: number = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Give i/n, with i from 1 to n.');
  return { index, count };
}

export interface AdapterOptions {
  impl?: string;
  module?: string;
  timeout?: number;
  jobs: number;
  shard?: Shard;
}

export function addAdapterOptions(command: Command): Command {
  return command
    .option('--impl <command>', 'a program that speaks the adapter protocol')
    .option('--module <file>', "an ES module with Hardwire's export names")
    .option('--timeout <ms>', 'time allowed for each request (default: 30000)', wholeNumber(1))
    .option('--jobs <n>', 'adapter processes to run at once', wholeNumber(1, 256), 1)
    .option('--shard <i/n>', 'run part i of n; join the parts with portproof merge', parseShard);
}

/** The flags that `openBaseline` settles. With `shipped`, the job has a baseline of its own that can be left out. */
export function addBaselineOptions(command: Command, { shipped = false } = {}): Command {
  command.option('--baseline <file>', 'known failures, which do not fail the run');
  if (shipped) command.option('--no-baseline', 'leave out the shipped baseline');
  return command
    .option('--update-baseline', 'write the failures of this run to the baseline, unless one is a new unsafe error')
    .option('--accept-unsafe', 'let --update-baseline list new unsafe errors too');
}
