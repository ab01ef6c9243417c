import type { Json } from '../../../../hardwire/format/types.js';

export type Given = Json | undefined;
export type Members = Partial<Record<string, Json>>;

export interface Broken {
  requirement: string;
  /** Without `hardwire_`. Any of them is right. */
  codes: string[];
  path: string;
}

/** Every rule that a request breaks. Unlike an implementation, the judge does not stop at the first. */
export class Findings {
  readonly broken: Broken[] = [];
  /** The answer turns on a quirk, or on something else that level `required` leaves open. */
  undecided = false;
  /** One fault brings another with it, so any coded refusal is right. */
  entangled = false;

  /** Notes a broken rule unless it `holds`. */
  need(holds: boolean, requirement: string, code: string | string[], path: string): boolean {
    if (!holds) this.broken.push({ requirement, codes: [code].flat(), path });
    return holds;
  }

  needOnly(keys: readonly string[], object: Members, requirement: string, code: string, path: string): void {
    for (const key of Object.keys(object)) this.need(keys.includes(key), requirement, code, `${path}.${key}`);
  }
}

export function isMembers(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isStr(value: Given, most: number, pattern = /^/): value is string {
  return typeof value === 'string' && value.length >= 1 && value.length <= most && pattern.test(value);
}

export function isAmong(value: Given, words: readonly Given[]): boolean {
  return words.includes(value);
}

export function hasOnly(value: Given, keys: readonly string[]): value is Record<string, Json> {
  return isMembers(value) && Object.keys(value).every((key) => keys.includes(key));
}

/** The same members, but for those that are absent. */
export function present<T extends object>(members: T): T {
  const kept = {} as T;
  for (const key in members) if (members[key] !== undefined) kept[key] = members[key];
  return kept;
}

export const RESERVED = ['__proto__', 'constructor', 'prototype'];
