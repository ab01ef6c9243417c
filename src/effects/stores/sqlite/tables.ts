import type { Change, Fields, Value } from '../../records/change.js';
import { openJsonColumns } from '../../records/json.js';
import { contentOf, diffRows, keyOf, pairBy, type Row } from '../../records/pairing.js';
import { overflowPages, recordPages, recordsOf } from './btree.js';
import { type Columns, columnsOf } from './columns.js';
import type { Pages } from './pages.js';

interface Definition {
  type: string;
  name: string;
  root: number;
  sql: string;
}

/** The tables in which a full-text or spatial index keeps itself. The text is in `_content`. */
const INDEX_PARTS = /_(data|idx|docsize|config|segments|segdir|stat|node|parent|rowid)$/;

function definitionsOf(pages: Pages): Map<string, Definition> {
  const all = recordPages(pages, 1)
    .flatMap((number) => recordsOf(pages, number))
    .map(({ values: [type, name, , root, sql] }) => ({
      type: String(type),
      name: String(name),
      root: Number(root),
      sql: String(sql),
    }));
  // The query planner's statistics come and go by themselves.
  return new Map(all.filter(({ name }) => !/^sqlite_(stat|autoindex)/.test(name)).map((one) => [one.name, one]));
}

const isTable = (definition?: Definition): definition is Definition =>
  definition?.type === 'table' && definition.root > 0;

function rowsOf(pages: Pages, numbers: readonly number[], { stored, key, alias, defaults }: Columns): Row[] {
  return numbers
    .flatMap((number) => recordsOf(pages, number))
    .map(({ rowid, values }) => {
      const fields: Record<string, Value> = Object.create(null);
      for (let at = 0; at < Math.max(stored.length, values.length); at++) {
        const name = stored[at] ?? `column ${at + 1}`;
        fields[name] = (name === alias ? rowid : at < values.length ? values[at] : defaults.get(name)) ?? null;
      }
      return { key: keyOf(fields, key) ?? String(rowid), fields };
    });
}

/** Compares two versions of a database, decoding only the pages that differ. Throws if either is malformed. */
export function diffSqlite(store: string, before: Pages, after: Pages): Change[] {
  const changed = before.changedIn(after);
  if (changed.size === 0) return [];
  const [old, now] = [definitionsOf(before), definitionsOf(after)];
  const schemaRows = (pages: Pages, definitions: Map<string, Definition>): Row[] => [
    ...[...definitions.values()].map(({ name, sql }) => ({ key: name, fields: { sql } })),
    { key: 'user_version', fields: { value: pages.get(1).readInt32BE(60) } },
    { key: 'application_id', fields: { value: pages.get(1).readInt32BE(68) } },
  ];
  const changes = [diffRows({ store, table: 'schema' }, schemaRows(before, old), schemaRows(after, now))];

  for (const table of new Set([...old.keys(), ...now.keys()])) {
    const [a, b] = [old.get(table), now.get(table)];
    const [had, has] = [isTable(a) ? recordPages(before, a.root) : [], isTable(b) ? recordPages(after, b.root) : []];
    const kept = new Set(a?.sql === b?.sql ? has : []);
    const intact = (page: number): boolean => !changed.has(page);
    const same = new Set(
      had.filter((page) => kept.has(page) && intact(page) && overflowPages(before, page).every(intact)),
    );
    if (same.size === had.length && same.size === has.length) continue;
    const differs = (page: number): boolean => !same.has(page);
    const columns = columnsOf(b?.sql ?? '');
    const gone = rowsOf(before, had.filter(differs), columnsOf(a?.sql ?? ''));
    const come = rowsOf(after, has.filter(differs), columns);
    // VACUUM may renumber the rows of a table that has no key.
    if (columns.key.length === 0) pairBy(gone, come, ({ fields }) => contentOf(fields));
    const owner = INDEX_PARTS.test(table) ? table.replace(INDEX_PARTS, '') : '';
    const derived =
      table === 'sqlite_sequence' || /^CREATE VIRTUAL/i.test((now.get(owner) ?? old.get(owner))?.sql ?? '');
    const found = diffRows({ store, table, ...(derived && { derived }) }, gone, come);
    changes.push(found.flatMap(openJsonColumns));
  }
  return changes.flat();
}

/** The first rows of each table. */
export function sampleSqlite(pages: Pages, limit: number): [table: string, columns: string[], rows: Fields[]][] {
  return [...definitionsOf(pages).values()]
    .filter((definition) => isTable(definition) && definition.name !== 'sqlite_sequence')
    .map(({ name, root, sql }) => {
      const numbers = recordPages(pages, root).slice(0, limit);
      const columns = columnsOf(sql);
      return [name, columns.stored, rowsOf(pages, numbers, columns).map(({ fields }) => fields)];
    });
}
