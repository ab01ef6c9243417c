import { isObject } from './values.js';

/** What a JSON value held at one time. Comparing members by identity is several times as fast as writing it as text. */
export class Snapshot {
  readonly #arrays: { array: unknown[]; items: unknown[] }[] = [];
  readonly #objects: { object: Record<string, unknown>; keys: string[]; values: unknown[] }[] = [];

  constructor(value: unknown) {
    this.#note(value);
  }

  #note(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    const values = Object.values(value);
    if (isObject(value)) this.#objects.push({ object: value, keys: Object.keys(value), values });
    else this.#arrays.push({ array: value as unknown[], items: values });
    for (const member of values) this.#note(member);
  }

  /** Whether nothing has been added, removed or replaced since, at any depth. */
  isCurrent(): boolean {
    for (const { object, keys, values } of this.#objects) {
      let at = 0;
      for (const key in object) if (key !== keys[at] || object[key] !== values[at++]) return false;
      if (at !== keys.length) return false;
    }
    for (const { array, items } of this.#arrays) {
      if (array.length !== items.length) return false;
      for (let at = 0; at < items.length; at++) if (array[at] !== items[at]) return false;
    }
    return true;
  }
}
