import type { Tool } from '@modelcontextprotocol/client';
import type { Evidence, Sent } from '../../../effects/index.js';

/** What a client assumes of a tool that says nothing. These are the cautious values, which no call can contradict. */
export const DEFAULTS = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };

export type Hint = keyof typeof DEFAULTS;
export type Hints = Record<Hint, boolean>;
export const HINTS = Object.keys(DEFAULTS) as Hint[];

export interface Seen {
  changes: Evidence[];
  omitted: number;
  sent: Sent[];
}

/** A call, and if it changed something, a second equal one. */
export interface Pair {
  first: Seen;
  second?: Seen;
}

const mails = ({ sent }: Seen): boolean => sent.some(({ type }) => type === 'mail');
const overwrites = ({ changes }: Seen): boolean =>
  changes.some(({ weight }) => weight === 'lost' || weight === 'replaced');

export const loses = ({ first, second }: Pair): boolean =>
  [first, second].some((seen) => seen?.changes.some(({ weight }) => weight === 'lost'));

/** For each hint, the call of a pair that shows its bold value to be false. */
export const REFUTATIONS: Record<Hint, (pair: Pair) => Seen | undefined> = {
  readOnlyHint: ({ first }) => (first.changes.length > 0 || mails(first) ? first : undefined),
  destructiveHint: ({ first, second }) => [first, second].find((seen) => seen && overwrites(seen)),
  // A renewed "last modified" stamp is the same state again.
  idempotentHint: ({ second }) =>
    second && (second.changes.some(({ weight }) => weight !== 'upkeep') || mails(second)) ? second : undefined,
  openWorldHint: ({ first, second }) => [first, second].find((seen) => seen?.sent.length),
};

export function declaredBy({ annotations }: Tool): Partial<Hints> {
  return Object.fromEntries(
    HINTS.flatMap((hint) => (typeof annotations?.[hint] === 'boolean' ? [[hint, annotations[hint]]] : [])),
  );
}

/** The hints of a tool that a call could contradict. */
export function claimsOf(tool: Tool): Hint[] {
  return HINTS.filter((hint) => tool.annotations?.[hint] === !DEFAULTS[hint]);
}
