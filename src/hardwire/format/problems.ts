import { HardwireError } from './error.js';
import { isText, listed, unknownKeys } from './values.js';

/** One broken rule in a panel. */
export interface Problem {
  code: string;
  path: string;
  detail: string;
  /** For a misspelt key or value: what was written, and what may stand there. */
  choice?: { given: string; allowed: readonly string[] };
}

/**
 * Receives problems in checking order. If it returns, checking goes on, and what the checker
 * then builds is good only for finding further problems.
 */
export type Complain = (problem: Problem) => void;

export function throwProblem({ code, path, detail }: Problem): never {
  throw new HardwireError(code, path, detail);
}

export function checkKeys(
  value: object,
  allowed: readonly string[],
  code: string,
  path: string,
  complain: Complain,
): void {
  for (const given of unknownKeys(value, allowed)) {
    complain({ code, path: `${path}.${given}`, detail: 'is not a known key', choice: { given, allowed } });
  }
}

export function checkText(value: unknown, max: number, path: string, complain: Complain): value is string {
  if (isText(value, max)) return true;
  complain({ code: 'hardwire_schema_invalid', path, detail: `must be a string of 1 to ${max} UTF-16 code units` });
  return false;
}

export function checkChoice<T extends string>(
  value: unknown,
  allowed: readonly T[],
  code: string,
  path: string,
  complain: Complain,
): value is T {
  if (allowed.includes(value as T)) return true;
  const choice = typeof value === 'string' ? { given: value, allowed } : undefined;
  complain({ code, path, detail: `must be one of ${listed(allowed)}`, choice });
  return false;
}
