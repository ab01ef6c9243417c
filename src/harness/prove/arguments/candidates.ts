import type { Sample } from '../../../effects/index.js';
import type { Need, Pool } from './pool.js';
import type { Schema } from './schema.js';

/** One value that an argument may take, and the existing thing that it comes from. */
export interface Candidate {
  value: unknown;
  from?: Sample;
}

/** What arguments are made from. */
export interface Materials {
  pool: Pool;
  stateDir: string;
  /** An origin that reaches nobody. */
  nowhere: string;
  /** Whether a value from a reply may be passed back: a path or address could lead outside the run. */
  isSafe(value: string): boolean;
}

export interface Request extends Need, Materials {
  schema: Schema;
  /** The argument's description, and the tool's name and description. */
  about: string;
  toolAbout: string;
  /** A word that nothing in the state has yet. */
  fresh: string;
  /** Whether a new value is likelier to be accepted than an existing one. */
  creating: boolean;
}

export const plain = (...values: unknown[]): Candidate[] => values.map((value) => ({ value }));

/** The first of each list, then the second of each, and so on. */
export function interleaved<T>(...lists: T[][]): T[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, index) => lists.flatMap((list) => list.slice(index, index + 1))).flat();
}

export function distinct(candidates: readonly Candidate[]): Candidate[] {
  const seen = new Set<string>();
  return candidates.filter(({ value }) => !seen.has(JSON.stringify(value)) && seen.add(JSON.stringify(value)));
}
