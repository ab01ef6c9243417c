import type { Command } from '../commands/definition.js';
import { COMMANDS } from '../commands/table.js';
import { GLOBAL } from '../contract/params.js';
import type { Param, Params } from '../contract/signature.js';
import { flagOf, wordsOf } from '../contract/signature.js';
import { CLI_FLAGS } from './argv.js';
import { TOOLS } from './tools.js';

export const GLOBAL_FLAGS: Params = { ...GLOBAL, ...CLI_FLAGS };

/** How an argument is written, such as `--depth N`. */
export function syntaxOf(key: string, param: Param): string {
  const value = param.choices?.join('|') ?? param.metavar;
  if (param.positional) return value ?? key;
  return [param.short && `-${param.short},`, flagOf(key, param), value].filter(Boolean).join(' ');
}

export function synopsisOf(command: Command): string {
  const positionals = Object.entries(command.params)
    .filter(([, { positional }]) => positional)
    .map(([key, param]) => (param.required ? syntaxOf(key, param) : `[${syntaxOf(key, param)}]`));
  return [...wordsOf(command), ...positionals].join(' ');
}

function columns(title: string, rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.length > 0 ? ['', `${title}:`, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)] : [];
}

const paramRows = (params: Params): [string, string][] =>
  Object.entries(params).map(([key, param]) => [syntaxOf(key, param), param.description]);

export function usageOf(topic: string): string {
  const command = COMMANDS.find(({ name }) => name === topic);
  if (command) return `usage: mac ${synopsisOf(command)} [flags]`;
  if (topic in TOOLS) return `usage: mac ${topic.replace('.', ' ')} [flags]`;
  return `usage: mac ${topic || '<domain>'} <action> [arguments] [flags]`;
}

/** For a command, a domain, or everything. */
export function helpFor(topic: string): string {
  const command = COMMANDS.find(({ name }) => name === topic);
  const isInTopic = (name: string): boolean => topic === '' || `${name}.`.startsWith(`${topic}.`);
  const body = command
    ? [
        '',
        command.summary,
        `${command.safety}. Data: ${command.returns}.`,
        ...columns('Arguments', paramRows(command.params)),
      ]
    : columns('Commands', [
        ...COMMANDS.filter(({ name }) => isInTopic(name)).map((row): [string, string] => [
          synopsisOf(row),
          row.summary,
        ]),
        ...Object.entries(TOOLS)
          .filter(([name]) => isInTopic(name))
          .map(([name, summary]): [string, string] => [name.replace('.', ' '), summary]),
      ]);
  return [usageOf(topic), ...body, ...columns('Global flags', paramRows(GLOBAL_FLAGS)), ''].join('\n');
}
