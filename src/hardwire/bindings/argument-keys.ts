import { isReserved } from '../format/values.js';
import { withoutAccents } from './accents.js';

const MAX_KEY = 64;
const KEY = /^[A-Za-z_][A-Za-z0-9_]{0,63}$/;

const fits = (name: string): boolean => KEY.test(name) && !isReserved(name);

function flatten(name: string): string {
  // The end of a long name is the part that tells it from its neighbours.
  const flat = withoutAccents(name.slice(-4 * MAX_KEY))
    .replace(/[^A-Za-z0-9_]+/g, '_')
    .slice(2 - MAX_KEY)
    .replace(/^_+|_+$/g, '');
  return fits(flat) ? flat : `field_${flat}`.slice(0, MAX_KEY).replace(/_$/, '');
}

/** A distinct argument key for each name. A name that is a valid key keeps it, whatever else flattens to it. */
export function argumentKeys(names: string[]): string[] {
  const reserved = new Set(names.filter(fits));
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return names.map((name) => {
    const stem = reserved.has(name) ? name : flatten(name);
    let key = stem;
    while (taken.has(key) || (key !== name && reserved.has(key))) {
      const count = (counts.get(stem) ?? 1) + 1;
      counts.set(stem, count);
      key = `${stem.slice(0, MAX_KEY - 1 - String(count).length)}_${count}`;
    }
    taken.add(key);
    return key;
  });
}
