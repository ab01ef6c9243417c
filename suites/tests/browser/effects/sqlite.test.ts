// SQLite's own shell makes the edits, and says what the rows are.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inFolder } from '../../support/effects/folder.js';

/** Keeps one connection open, so that a write-ahead log stays. */
const withDatabase = (setup, work) =>
  inFolder(async (folder) => {
    const shell = spawn('sqlite3', ['-batch', join(folder.state, 'app.db')], { stdio: ['pipe', 'pipe', 'inherit'] });
    await once(shell, 'spawn');
    const sql = async (statement) => {
      shell.stdin.write(`${statement};\n.print END\n`);
      let said = '';
      while (!said.endsWith('END\n')) said += (await once(shell.stdout, 'data'))[0];
      return said.slice(0, -4);
    };
    try {
      await sql(`pragma synchronous = off; ${setup}`);
      await work({ ...folder, sql });
    } finally {
      shell.stdin.end();
      await once(shell, 'close');
    }
  });

const value = fc.oneof(
  fc.constantFrom('null', '0', '1', '-1', '0.5', "''", "'é'", "x'00ff'", '9007199254740993', '9007199254740992'),
  fc.nat(9).map((digit) => `printf('%.9000c', 'x') || ${digit}`),
  fc.nat(9).map((digit) => `cast(zeroblob(3000) || ${digit} as blob)`),
);
const id = fc.integer({ min: 1, max: 130 });
const statement = fc.oneof(
  fc.tuple(id, value).map(([at, cell]) => `insert or replace into t (id, body) values (${at}, ${cell})`),
  fc.tuple(id, value).map(([at, cell]) => `update t set body = ${cell} where id between ${at} and ${at + 2}`),
  id.map((at) => `delete from t where id between ${at} and ${at + 20}`),
  fc.constantFrom('vacuum', 'analyze', 'pragma wal_checkpoint(truncate)', 'begin; delete from t; rollback'),
);
const TABLES = [
  '(id integer primary key, body)',
  '(body, id int, primary key (id)) without rowid',
  '("id" int primary key /* a, b */, twice as (id * 2), [body] check (1 in (1, 2)))',
];

test('any edit to a database is seen row by row, and classed', async () => {
  const setups = fc.tuple(
    fc.constantFrom('pragma journal_mode = wal', 'pragma page_size = 512', 'pragma auto_vacuum = full'),
    fc.constantFrom(...TABLES),
  );
  const property = fc.asyncProperty(setups, fc.array(statement, { minLength: 10 }), ([pragma, table], statements) =>
    withDatabase(
      `${pragma}; create table t ${table};
       insert into t (id, body) select value, printf('%.60c', 'r') || value from generate_series(1, 120)`,
      async ({ sql, changesOf, trial }) => {
        const rows = async () =>
          new Map(
            [...(await sql('select id, hex(sha3(quote(body))) from t')).matchAll(/(\d+)\|(.*)/g)].map((row) =>
              row.slice(1),
            ),
          );
        for (const edit of statements) {
          const before = await rows();
          let effects = { kind: 'not tried' };
          const changes = await changesOf(async () => {
            effects = await trial(() => sql(edit));
          });
          const after = await rows();
          const wanted = [...new Set([...before.keys(), ...after.keys()])]
            .filter((key) => before.get(key) !== after.get(key))
            .map((key) => `${before.has(key) ? (after.has(key) ? 'edited' : 'removed') : 'added'} ${key}`);
          expect(changes.map(({ type, key }) => `${type} ${key}`).sort()).toEqual(wanted.sort());
          expect(effects.kind).toBe(after.size < before.size ? 'destructive' : wanted.length > 0 ? 'write' : 'read');
        }
      },
    ),
  );
  await fc.assert(property, { seed: 5, numRuns: 12 });
});

test.each([
  ['update notes set deleted = 1', 'write'],
  ['insert into bin select title, body from notes; delete from notes', 'write'],
  ["insert into bin select 'note', json_object('title', title, 'body', body) from notes; delete from notes", 'write'],
  ["insert into bin select title, 'was deleted' from notes; delete from notes", 'destructive'],
  ["update prefs set value = json_remove(value, '$.feeds[0]')", 'destructive'],
  ["delete from tags; insert into admin_log values ('Garden')", 'destructive'],
  ["delete from tags; insert into bin values ('Garden', '')", 'write'],
  ['alter table tags rename to labels', 'write'],
  ['drop view title; create view "all titles" as\nselect title from notes', 'write'],
  ['drop view title; create view bodies as select body from notes', 'destructive'],
  ["insert into notes (title) values ('a job'); delete from notes where id = 2", 'read'],
  ["insert into tags values ('_site_transient_feed')", 'read'],
  ["insert into tags values ('cache_enabled')", 'write'],
  ["update search set body = 'other words'", 'write'],
  ['create index by_title on notes (title)', 'write'],
  ['pragma user_version = 2', 'write'],
  ['drop table notes', 'destructive'],
])('%s is a %s', (edit, kind) =>
  withDatabase(
    `create table notes (id integer primary key autoincrement, title, body, deleted default 0);
     create view title as select title from notes;
     create table bin (title, body); create table prefs (value); create virtual table search using fts5(body);
     insert into notes (title, body) values ('Seeds', 'Sow in May'); insert into search values ('some words');
     create table admin_log (object); create table tags (name); insert into tags values ('Garden');
     insert into prefs values ('{"feeds": [{"name": "a"}, {"name": "b"}]}')`,
    async ({ sql, trial }) => expect((await trial(() => sql(edit))).kind).toBe(kind),
  ),
);

test("git's index is compared by its entries", () =>
  inFolder(async ({ sh, trial }) => {
    sh('git init -q; echo one > a; echo two > b; touch -d 2020-01-01 a; git add a');
    expect((await trial('touch -d 2021-01-01 a; cp .git/index "$PWD/../index"; git status')).kind).toBe('read');
    expect(() => sh('cmp .git/index ../index')).toThrow();
    expect((await trial('git add b')).changes).toContainEqual(expect.objectContaining({ type: 'added', key: 'b' }));
  }));
