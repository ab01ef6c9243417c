import { isUtf8 } from 'node:buffer';
import { createConnection, escapeId } from 'mysql2/promise';
import { Bytes } from '../../files/bytes.js';
import type { Fields, Value } from '../../records/change.js';
import { keyOf, type Row } from '../../records/pairing.js';
import type { Address, Server, Table, Tables } from './server.js';

const OURS = "table_schema not in ('mysql', 'information_schema', 'performance_schema', 'sys')";
const TABLES = `select table_schema as db, table_name as name, table_type as type, auto_increment as next
  from information_schema.tables where ${OURS}`;
const COLUMNS = `select table_schema as db, table_name as name, column_name as field, column_type as type,
  column_key as role, extra as extra from information_schema.columns where ${OURS} order by ordinal_position`;
/** The server counts each kind of statement, also inside a procedure or a trigger. */
const WRITES = `show global status where variable_name regexp
  '^(Com_(insert|update|delete|replace|load|truncate|create|alter|drop|rename|commit|xa_commit)|Handler_(update|delete)$|Innodb_lsn_current)'`;

const cellOf = (data: Buffer | null): Value => data && (isUtf8(data) ? data.toString() : Bytes.of(data));

export async function connectMariadb({ host, port, user, password }: Address): Promise<Server> {
  const connection = await createConnection({
    ...(host?.startsWith('/') ? { socketPath: host } : { host, port }),
    user,
    password,
    charset: 'utf8mb4',
    typeCast: (field) => cellOf(field.buffer()),
  });
  connection.on('error', () => {});
  const query = async (sql: string, values?: unknown[]): Promise<Fields[]> =>
    (await connection.query(sql, values))[0] as unknown as Fields[];
  await query(
    "set foreign_key_checks = 0, sql_mode = 'NO_AUTO_VALUE_ON_ZERO', time_zone = '+00:00', lock_wait_timeout = 10",
  );
  const quote = ({ db, name }: Fields): string => `${escapeId(String(db), true)}.${escapeId(String(name), true)}`;
  let last: { writes: string; tables: Tables; busy: boolean } | undefined;

  return {
    async read(earlier) {
      const writes = JSON.stringify(await query(WRITES));
      if (last?.writes === writes && !last.busy) return last.tables;
      // A statement is counted as it begins, so one that is still running will change rows and no counter.
      const running = "select 1 from information_schema.processlist where command in ('Query', 'Execute')";
      const busy = (await query(running)).length > 1;
      const [listed, columns] = [await query(TABLES), new Map<string, Fields[]>()];
      for (const column of await query(COLUMNS))
        columns.get(quote(column))?.push(column) ?? columns.set(quote(column), [column]);
      const tables = new Map<string, Table>();
      const sums = listed.length > 0 ? await query(`checksum table ${listed.map(quote)}`) : [];
      for (const [index, relation] of listed.entries()) {
        const [quoted, own] = [quote(relation), columns.get(quote(relation)) ?? []];
        const names = (some: Fields[]): string[] => some.map(({ field }) => String(field));
        const [sql, signature] = [
          own.map(({ field, type }) => `${field} ${type}`).join(', '),
          `${sums[index]?.Checksum}`,
        ];
        const known = earlier.tables.get(quoted);
        if (known?.signature === signature && known.sql === sql) tables.set(quoted, known);
        else {
          const key = names(own.filter(({ role }) => role === 'PRI'));
          const writable = names(own.filter(({ extra }) => !/(virtual|stored) generated/i.test(String(extra))));
          const found = relation.type === 'VIEW' ? [] : await query(`select * from ${quoted}`);
          const rows = found.map((fields): Row => ({ key: keyOf(fields, key), fields }));
          const [store, name] = [`mariadb/${relation.db}`, String(relation.name)];
          tables.set(quoted, { store, name, quoted, sql, writable, key, signature, rows });
        }
      }
      const counted = listed.filter(({ next }) => next !== null);
      const counters = counted.map((relation) => `alter table ${quote(relation)} auto_increment = ${relation.next}`);
      last = { writes, busy, tables: { tables, counters: new Map([['mariadb', counters]]) } };
      return last.tables;
    },
    async replace({ quoted, key, writable }, remove, insert) {
      const values = (row: Row, names: string[]): unknown[] =>
        names.map((name) => row.fields[name]).map((value) => (value instanceof Bytes ? value.slice() : value));
      const where = key.map((name) => `${escapeId(name, true)} = ?`).join(' and ');
      if (remove === 'all') await query(`delete from ${quoted}`);
      else for (const row of remove) await query(`delete from ${quoted} where ${where}`, values(row, key));
      const names = writable.map((name) => escapeId(name, true));
      for (const row of insert) await query(`insert into ${quoted} (${names}) values (?)`, [values(row, writable)]);
    },
    execute: async (_, statement) => void (await query(statement)),
    close: async () => connection.destroy(),
  };
}
