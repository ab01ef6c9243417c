import { isWithin } from '../files/entry.js';
import type { Fields } from '../records/change.js';
import { type Json, parseDocument } from '../records/json.js';
import { isSecretName } from '../records/words.js';
import { documentOf, pagesAt, STATE, storeOf, textOf } from './file-stores.js';
import { sampleSqlite } from './sqlite/tables.js';
import { DUMP, type Snapshot } from './stores.js';

/** A value that the state holds. A file or folder is a sample whose field is `file` or `folder`; `line` is its text. */
export interface Sample {
  store: string;
  table?: string;
  field: string;
  value: string | number | boolean;
}

const [ROWS, FILES, LONGEST] = [20, 300, 200];

/** The first records of every table and the shallowest files, without secrets. */
export function samplesOf({ files, servers, dump }: Snapshot, covered: (path: string) => boolean): Sample[] {
  const samples: Sample[] = [];
  const add = (store: string, table: string | undefined, fields: Fields): void => {
    for (const [field, value] of Object.entries(fields)) {
      if (typeof value === 'object' || value === '' || isSecretName(field) || String(value).length > LONGEST) continue;
      samples.push({ store, table, field, value: typeof value === 'bigint' ? String(value) : value });
    }
  };
  const walk = (store: string, table: string | undefined, field: string, value: Json, depth: number): void => {
    if (typeof value !== 'object' || value === null) {
      add(store, table, { [field]: value });
      return;
    }
    if (depth > 5 || isSecretName(field)) return;
    if (Array.isArray(value)) {
      for (const item of value.slice(0, ROWS)) walk(store, table, field, item, depth + 1);
      return;
    }
    // The members of a map are records, and their names are keys.
    const members = Object.entries(value).slice(0, 3 * ROWS);
    for (const [name, inner] of members) {
      const nested = typeof inner === 'object' && inner !== null;
      if (depth < 2 && !Array.isArray(inner) && !isSecretName(name)) add(store, table ?? field, { key: name });
      walk(store, nested && !table ? name : table, name, inner, depth + 1);
    }
  };

  const depthOf = (path: string): number => path.split('/').length + (path.includes('/.') ? 100 : 0);
  const paths = [...files.keys()].filter((path) => isWithin(path, STATE) && path !== STATE && !covered(path));
  paths.sort((a, b) => depthOf(a) - depthOf(b) || (a < b ? -1 : 1));
  for (const [index, path] of paths.entries()) {
    const [entry, store] = [files.get(path), storeOf(path)];
    if (entry?.type !== 'file' && entry?.type !== 'folder') continue;
    if (index < FILES && !path.includes('/.git/')) samples.push({ store, field: entry.type, value: store });
    if (entry.type === 'folder') continue;
    try {
      const pages = pagesAt(files, path);
      for (const [table, rows] of pages ? sampleSqlite(pages, ROWS) : [])
        for (const { fields } of rows) add(store, table, fields);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    if (index >= FILES || path.includes('/.git/') || entry.bytes.size > 2 ** 25) continue;
    const document = documentOf(entry.bytes);
    if (document) walk(store, undefined, 'value', document, 0);
    const line = document || entry.bytes.size > 2 ** 20 ? undefined : textOf(entry.bytes)?.match(/\S.*/)?.[0];
    if (line && !isSecretName(`${store} ${line}`)) add(store, undefined, { line });
  }
  for (const { tables } of servers.values())
    for (const { store, name, rows } of tables.values())
      for (const { fields } of rows.slice(0, ROWS)) add(store, name, fields);
  walk(DUMP, undefined, 'value', parseDocument(dump ?? '') ?? [], 0);
  return samples;
}
