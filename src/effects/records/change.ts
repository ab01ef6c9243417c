import { Bytes } from '../files/bytes.js';

export type Value = string | number | bigint | boolean | null | Bytes;
export type Fields = Readonly<Record<string, Value>>;

/** Where records are kept: a file or database, and a table or JSON path in it. */
export interface Place {
  store: string;
  table?: string;
  /** The store keeps this for itself, as it does an index or a counter: a change, but never a loss. */
  derived?: boolean;
}

/** One record that differs. A file that has no records is one itself. */
export interface Change extends Place {
  key?: string;
  type: 'added' | 'edited' | 'removed';
  before: Fields;
  after: Fields;
  /** The fields that differ. */
  fields: string[];
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  return a instanceof Bytes && b instanceof Bytes ? a.equals(b) : Object.is(a, b) || a === b;
}

/** Equal for equal values, and only for those. */
export function identityOf(value: Value | undefined): string {
  if (value instanceof Bytes) return `#${value.digest()}`;
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

/** Nothing, if the two are the same. */
export function changeOf(place: Place, key: string | undefined, before?: Fields, after?: Fields): Change[] {
  const names = Object.keys({ ...before, ...after });
  const fields = names.filter((name) => !sameValue(before?.[name], after?.[name]));
  if (fields.length === 0 && !before === !after) return [];
  const type = before ? (after ? 'edited' : 'removed') : 'added';
  return [{ ...place, key, type, before: before ?? {}, after: after ?? {}, fields }];
}
