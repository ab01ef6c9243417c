import { isWithin } from '../files/entry.js';
import type { Fields, Value } from '../records/change.js';
import { type Json, parseDocument } from '../records/json.js';
import { isSecretName } from '../records/words.js';
import { documentOf, pagesAt, STATE, storeOf, textOf } from './file-stores.js';
import { sampleSqlite } from './sqlite/tables.js';
import { DUMP, type Snapshot } from './stores.js';

/**
 * A value that the state holds. Besides those of records, `field` is `file` or `folder` for a path, `line` for a
 * file's first line, `key` for a name in a JSON map, and `table` or `column` for a database's own names.
 */
export interface Sample {
  store: string;
  table?: string;
  /** The same for the values of one record. A record inside another adds `/` and its own part. */
  record: string;
  field: string;
  value: string | number | boolean;
}

const [ROWS, FILES, LONGEST, DEEPEST] = [20, 300, 200, 6];

function sampleOf(place: Omit<Sample, 'value'>, value: Value): Sample[] {
  if (typeof value === 'object' || value === '' || isSecretName(place.field) || String(value).length > LONGEST)
    return [];
  return [{ ...place, value: typeof value === 'bigint' ? String(value) : value }];
}

/** The first and the last, which are the newest. */
const ends = <T>(items: readonly T[]): T[] =>
  items.length <= ROWS ? [...items] : [...items.slice(0, ROWS - 4), ...items.slice(-4)];

/** The values in a JSON document. */
export function samplesOfJson(store: string, document: Json): Sample[] {
  const walk = (place: Omit<Sample, 'value'>, value: Json, depth: number): Sample[] => {
    if (typeof value !== 'object' || value === null) return sampleOf(place, value);
    if (depth > DEEPEST || isSecretName(place.field)) return [];
    const table = depth > 0 && place.field !== 'value' ? place.field : place.table;
    if (Array.isArray(value))
      return ends(value).flatMap((item, index) => {
        const inner = { ...place, table, record: `${place.record}/${index}`, field: 'value' };
        return walk(typeof item === 'object' ? inner : place, item, depth + 1);
      });
    const members = Object.entries(value).slice(0, 3 * ROWS);
    // In a map, every member is of one sort, and its name is its key.
    const sorts = new Set(members.map(([, inner]) => (Array.isArray(inner) ? 'array' : typeof inner)));
    const isMap =
      (sorts.size === 1 && !sorts.has('array') && place.field !== 'value') || (depth === 0 && !sorts.has('array'));
    return members.flatMap(([name, inner]) => {
      const own = {
        ...place,
        table,
        record: isMap && typeof inner === 'object' ? `${place.record}/${name}` : place.record,
      };
      const key = isMap && !isSecretName(name) ? sampleOf({ ...own, field: 'key' }, name) : [];
      return [
        ...key,
        ...walk({ ...own, field: own.record !== place.record && depth > 0 ? 'value' : name }, inner, depth + 1),
      ];
    });
  };
  return walk({ store, record: `${store}:`, field: 'value' }, document, 0);
}

function samplesOfTable(store: string, table: string, columns: readonly string[], rows: readonly Fields[]): Sample[] {
  const record = `${store}:${table}`;
  return [
    { store, table, record, field: 'table', value: table },
    ...columns.map((value) => ({ store, table, record, field: 'column', value })),
    ...ends(rows).flatMap((fields, index) =>
      Object.entries(fields).flatMap(([field, value]) =>
        sampleOf({ store, table, record: `${record}/${index}`, field }, value),
      ),
    ),
  ];
}

function samplesOfFile({ files }: Snapshot, path: string, listed: boolean): Sample[] {
  const [entry, store] = [files.get(path), storeOf(path)];
  if (entry?.type !== 'file' && entry?.type !== 'folder') return [];
  const place = { store, record: `${store}:file` };
  const own: Sample[] = listed ? [{ ...place, field: entry.type, value: store }] : [];
  try {
    const pages = pagesAt(files, path);
    if (pages) return [...own, ...sampleSqlite(pages, ROWS).flatMap((table) => samplesOfTable(store, ...table))];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  if (!listed || entry.bytes.size > 2 ** 25) return own;
  const line = entry.bytes.size > 2 ** 20 ? undefined : textOf(entry.bytes)?.match(/^.*\w.*/m)?.[0];
  const first = line && !isSecretName(`${store} ${line}`) ? sampleOf({ ...place, field: 'line' }, line) : [];
  return [...own, ...first, ...samplesOfJson(store, documentOf(entry.bytes) ?? [])];
}

/** The first records of every table, and the shallowest files, without secrets. */
export function samplesOf(snapshot: Snapshot, covered: (path: string) => boolean): Sample[] {
  const depthOf = (path: string): number => path.split('/').length + (path.includes('/.') ? 100 : 0);
  const paths = [...snapshot.files.keys()]
    .filter(
      (path) => isWithin(path, STATE) && path !== STATE && !covered(path) && !/\/\.git(\/|$)|-(wal|shm)$/.test(path),
    )
    .map((path) => ({ path, depth: depthOf(path) }))
    .sort((a, b) => a.depth - b.depth || (a.path < b.path ? -1 : 1));
  const tables = [...snapshot.servers.values()].flatMap((server) => [...server.tables.values()]);
  return [
    ...paths.flatMap(({ path }, index) => samplesOfFile(snapshot, path, index < FILES)),
    ...tables.flatMap(({ store, name, writable, rows }) =>
      samplesOfTable(
        store,
        name,
        writable,
        ends(rows).map(({ fields }) => fields),
      ),
    ),
    ...samplesOfJson(DUMP, parseDocument(snapshot.dump ?? '') ?? []),
  ];
}
