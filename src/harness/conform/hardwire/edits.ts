import type { Json } from '../../../hardwire/format/types.js';
import { isObject } from '../../../hardwire/format/values.js';

/** Every document that is one small step from `value`: a scalar changed, or a member added or removed. */
function edits(value: Json): Json[] {
  if (Array.isArray(value)) {
    const inner = value.flatMap((item, at) => [value.toSpliced(at, 1), ...edits(item).map((to) => value.with(at, to))]);
    return [[...value, 'x'], ...inner];
  }
  if (isObject(value)) {
    const inner = Object.entries(value).flatMap(([key, item]) => {
      const { [key]: _removed, ...without } = value;
      return [without, ...edits(item).map((to) => ({ ...value, [key]: to }))];
    });
    return [{ ...value, added: 'x' }, ...inner];
  }
  if (typeof value === 'string') return [value.replace(/.?$/su, value.endsWith('a') ? 'b' : 'a'), [value]];
  if (typeof value === 'number') return [value === 0.5 ? 1 : 0.5, String(value)];
  return [!value, Number(value)];
}

/** One of the small edits of `value`; any whole number chooses. The result always differs from `value`. */
export function edited(value: unknown, choice: number): Json {
  const all = edits(value as Json);
  return all[choice % all.length] as Json;
}

/** The same document with the keys of every object in reverse order. */
export function keysReversed(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(keysReversed);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .reverse()
      .map(([key, item]) => [key, keysReversed(item)]),
  );
}
