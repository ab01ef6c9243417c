import type { Deadline } from '../daemon/deadline.js';
import type { Desktop } from '../daemon/desktop.js';
import type { Caller, Engine } from '../daemon/engine.js';
import type { Turn } from '../daemon/queue.js';
import type { Fields } from '../error.js';
import type { GlobalArgs } from './params.js';

/** SAFE changes nothing in an app. GUARDED does, and is allowed. DANGEROUS needs `--allow-dangerous`. */
export type Safety = 'SAFE' | 'GUARDED' | 'DANGEROUS';

/** One argument. Its key is also its name in HTTP bodies, batches, traces and MCP tools. */
export interface Param {
  type: 'string' | 'integer' | 'boolean';
  description: string;
  /** How usage shows its value. */
  metavar?: string;
  /** Given by position, in the order of declaration. Otherwise it is a flag. */
  positional?: boolean;
  required?: boolean;
  nonEmpty?: boolean;
  /** The default is the key, with dashes. */
  flag?: string;
  short?: string;
  choices?: readonly string[];
  range?: readonly [min: number, max: number];
  /** Left out of traces when it goes into a secure field. */
  secret?: boolean;
  /** A path that the command writes to. */
  output?: boolean;
}

export type Params = Record<string, Param>;
export type Args = Record<string, string | number | boolean | undefined>;

type ValueOf<P extends Param> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : { string: string; integer: number; boolean: boolean }[P['type']];

export type ArgsOf<P extends Params> = {
  [K in keyof P as P[K] extends { required: true } ? K : never]: ValueOf<P[K]>;
} & { [K in keyof P as P[K] extends { required: true } ? never : K]?: ValueOf<P[K]> };

export interface Context {
  engine: Engine;
  caller: Caller;
  deadline: Deadline;
  turn: Turn;
}

interface Declaration<P extends Params> {
  /** `<domain>.<action>`. */
  name: string;
  safety: Safety;
  summary: string;
  params: P;
  /** The fields of `data`, for the reference. */
  returns: string;
  /** The envelope's `command`, where that is not the name. */
  reportsAs?: string;
  /** A shorter `--timeout` counts as this. */
  leastTimeoutMs?: number;
  /** What the command line prints in place of a successful envelope. */
  plain?(data: Fields): string;
}

type Result = Promise<Fields | null>;

interface DesktopCommand<P extends Params> extends Declaration<P> {
  /** Runs in a session, with the desktop to itself. */
  onDesktop(desktop: Desktop, args: ArgsOf<P> & GlobalArgs, context: Context): Result;
}

interface DaemonCommand<P extends Params> extends Declaration<P> {
  inDaemon(context: Context, args: ArgsOf<P> & GlobalArgs): Result;
}

/** One row of the command table. */
export type Command<P extends Params = Params> = DesktopCommand<P> | DaemonCommand<P>;

/** Types a handler's arguments from its params. `checkArgs` makes that true at run time. */
export function command<const P extends Params>(definition: Command<P>): Command {
  return definition as unknown as Command;
}

export function wordsOf({ name }: Pick<Command, 'name'>): [domain: string, action: string] {
  const [domain = '', action = ''] = name.split('.');
  return [domain, action];
}

export function flagOf(key: string, { flag }: Param): string {
  return `--${flag ?? key.replaceAll('_', '-')}`;
}
