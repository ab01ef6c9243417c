import { type Change, changeOf, type Fields, identityOf, type Place, sameValue } from './change.js';

export interface Row {
  /** Absent if the table has no key. */
  key?: string;
  fields: Fields;
}

/** Past this many comparisons, what has no key is taken as removed and added, which is the cautious reading. */
const MAX_COMPARISONS = 10_000;

/** Takes out of both lists the items that have the same label, and pairs them. */
export function pairBy<T>(gone: T[], come: T[], label: (item: T) => string | undefined): [T, T][] {
  const waiting = new Map<string | undefined, number[]>();
  for (let index = gone.length - 1; index >= 0; index--) {
    const name = label(gone[index] as T);
    if (name !== undefined) waiting.get(name)?.push(index) ?? waiting.set(name, [index]);
  }
  const [pairs, taken]: [[T, T][], Set<number>] = [[], new Set()];
  keep(come, (item) => {
    const index = waiting.get(label(item))?.pop();
    if (index === undefined) return true;
    pairs.push([gone[index] as T, item]);
    taken.add(index);
    return false;
  });
  keep(gone, (_, index) => !taken.has(index));
  return pairs;
}

function keep<T>(items: T[], wanted: (item: T, index: number) => boolean): void {
  let length = 0;
  for (const [index, item] of items.entries()) if (wanted(item, index)) items[length++] = item;
  items.length = length;
}

/** Takes out, and pairs, the items that share at least half of their fields. */
export function pairAlike<T>(gone: T[], come: T[], fieldsOf: (item: T) => Fields): [T, T][] {
  const pairs: [T, T][] = [];
  if (gone.length * come.length > MAX_COMPARISONS) return pairs;
  keep(gone, (item) => {
    const fields = Object.entries(fieldsOf(item));
    const shared = come.map(fieldsOf).map((other) => fields.filter(([name, value]) => sameValue(value, other[name])));
    const most = Math.max(-1, ...shared.map(({ length }) => length));
    if (most < Math.floor(fields.length / 2)) return true;
    const index = shared.findIndex(({ length }) => length === most);
    pairs.push([item, come.splice(index, 1)[0] as T]);
    return false;
  });
  return pairs;
}

/** Pairs the rows of a table by key. Rows without one are paired by content. */
export function diffRows(place: Place, before: readonly Row[], after: readonly Row[]): Change[] {
  const [gone, come] = [[...before], [...after]];
  const pairs = pairBy(gone, come, ({ key }) => key);
  pairBy(gone, come, ({ key, fields }) => (key === undefined ? contentOf(fields) : undefined));
  if (gone[0]?.key === undefined) pairs.push(...pairAlike(gone, come, ({ fields }) => fields));
  return [
    ...pairs.flatMap(([old, row]) => changeOf(place, row.key, old.fields, row.fields)),
    ...gone.flatMap(({ key, fields }) => changeOf(place, key, fields, undefined)),
    ...come.flatMap(({ key, fields }) => changeOf(place, key, undefined, fields)),
  ];
}

export function contentOf(fields: Fields): string {
  return Object.values(fields).map(identityOf).join();
}

/** A key that reads well. Where `1` and `"1"` share one, its columns still tell the rows apart. */
export function keyOf(fields: Fields, names: readonly string[]): string | undefined {
  const text = (name: string): string => identityOf(fields[name]).replace(/^"([^",\\]+)"$/, '$1');
  return names.length === 0 ? undefined : names.map(text).join();
}
