import { isObject } from '../../hardwire/format/values.js';
import wire from '../state/wire.cjs';
import { invalid } from './error.js';
import type { Args, ArgsOf, Param, Params, Signature } from './signature.js';

const DAY_MS = 86_400_000;

/** Accepted by every command. */
export const GLOBAL = {
  session: { type: 'string', metavar: 'ID', description: 'The session to use. Default: the active one.' },
  strategy: {
    type: 'string',
    metavar: 'S',
    description: 'How locator text is read: accessibility_id (default), name, id, class_name, xpath or ios_predicate.',
  },
  timeout: {
    type: 'integer',
    metavar: 'MS',
    range: [0, DAY_MS],
    description: `The most time that the command may take. Default: ${wire.DEFAULT_TIMEOUT_MS}. Given to an assertion, it makes that retry.`,
  },
  allow_dangerous: { type: 'boolean', description: 'Permit DANGEROUS commands.' },
  verbose: { type: 'boolean', short: 'v', description: 'Add meta.timing: time and backend requests.' },
} as const satisfies Params;

export type GlobalArgs = ArgsOf<typeof GLOBAL>;

/** An empty value, as from an unset shell variable, would otherwise widen the match unnoticed. */
export const LOCATOR_FLAGS = {
  id: {
    type: 'string',
    nonEmpty: true,
    metavar: 'ID',
    description: 'Match the identifier; failing that, the name, and then the value.',
  },
  role: { type: 'string', nonEmpty: true, metavar: 'ROLE', description: 'Match the role, such as Button or AXButton.' },
  name: {
    type: 'string',
    nonEmpty: true,
    metavar: 'NAME',
    description: 'Match the name that inspect shows, the title or the value.',
  },
  label: { type: 'string', nonEmpty: true, metavar: 'LABEL', description: 'Match the label.' },
  xpath: { type: 'string', nonEmpty: true, metavar: 'XPATH', description: 'Match an XPath over the UI tree.' },
} as const satisfies Params;

export const CHOICE = {
  first_match: { type: 'boolean', description: 'Take the first of several matches.' },
  nth: { type: 'integer', metavar: 'N', range: [1, 1_000_000], description: 'Take this one of the matches, from 1.' },
} as const satisfies Params;

export const TARGET = {
  ref: { type: 'string', positional: true, metavar: 'TARGET', description: 'A ref such as e12, or locator text.' },
  ...LOCATOR_FLAGS,
  ...CHOICE,
} as const satisfies Params;

export const SEARCH = {
  locator: { type: 'string', positional: true, metavar: 'TEXT', description: 'Locator text.' },
  ...LOCATOR_FLAGS,
} as const satisfies Params;

export const BUNDLE = {
  bundle_id: {
    type: 'string',
    positional: true,
    required: true,
    nonEmpty: true,
    metavar: 'BUNDLE',
    description: "The app's bundle id.",
  },
} as const satisfies Params;

export const TYPING = {
  text: { type: 'string', positional: true, required: true, secret: true, metavar: 'TEXT', description: 'The text.' },
  input_method: {
    type: 'string',
    choices: ['paste', 'keys', 'auto'],
    description: 'auto (default) presses keys for a secret or for short ASCII text, and otherwise pastes.',
  },
} as const satisfies Params;

export const SNAPSHOT_MODES = ['full', 'diff', 'brief', 'none'] as const;
export type SnapshotMode = (typeof SNAPSHOT_MODES)[number];

export const SNAPSHOT = {
  snapshot: {
    type: 'string',
    choices: SNAPSHOT_MODES,
    description:
      'The snapshot in the reply; brief is a diff with short entries. Default for element commands: full, or brief over MCP. For others: none.',
  },
} as const satisfies Params;

const TYPES: Record<Param['type'], [expected: string, holds: (value: unknown) => boolean]> = {
  string: ['a string', (value) => typeof value === 'string'],
  integer: ['an integer', Number.isSafeInteger],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
};

/** What is wrong with a value. It is never quoted, since it may be a secret. */
export function problemWith({ type, required, choices, range }: Param, value: unknown): string | undefined {
  if (value === undefined) return required ? 'is required' : undefined;
  const [expected, holds] = TYPES[type];
  if (!holds(value)) return `must be ${expected}`;
  if (choices && !choices.includes(String(value))) return `must be one of ${choices.join(', ')}`;
  if (range && (Number(value) < range[0] || Number(value) > range[1])) return `must be from ${range[0]} to ${range[1]}`;
  return undefined;
}

/** Checks arguments that came as JSON. Null means absent. */
export function checkArgs(command: Signature, input: unknown): Args & GlobalArgs {
  if (!isObject(input)) throw invalid('The arguments must be a JSON object.');
  const params: Params = { ...GLOBAL, ...command.params };
  const args = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== undefined));
  const unknown = Object.keys(args).find((key) => !Object.hasOwn(params, key));
  if (unknown !== undefined) throw invalid(`${command.name} has no argument "${unknown}".`, { key: unknown });
  for (const [key, param] of Object.entries(params)) {
    const problem = param.nonEmpty && args[key] === '' ? 'must not be empty' : problemWith(param, args[key]);
    if (problem) throw invalid(`"${key}" ${problem}.`, { key });
  }
  return args as Args & GlobalArgs;
}
