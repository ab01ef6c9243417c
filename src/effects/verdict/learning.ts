// From the changes that control runs made, to the narrowest masks that explain them.
import type { Change } from '../records/change.js';
import { shapeOf, wordsOf } from '../records/words.js';
import { type Mask, wildcard } from './ignore.js';

const LOG = / (logs?|logging|audit|access|trace|telemetry|metrics|attempts?|visits?|requests) /;
const SESSION = / (sess|sessions?|auth tokens?) /;
const CACHE = / (cached?|caches|tmp|temp|locks?|pycache) /;
/** Columns that say what sort of row this is, in a table that holds several sorts. */
const SORT = / (type|kind|key|name|category) $/;

const labelOf = ({ store, table }: Change): string => shapeOf(store) + (table ? `:${shapeOf(table)}` : '');
const shown = (label: string): string => label.replaceAll('#', '*');

/** A table's name says what it holds. The name of a file counts only where it has no tables of its own. */
const namesOf = ({ store, table }: Change): string => wordsOf(table && table !== 'lines' ? table : store);

function groups<T>(items: readonly T[], label: (item: T) => string): [string, T[]][] {
  const found = new Map<string, T[]>();
  for (const item of items) found.get(label(item))?.push(item) ?? found.set(label(item), [item]);
  return [...found];
}

/** The shapes that came back, and for the rest, what they start with. */
function patternsOf(values: readonly string[]): string[] {
  const counted = groups(values, shapeOf);
  const once = counted.filter(([, same]) => same.length === 1).map(([shape]) => shape);
  const again = counted.filter(([, same]) => same.length > 1).map(([shape]) => shape);
  if (once.length < 2) return [...again, ...once];
  const [first = ''] = once;
  let length = 0;
  while (length < first.length && once.every((shape) => shape[length] === first[length])) length++;
  return [...again, `${first.slice(0, length).replace(/[A-Za-z#*]+$/, '')}*`];
}

function matcher(patterns: readonly string[]): (text: string) => boolean {
  // A token may happen to look like a word or a number, but it is never short.
  const tests = patterns.map((pattern) => ({ test: wildcard(pattern), least: pattern.includes('*') ? 6 : 0 }));
  return (text) => tests.some(({ test, least }) => text.length >= least && test(shapeOf(text)));
}

/** The folder, file or table that is named as a cache, if the change is in one. */
function cacheMask(change: Change): Mask | undefined {
  const parts = change.store.split('/');
  const depth = parts.findIndex((part) => CACHE.test(wordsOf(part)));
  if (depth < 0 && !CACHE.test(wordsOf(change.table ?? ''))) return undefined;
  const label = depth < 0 ? labelOf(change) : shapeOf(parts.slice(0, depth + 1).join('/'));
  const reduced = (other: Change): string =>
    depth < 0 ? labelOf(other) : shapeOf(other.store.split('/', depth + 1).join('/'));
  return { text: `${shown(label)}: everything`, covers: (other) => reduced(other) === label };
}

/** Cache entries in a table of settings expire long after any control run, so their key's prefix has to do. */
export function expiringMask(change: Change): Mask[] {
  const prefixOf = ({ key, before, after }: Change): string | undefined =>
    [
      key,
      ...Object.entries({ ...before, ...after }).flatMap(([name, value]) => (/(name|key)$/.test(name) ? value : [])),
    ]
      .map((value) => /^(_[a-z_]{0,10}?transient_|cache:)/.exec(typeof value === 'string' ? value : '')?.[0])
      .find(Boolean);
  const prefix = prefixOf(change);
  if (!prefix) return [];
  const label = labelOf(change);
  return [
    {
      text: `${shown(label)}[key=${prefix}*]: everything`,
      covers: (other) => prefixOf(other) === prefix && labelOf(other) === label,
    },
  ];
}

const isFile = ({ table, key, before, after }: Change): boolean =>
  table === undefined && key === undefined && ('mode' in after || 'mode' in before);
const folderOf = (store: string): string => shapeOf(store.slice(0, store.lastIndexOf('/') + 1));
const nameOf = (store: string): string => store.slice(store.lastIndexOf('/') + 1);

function fileMask(type: Change['type'], folder: string, seen: Change[]): Mask {
  const patterns = SESSION.test(wordsOf(folder)) ? ['*'] : patternsOf(seen.map(({ store }) => nameOf(store)));
  const named = matcher(patterns);
  return {
    text: `${shown(folder + patterns.join(', '))}: files ${type}`,
    covers: (other) =>
      other.type === type && isFile(other) && folderOf(other.store) === folder && named(nameOf(other.store)),
  };
}

