import pg from 'pg';
import { keyOf, type Row } from '../../records/pairing.js';
import type { Address, Server, Table, Tables } from './server.js';

const PREFIX = 'postgres/';

const RELATIONS = `
  select format('%I.%I', nspname, relname) as quoted, relkind, relispopulated,
    case nspname when 'public' then relname::text else nspname || '.' || relname end as name,
    concat_ws(' ', (select string_agg(attname || ' ' || format_type(atttypid, atttypmod), ', ' order by attnum)
        from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped),
      (select string_agg(pg_get_indexdef(indexrelid), '; ' order by indexrelid) from pg_index where indrelid = c.oid),
      case when relkind in ('v', 'm') then pg_get_viewdef(c.oid) end) as sql,
    (select json_agg(attname order by attnum) from pg_attribute
      where attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = '') as writable,
    (select json_agg(attname order by attnum) from pg_attribute join pg_index on indrelid = attrelid
      where attrelid = c.oid and indisprimary and attnum = any(indkey)) as key
  from pg_class c join pg_namespace n on n.oid = relnamespace
  where relkind in ('r', 'v', 'm') and relpersistence <> 't'
    and (nspname !~ '^(pg_|information_schema$)'
      or relname = 'pg_largeobject' and has_table_privilege(c.oid, 'select'))`;

const SEQUENCES = `
  select format('select setval(%L, %s, %L)', format('%I.%I', schemaname, sequencename),
    coalesce(last_value, start_value), last_value is not null) as statement from pg_sequences`;

type Result = Record<string, string | null>[];

/** Every value is read as the server's own text for it, which is exact and can be written back. */
async function open(address: Address, database: string): Promise<pg.Client> {
  const types = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;
  const limits = { connectionTimeoutMillis: 10_000, lock_timeout: 10_000 };
  const client = new pg.Client({
    ...address,
    password: () => address.password ?? '',
    database,
    types,
    ssl: false,
    ...limits,
  });
  await client.on('error', () => {}).connect();
  return client;
}

export async function connectPostgres(address: Address): Promise<Server> {
  const home = address.database ?? 'postgres';
  const clients = new Map([[PREFIX + home, await open(address, home)]]);
  const query = async (store: string, text: string, values?: unknown[]): Promise<Result> => {
    const client = clients.get(store) ?? (await open(address, store.slice(PREFIX.length)));
    clients.set(store, client);
    return (await client.query(text, values)).rows;
  };
  let last: { transactions: unknown; tables: Tables } | undefined;

  async function readDatabase(store: string, earlier: Tables, into: Map<string, Table>): Promise<void> {
    const relations = await query(store, RELATIONS);
    // A row's place and the transaction that wrote it change with every edit, and cost less to read than its values.
    const sums = relations.map(({ quoted, relkind, relispopulated }, index) =>
      relkind === 'v' || relispopulated === 'f'
        ? `select ${index} as index, '0' as signature`
        : `select ${index} as index, concat_ws(' ', count(*), sum(hashtextextended(ctid::text || xmin::text, 0))) as signature from only ${quoted}`,
    );
    for (const { index, signature } of sums.length > 0 ? await query(store, sums.join(' union all ')) : []) {
      const { quoted, name, sql, writable, key } = relations[Number(index)] as Record<string, string>;
      const id = `${store} ${quoted}`;
      // The same transaction numbers are used again after a reset, so only this connection's readings are trusted.
      const known = last && earlier.tables.get(id);
      if (known && known.signature === signature && known.sql === sql) into.set(id, known);
      else {
        const keys: string[] = JSON.parse(key ?? '[]');
        const found = signature === '0' ? [] : await query(store, `select * from only ${quoted}`);
        const rows = found.map((fields): Row => ({ key: keyOf(fields, keys), fields }));
        const table = { store, name, quoted, sql, writable: JSON.parse(writable ?? '[]'), key: keys, signature, rows };
        into.set(id, table as Table);
      }
    }
  }

  return {
    async read(earlier) {
      const [{ transactions } = {}] = await query(PREFIX + home, 'select txid_current_snapshot() as transactions');
      if (last && last.transactions === transactions) return last.tables;
      const [tables, counters] = [new Map<string, Table>(), new Map<string, string[]>()];
      const listed = 'select datname from pg_database where datallowconn and not datistemplate';
      for (const { datname } of address.database ? [{ datname: home }] : await query(PREFIX + home, listed)) {
        const store = PREFIX + datname;
        await readDatabase(store, earlier, tables);
        counters.set(
          store,
          (await query(store, SEQUENCES)).map(({ statement }) => String(statement)),
        );
      }
      last = { transactions, tables: { tables, counters } };
      return last.tables;
    },
    async replace({ store, quoted, key, writable }, remove, insert) {
      await query(store, 'set session_replication_role = replica');
      const where = key.map((name, at) => `${pg.escapeIdentifier(name)} = $${at + 1}`).join(' and ');
      const values = (row: Row, names: string[]): unknown[] => names.map((name) => row.fields[name]);
      if (remove === 'all') await query(store, `delete from only ${quoted}`);
      else for (const row of remove) await query(store, `delete from only ${quoted} where ${where}`, values(row, key));
      const [names, slots] = [writable.map(pg.escapeIdentifier), writable.map((_, at) => `$${at + 1}`)];
      const statement = `insert into ${quoted} (${names}) overriding system value values (${slots})`;
      for (const row of insert) await query(store, statement, values(row, writable));
    },
    async execute(store, statement) {
      await query(store, statement);
      if (last) last.transactions = undefined;
    },
    close: async () => void (await Promise.allSettled([...clients.values()].map((client) => client.end()))),
  };
}
