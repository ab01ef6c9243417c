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

/** For a message. */
export function listed(words: readonly string[]): string {
  return words.join(', ');
}

/** By UTF-16 code units, as every order of the format is. */
export function sortedKeys(value: object): string[] {
  return Object.keys(value).sort();
}

export function sortedSet(names: Iterable<string>): string[] {
  return [...new Set(names)].sort();
}
