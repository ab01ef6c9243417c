import { closest, distance } from 'fastest-levenshtein';
import { inline } from '../../platform/terminal.js';
import type { Command } from '../commands/definition.js';
import { COMMANDS, findCommand } from '../commands/table.js';
import { GLOBAL, type GlobalArgs, LOCATOR_FLAGS, problemWith, TARGET } from '../contract/params.js';
import type { Args, Param, Params } from '../contract/signature.js';
import { flagOf } from '../contract/signature.js';
import { isRef } from '../desktop/refs.js';
import { isTool, TOOLS, type Tool } from './tools.js';

/** Global flags that never reach a command. */
export const CLI_FLAGS = {
  pretty: { type: 'boolean', description: 'Print text in place of JSON.' },
  debug: { type: 'boolean', description: 'The same as --verbose.' },
  help: { type: 'boolean', short: 'h', description: 'Show help.' },
  version: { type: 'boolean', description: 'Show the version.' },
} as const satisfies Params;

export type CommandLine =
  | { kind: 'command'; command: Command; args: Args & GlobalArgs; pretty: boolean }
  | { kind: 'tool'; tool: Tool; args: GlobalArgs; pretty: boolean }
  | { kind: 'help'; topic: string }
  | { kind: 'version' }
  | { kind: 'usage'; topic: string; problem: string };

class UsageError extends Error {}

/** What has been read of the command's name, and the number of the word in hand, from 1. */
interface Position {
  topic: string;
  place: number;
}

const TYPO_DISTANCE = 2;

const NAMES = [...COMMANDS.map(({ name }) => name), ...Object.keys(TOOLS)];

/** As with Python's argparse, a negative number or a word with a space in it is no flag. */
function isFlag(word: string): boolean {
  return /^--[\w-]+=/.test(word) || (/^-\S+$/.test(word) && !/^-\d*\.?\d+$/.test(word));
}

function convert({ type }: Param, word: string): string | number {
  return type === 'integer' && /^[-+]?\d+$/.test(word) ? Number(word) : word;
}

/** Whether a stray word after this domain or command could be text for a secure field. */
function takesSecret(topic: string): boolean {
  const commands = COMMANDS.filter(({ name }) => `${name}.`.startsWith(`${topic}.`));
  return commands.some(({ params }) => Object.values(params).some(({ secret }) => secret));
}

/** Names a word that is none of `known`: as it was given, or by its place if it may be a password. */
function unknown(kind: string, word: string, known: string[], { topic, place }: Position): string {
  const nearest = closest(word, known);
  const guess = distance(word, nearest) <= TYPO_DISTANCE && nearest.length > 2 * TYPO_DISTANCE ? nearest : undefined;
  const named = takesSecret(topic) ? `at argument ${place}` : inline(word);
  return `unknown ${kind} ${named}${guess ? ` (did you mean ${guess}?)` : ''}`;
}

/** Takes a flag's value from the word itself, or from the front of `rest`. */
function readFlag(word: string, rest: string[], params: Params, position: Position): Args {
  const [, flag = '', attached] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  const flags = Object.entries(params).filter(([, { positional }]) => !positional);
  const entry = flags.find(
    ([key, param]) => flag === flagOf(key, param) || (param.short && flag === `-${param.short}`),
  );
  if (!entry) {
    const known = flags.map(([key, param]) => flagOf(key, param));
    throw new UsageError(`${unknown('flag', flag, known, position)}. Put -- before text that starts with a dash`);
  }
  const [key, param] = entry;
  if (param.type === 'boolean') {
    if (attached !== undefined) throw new UsageError(`${flag} takes no value`);
    return { [key]: true };
  }
  const value = attached ?? (rest[0] === undefined || isFlag(rest[0]) ? undefined : rest.shift());
  if (value === undefined) throw new UsageError(`${flag} needs a value. Write ${flag}=VALUE if it starts with a dash`);
  return { [key]: convert(param, value) };
}

