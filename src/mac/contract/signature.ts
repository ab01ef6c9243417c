import type { Fields } from './error.js';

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

/** What a command is called and takes. Its handler is apart, so that traces can describe commands that run them. */
export interface Signature<P extends Params = Params> {
  /** `<domain>.<action>`. */
  name: string;
  safety: Safety;
  /** On a SAFE command that changes what the daemon keeps, or writes a file. It is then no read. */
  writes?: true;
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

export function wordsOf({ name }: Pick<Signature, 'name'>): [domain: string, action: string] {
  const [domain = '', action = ''] = name.split('.');
  return [domain, action];
}

export function flagOf(key: string, { flag }: Param): string {
  return `--${flag ?? key.replaceAll('_', '-')}`;
}
