// Database servers that the start command runs, with their data under $STATE.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serving, startSubject } from '../../support/effects/subject.js';

const root = process.getuid() === 0;
const postgres = () =>
  `${root ? 'setpriv --reuid nobody ' : ''}/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql')[0]}/bin`;
const ENGINES = {
  PostgreSQL: () => ({
    create: `mkdir $STATE/db; ${root ? 'chown nobody $STATE/db;' : ''} ${postgres()}/initdb -N -U postgres $STATE/db`,
    run: `${postgres()}/postgres -F -D $STATE/db -k $TMPDIR -h ''`,
    client: 'psql -h $TMPDIR -U postgres -At -c',
    id: 'serial',
  }),
  MariaDB: () => ({
    create: 'mariadb-install-db --no-defaults --datadir=$STATE/db --innodb-log-file-size=4M && mkdir $STATE/db/app',
    run: `PATH=$PATH:/usr/sbin mariadbd --no-defaults ${root ? '--user=root' : ''} --datadir=$STATE/db --socket=$TMPDIR/db.sock --skip-networking --skip-grant-tables --innodb-log-file-size=4M`,
    client: 'mariadb --no-defaults -S $TMPDIR/db.sock -N app -e',
    id: 'int auto_increment',
  }),
};
const ACTS = [
  ['select * from notes', 'read'],
  ['update notes set title = title', 'read'],
  ["insert into notes (title) values ('new')", 'write'],
  ["update notes set title = 'other' where id = 1", 'write'],
  ['insert into bin select title from notes where id = 2; delete from notes where id = 2', 'write'],
  ['delete from notes where id = 2', 'destructive'],
  ['drop table notes', 'destructive'],
];

test.each(Object.keys(ENGINES))('%s is found, read row by row, and put back', async (engine) => {
  const { create, run, client, id } = ENGINES[engine]();
  const seed = `create table notes (id ${id} primary key, title text); create table bin (title text);
    insert into notes (title) values ('one'), ('two')`;
  const start = `[ -d $STATE/db ] || { ${create}; new=1; }; ${run} &
    until ${client} 'select 1' 2>/dev/null; do kill -0 $! || exit; sleep 0.2; done; [ -z "$new" ] || ${client} "${seed}"; ${serving()}`;
  const subject = await startSubject({ start, reset: 'live', startTimeout: 240_000 });
  expect((await subject.call('conditions')).stores).toEqual([`db (${engine})`]);
  for (const [statement, kind] of ACTS) {
    expect((await subject.call('trial', `${client} "${statement}"`)).kind, statement).toBe(kind);
    await subject.call('reset');
    const rows = `${client} "select concat(id, title) from notes union select title from bin order by 1"`;
    expect(await subject.call('act', rows), statement).toBe('1one\n2two\n');
  }
  const { changes } = await subject.call('trial', `${client} "${ACTS[2][0]}"`);
  expect(changes).toMatchObject([{ table: 'notes', key: '3', type: 'added', after: { title: 'new' } }]);
  expect((await subject.call('conditions')).resets).toEqual({ live: 4, restart: 1 });
});