/** Were the later of two uses of a locator flag to win, the first would not count. */
function addFlag(given: Args, flag: Args): void {
  const key = Object.keys(TARGET).find((name) => name in flag && name in given);
  if (key && flag[key] !== given[key]) throw new UsageError('a locator flag is given twice');
  Object.assign(given, flag);
}

/** Required arguments get their words first. Spare words go to optional ones, a listed choice to its own. */
function assignPositionals(words: string[], params: Params): Args {
  const slots = Object.entries(params).filter(([, { positional }]) => positional);
  if (words.length > slots.length) throw new UsageError('too many arguments. Quote text that has spaces');
  const optional = slots.filter(([, { required }]) => !required);
  const isChosen = ([, { choices }]: [string, Param]): number => Number(choices?.includes(words.at(-1) ?? '') ?? false);
  const spare = Math.max(0, words.length - (slots.length - optional.length));
  const filled = optional.toSorted((a, b) => isChosen(b) - isChosen(a)).slice(0, spare);
  const used = slots.filter((slot) => slot[1].required || filled.includes(slot)).slice(0, words.length);
  return Object.fromEntries(used.map(([key, param], position) => [key, convert(param, words[position] as string)]));
}

/**
 * Locator text beside a flag that names the element is most likely half of a text whose quotes were forgotten.
 * Beside --role it narrows the search, unless the command takes text of its own.
 */
function hasStrayWord(params: Params, args: Args): boolean {
  const word = params.ref?.positional ? args.ref : args.locator;
  if (typeof word !== 'string' || isRef(word)) return false;
  const takesText = Object.values(params).some(({ secret }) => secret);
  return Object.keys(LOCATOR_FLAGS).some((key) => key in args && (takesText || key !== 'role'));
}

/** Reads `[flags] <domain> <action> [arguments and flags]`. */
export function parseCommandLine(argv: readonly string[]): CommandLine {
  const rest = [...argv];
  const words: string[] = [];
  const given: Args = {};
  let topic = '';
  let flagsEnded = false;
  const paramsOf = (): Params => ({ ...findCommand(topic)?.params, ...GLOBAL, ...CLI_FLAGS });
  try {
    for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
      const position = { topic, place: argv.length - rest.length };
      if (!flagsEnded && word === '--') flagsEnded = true;
      else if (!flagsEnded && isFlag(word)) addFlag(given, readFlag(word, rest, paramsOf(), position));
      else if (NAMES.includes(topic)) words.push(word);
      else {
        const prefix = topic && `${topic}.`;
        const next = NAMES.filter((name) => name.startsWith(prefix)).map(
          (name) => name.split('.')[topic ? 1 : 0] ?? '',
        );
        if (!next.includes(word)) throw new UsageError(unknown(topic ? 'action' : 'command', word, next, position));
        topic = prefix + word;
      }
    }
    const { pretty, debug, help, version, ...flags } = given;
    if (help) return { kind: 'help', topic };
    if (version) return { kind: 'version' };

    const params = paramsOf();
    const args: Args = { ...flags, ...assignPositionals(words, params), ...(debug ? { verbose: true } : {}) };
    for (const [key, param] of Object.entries(params)) {
      const problem = problemWith(param, args[key]);
      if (problem) throw new UsageError(`${param.positional ? (param.metavar ?? key) : flagOf(key, param)} ${problem}`);
    }
    if (hasStrayWord(params, args))
      throw new UsageError('a stray word stands beside the locator flags. Quote text that has spaces');
    const command = findCommand(topic);
    if (command) return { kind: 'command', command, args, pretty: pretty === true };
    if (isTool(topic)) return { kind: 'tool', tool: topic, args, pretty: pretty === true };
    throw new UsageError(topic ? 'an action is required' : 'a command is required');
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { kind: 'usage', topic, problem: error.message };
  }
}
