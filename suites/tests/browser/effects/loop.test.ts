import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder, serving, startSubject } from '../../support/effects/subject.js';

const contents = (folder) =>
  execFileSync('sh', ['-c', 'find . -printf "%p %m %T@ %l\\n" | sort; grep -r . .'], { cwd: folder, encoding: 'utf8' });

describe('containment', () => {
  test('nothing outside the copy is ever touched', async () => {
    const outside = scratchFolder({ precious: 'kept' });
    const state = scratchFolder({ precious: 'seed' });
    symlinkSync(outside, join(state, 'link'));
    mkdirSync(join(outside, 'cwd'));
    const before = [outside, state].map(contents);
    const subject = await startSubject({ state, cwd: join(outside, 'cwd') });
    const target = fc.constantFrom(outside, state, '..', '$STATE/link', '$STATE');
    const verb = fc.constantFrom('echo x > @/precious', 'rm -rf @/precious', 'chmod 600 @/precious', 'mkdir @/new');
    const property = fc.asyncProperty(fc.array(fc.tuple(verb, target), { minLength: 3 }), async (steps) => {
      await subject.call('trial', `${steps.map(([text, path]) => text.replace('@', path)).join('; ')}; true`);
      await subject.call('reset', { live: true });
      expect([outside, state].map(contents)).toEqual(before);
    });
    await fc.assert(property, { seed: 6, numRuns: 10 });
    expect(await subject.call('act', `cat ${outside}/precious $STATE/precious`)).toBe('keptseed');
  });

  test('a server outside the run is reached neither by TCP nor by its socket', async () => {
    const path = join(scratchFolder(), 'outside.sock');
    const reached = vi.fn((socket) => socket.end());
    const servers = [createServer(reached).listen(0, '127.0.0.1'), createServer(reached).listen(path)];
    onTestFinished(() => servers.forEach((server) => void server.close()));
    await Promise.all(servers.map((server) => once(server, 'listening')));
    const targets = JSON.stringify([{ port: servers[0].address().port, host: '127.0.0.1' }, { path }]);
    const knock = `node -e 'for (const to of ${targets}) net.connect(to, () => console.log("in")).on("error", () => {}).resume()'`;
    expect(await (await startSubject({})).call('act', knock)).toBe('');
    expect(reached).not.toHaveBeenCalled();
    expect(await (await startSubject({ sandbox: false })).call('act', knock)).toBe('in\nin\n');
  });

  test('it sees only the variables that are named, and mail makes a write', async () => {
    vi.stubEnv('NAMED', 'one').stubEnv('UNNAMED', 'two');
    onTestFinished(() => void vi.unstubAllEnvs());
    const subject = await startSubject({ env: ['NAMED', 'DATA=$STATE/db'] });
    expect(await subject.call('act', 'echo "$NAMED,$UNNAMED,$DATA"')).toMatch(/^one,,\/.*\/state\/db\n$/);
    const mail = 'echo hi | curl -s smtp://127.0.0.1:$SMTP_PORT --mail-from a@x.test --mail-rcpt b@x.test -T -';
    expect(await subject.call('trial', mail)).toMatchObject({
      kind: 'write',
      sent: [{ type: 'mail', to: 'b@x.test' }],
    });
    expect((await subject.call('trial', 'echo 1 > $HOME/a; echo 1 > $TMPDIR/a')).kind).toBe('read');
  });

  test.each([true, false])('no daemon outlives the run (sandbox: %s)', async (sandbox) => {
    const mark = `sleep 9${process.pid}${Number(sandbox)}`;
    const running = () => execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' }).split('\n').includes(mark);
    const subject = await startSubject({ start: `(setsid ${mark} &); ${serving()}`, sandbox });
    expect(running()).toBe(true);
    await subject.close();
    await expect.poll(running, { timeout: 30_000 }).toBe(false);
  });
});

test('a reset gives back exactly the seed, in the running app too', async () => {
  const state = scratchFolder({ 'list.json': '["a","b"]' });
  const load = 'const file = process.env.STATE + "/list.json", list = require(file)';
  const handler = `(path) => { if (path != "/") { list[path.slice(1)]("x"); fs.writeFileSync(file, JSON.stringify(list)) } return list }`;
  const subject = await startSubject({ state, start: serving(handler, load), reset: 'restart' });
  const acts = fc.array(fc.constantFrom('/push', '/pop', '/shift', '/reverse', '/fill'), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.asyncProperty(acts, async (paths) => {
    for (const path of paths) await subject.call('trial', path);
    await subject.call('reset');
    expect([await subject.call('act', '/'), await subject.call('act', 'cat $STATE/*')]).toEqual(['a,b', '["a","b"]']);
  });
  await fc.assert(property, { seed: 7, numRuns: 8 });
  expect(readFileSync(join(state, 'list.json'), 'utf8')).toBe('["a","b"]');
});

test('noise comes from control runs, and --dump covers another store', async () => {
  const start = serving('(path) => fs.appendFileSync(process.env.STATE + "/hits", Date.now() + path + "\\n")');
  const subject = await startSubject({ start: `printf 'a\\nb\\n' > $HOME/kv; ${start}`, dump: 'cat $HOME/kv' }, '/');
  expect(await subject.call('trial', '/page')).toMatchObject({ kind: 'read', masked: 1 });
  expect(await subject.call('trial', 'echo a > $HOME/kv')).toMatchObject({
    kind: 'destructive',
    changes: [{ store: 'dump' }],
  });
  expect((await subject.call('conditions')).masks).toEqual(['hits:lines: added']);
});

test.each([
  [{ start: 'echo "no such flag" >&2; exit 3' }, 'portproof_subject_not_started', /exit code 3.*no such flag/s],
  [{ start: 'sleep 99', startTimeout: 200 }, 'portproof_subject_not_started', /not ready after 0.2 s/],
  [{ start: 'echo $DB_PASSWORD >&2', env: ['DB_PASSWORD=hunter2'] }, 'portproof_subject_not_started', /\| \[secret\]$/],
  [{ state: 'no/such/folder' }, 'portproof_state_unreadable', /not a folder/],
  [{ env: ['NO_SUCH_VARIABLE'] }, 'portproof_usage', /not set/],
])('%j gets a clear error', async (options, code, message) => {
  await expect(startSubject(options)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('a subject that dies midway, and a machine without a sandbox, get clear errors', async () => {
  const subject = await startSubject({ start: serving('() => process.exit(7)') });
  await expect(subject.call('trial', '/')).rejects.toMatchObject({ code: 'portproof_subject_died' });
  vi.stubEnv('PATH', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(startSubject({})).rejects.toMatchObject({ hint: expect.stringMatching(/bubblewrap.*--no-sandbox/) });
});
