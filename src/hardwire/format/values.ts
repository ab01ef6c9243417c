const RESERVED = new Set(['__proto__', 'constructor', 'prototype']);

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether `value` is a string of 1 to `max` UTF-16 code units. */
export function isText(value: unknown, max: number): value is string {
  return typeof value === 'string' && value.length > 0 && value.length <= max;
}

export function isOneOf<T>(allowed: readonly T[], value: unknown): value is T {
  return allowed.includes(value as T);
}

/** Names that would reach `Object.prototype` in a careless consumer. */
export function isReserved(name: string): boolean {
  return RESERVED.has(name);
}

export function unknownKeys(value: object, allowed: readonly string[]): string[] {
  return Object.keys(value).filter((key) => !allowed.includes(key));
}

/** Orders by id in UTF-16 code units, never by locale. */
export function byId(a: { id: string }, b: { id: string }): number {
  return Number(a.id > b.id) - Number(a.id < b.id);
}

/** Sorting this few names by insertion takes less time than `Array.prototype.sort` needs to start. */
const FEW = 16;

/** Sorts in place, by UTF-16 code units. */
function sort(names: string[]): string[] {
  if (names.length > FEW) return names.sort();
  for (let from = 1; from < names.length; from++) {
    const name = names[from] as string;
    let to = from;
    for (; to > 0 && name < (names[to - 1] as string); to--) names[to] = names[to - 1] as string;
    names[to] = name;
  }
  return names;
}

export function sortedKeys(value: object): string[] {
  return sort(Object.keys(value));
}

export function sortedSet(names: Iterable<string>): string[] {
  return sort([...names]).filter((name, index, sorted) => name !== sorted[index + 1]);
}