function recordMask(type: Change['type'], label: string, seen: Change[]): Mask {
  const valueIn = ({ key, before, after }: Change, field: string): unknown =>
    field === '' ? (key ?? '') : (after[field] ?? before[field]);
  const [first] = seen as [Change];
  const own = LOG.test(namesOf(first)) || SESSION.test(namesOf(first));
  // A key such as `session:abc` names a sort of record too.
  const sorts = (own ? [] : ['', ...first.fields.filter((field) => SORT.test(wordsOf(field)))]).flatMap((field) => {
    const values = seen.map((change) => valueIn(change, field));
    if (!values.every((value) => typeof value === 'string')) return [];
    const patterns = patternsOf(values);
    return patterns.every((pattern) => /[a-z]{3}/i.test(pattern)) ? [{ field, patterns, test: matcher(patterns) }] : [];
  });
  const where = sorts.map(({ field, patterns }) => `[${field || 'key'}=${patterns.join('|')}]`).join('');
  return {
    text: `${shown(label + where)}: ${first.table === 'lines' ? '' : 'records '}${type}`,
    covers: (other) =>
      other.type === type &&
      !isFile(other) &&
      labelOf(other) === label &&
      sorts.every(({ field, test }) => test(String(valueIn(other, field)))),
  };
}

/** One cell, unless the row is a passing one or the column changed in several rows. */
function editMask(label: string, field: string, seen: Change[], born: (change: Change) => boolean): Mask {
  const keys = new Set(seen.map(({ key }) => key));
  const recurring = groups(seen, ({ key }) => key ?? '').every(([, same]) => same.length > 1);
  const anyRow = seen.some(born) || (keys.size > 1 && !recurring) || SESSION.test(namesOf(seen[0] as Change));
  // In a map, such as a session, the key is what a column is in a table.
  const inMap = field === 'value' && seen.every(({ key, before }) => key && Object.keys(before).length === 1);
  const names = new Set([...keys].map((key) => shapeOf(key ?? '')));
  const rows = (anyRow && !inMap) || keys.has(undefined) ? '' : ` of ${[...(anyRow ? names : keys)].join(', ')}`;
  const stores = new Set(seen.map(({ store }) => store));
  return {
    text: `${shown(label)}: ${field}${shown(rows)}`,
    covers: (other, name) =>
      other.type === 'edited' &&
      name === field &&
      labelOf(other) === label &&
      (anyRow ? !inMap || names.has(shapeOf(other.key ?? '')) : keys.has(other.key) && stores.has(other.store)),
  };
}

/**
 * What happens once, such as filling an empty database, is set-up and not noise. So from a start or a first visit
 * only places that are named as logs or caches are learnt.
 */
export function masksOfFirst(changes: readonly Change[]): Mask[] {
  return changes.flatMap((change) => {
    const cache = cacheMask(change);
    if (cache || change.type !== 'added' || 'folder' in change.after) return cache ?? [];
    if (!LOG.test(namesOf(change))) return [];
    const label = isFile(change) ? shapeOf(change.store) : labelOf(change);
    const within = (other: Change): boolean => labelOf(other) === label || shapeOf(other.store) === label;
    return {
      text: `${shown(label.replace(/:lines$/, ''))}: additions`,
      covers: (other) => other.type === 'added' && within(other),
    };
  });
}

/** The masks for what control runs change again and again. `born` says whether they also made the record. */
export function masksOfRepeated(changes: readonly Change[], born: (change: Change) => boolean): Mask[] {
  const named = masksOfFirst(changes);
  const rest = changes.filter((change) => !named.some((mask) => mask.covers(change)));
  const edits = rest.flatMap((change) =>
    change.type === 'edited' ? change.fields.map((field) => ({ change, field })) : [],
  );
  const additions = rest.filter(({ type }) => type === 'added');
  return [
    ...named,
    ...groups(additions.filter(isFile), ({ store }) => folderOf(store)).map(([folder, seen]) =>
      fileMask('added', folder, seen),
    ),
    ...groups(
      additions.filter((change) => !isFile(change)),
      labelOf,
    ).map(([label, seen]) => recordMask('added', label, seen)),
    ...groups(edits, ({ change, field }) => `${labelOf(change)} ${field}`).map(([, seen]) => {
      const [{ change, field }] = seen as [{ change: Change; field: string }];
      return editMask(
        labelOf(change),
        field,
        seen.map((one) => one.change),
        born,
      );
    }),
  ];
}

/** Whether two changes are to the same table, or to files of the same folder. */
export const placeOf = (change: Change): string => (isFile(change) ? folderOf(change.store) : labelOf(change));
