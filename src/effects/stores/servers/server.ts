import type { Change } from '../../records/change.js';
import { openJsonColumns } from '../../records/json.js';
import { diffRows, type Row } from '../../records/pairing.js';

export interface Table {
  /** The database, as evidence names it. */
  store: string;
  name: string;
  /** Its name in SQL. */
  quoted: string;
  /** Its definition. */
  sql: string;
  /** The columns that a row can be inserted with. */
  writable: string[];
  key: string[];
  /** Differs when the rows may. */
  signature: string;
  rows: Row[];
}

/** The tables of a server. One that has not changed is the same object as before. */
export interface Tables {
  tables: ReadonlyMap<string, Table>;
  /** The statements that put its counters back, by database. */
  counters: ReadonlyMap<string, string[]>;
}

export const NO_TABLES: Tables = { tables: new Map(), counters: new Map() };

/** A connection to a database server that the subject started. */
export interface Server {
  read(earlier: Tables): Promise<Tables>;
  /** Deletes rows and inserts others in one table, with no regard for foreign keys. */
  replace(table: Table, remove: Row[] | 'all', insert: Row[]): Promise<void>;
  execute(store: string, statement: string): Promise<void>;
  close(): Promise<void>;
}

/** How a server may be reached. */
export interface Address {
  /** A host, a socket, or for PostgreSQL the folder of its socket. */
  host?: string;
  port?: number;
  user?: string;
  password?: string;
  database?: string;
}

export function diffTables({ tables: before }: Tables, { tables: after }: Tables): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((id) => {
    const [a, b] = [before.get(id), after.get(id)];
    if (a === b) return [];
    const { store, name } = (b ?? a) as Table;
    const definition = (table?: Table): Row[] => (table ? [{ key: name, fields: { sql: table.sql } }] : []);
    return [
      ...diffRows({ store, table: 'schema' }, definition(a), definition(b)),
      ...diffRows({ store, table: name }, a?.rows ?? [], b?.rows ?? []).flatMap(openJsonColumns),
    ];
  });
}

/** Puts back the rows that differ. A changed definition is left, for the caller's check to find. */
export async function restoreTables(server: Server, present: Tables, wanted: Tables): Promise<void> {
  for (const [id, table] of wanted.tables) {
    const now = present.tables.get(id);
    if (now === table || now?.sql !== table.sql) continue;
    const changes = diffRows({ store: id }, table.rows, now.rows);
    const keys = new Set(changes.map(({ key }) => key));
    const differing = (rows: Row[]): Row[] => rows.filter(({ key }) => keys.has(key));
    if (changes.length > 0)
      await server.replace(table, table.key.length > 0 ? differing(now.rows) : 'all', differing(table.rows));
  }
  for (const [store, statements] of wanted.counters) {
    const done = new Set(present.counters.get(store));
    for (const statement of statements) if (!done.has(statement)) await server.execute(store, statement);
  }
}
