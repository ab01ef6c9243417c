import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CALCULATOR, LIST, refOf, SIGN_IN, useRig } from './rig.js';

const rig = useRig();
const at = (...parts: string[]) => join(rig.user.cwd, ...parts);
const manifestOf = (folder: string) => JSON.parse(readFileSync(at(folder, 'trace.json'), 'utf8'));

async function runScript(trace: string, env = {}) {
  await rig.user.run(['trace', 'codegen', trace, '-o', 'run.sh']);
  await rig.simulator.reset();
  return rig.user.exec(at('run.sh'), [], { env });
}

it('replays steps made by ref, and its script does the same', async () => {
  const { user } = rig;
  await rig.open(LIST);
  await user.ok('trace', 'start', 'by-ref');
  let { snapshot } = await user.ok('element', 'click', refOf(await user.ok('element', 'inspect'), 'Delete 2'));
  ({ snapshot } = await user.ok('element', 'click', refOf(snapshot, 'Open', 3)));
  const rows = snapshot.elements.filter(({ role }) => role === 'TableRow');
  await user.ok('element', 'inspect', '--subtree', rows[1].ref);
  await user.ok('wait', 'element', rows[1].ref);
  await user.ok('element', 'drag', rows[0].ref, rows[2].ref);
  await user.ok('element', 'type', '--id', 'note', '--', `--it's "$HOME" \`id\`; x`);
  await user.ok('trace', 'stop');
  const recorded = rig.appState(LIST);
  expect(recorded.opened).toEqual(['Item 5']);
  expect(JSON.stringify(manifestOf('by-ref').steps.map(({ args }) => args))).not.toMatch(/_NS:|"e\d+"/);

  await rig.open(LIST);
  expect(await user.ok('trace', 'replay', 'by-ref')).toMatchObject({ completed_steps: 7 });
  expect(rig.appState(LIST)).toEqual(recorded);

  expect(await runScript('by-ref')).toMatchObject({ status: 0, stderr: '' });
  expect(rig.appState(LIST)).toEqual(recorded);
});

it('replays each step in the app of the session that made it', async () => {
  const { user } = rig;
  await rig.open(CALCULATOR);
  const { session_id: first } = await user.ok('session', 'get');
  await user.ok('trace', 'start', 'two');
  await user.ok('session', 'start');
  await user.ok('app', 'launch', LIST);
  await user.ok('input', 'key', '7', '--session', first);
  await user.ok('trace', 'stop');
  await rig.open(CALCULATOR);
  await user.ok('trace', 'replay', 'two');
  expect(rig.done('key')).toMatchObject([{ app: CALCULATOR }]);
});

it('does not replay keys into an app that they were not recorded in', async () => {
  mkdirSync(at('keys'));
  const steps = [{ command: 'input.key', args: { key: '7' }, app: CALCULATOR }];
  writeFileSync(at('keys', 'trace.json'), JSON.stringify({ frontmost_app: CALCULATOR, steps }));
  await rig.open(LIST);
  await rig.user.fails('TRACE_STEP_NOT_REPLAYABLE', 'trace', 'replay', 'keys');
  expect(rig.simulator.log()).toEqual([]);
});

it('lets a step that failed in the app fail there again, but not before it gets there', async () => {
  const { user } = rig;
  await rig.open(SIGN_IN);
  await user.ok('trace', 'start', 'partial');
  rmSync(at('partial', 'steps'), { recursive: true });
  await user.fails('TYPE_VERIFICATION_FAILED', 'element', 'type', '--id', 'code', '123456');
  // Images and trees were lost, and the step was not.
  await user.fails('INTERNAL_ERROR', 'trace', 'stop');
  expect((await runScript('partial')).status).toBe(0);
  expect(rig.appState(SIGN_IN).code).toBe('1234');

  writeFileSync(at('run.sh'), readFileSync(at('run.sh'), 'utf8').replace('--id code', '--label Gone'));
  expect((await user.exec(at('run.sh'), [])).status).toBe(1);
});

it('records a shortcut in a secure field, but not a character made with a modifier', async () => {
  const { user } = rig;
  await rig.open(SIGN_IN);
  await user.ok('element', 'click', '--id', 'password');
  await user.ok('trace', 'start', 'combos');
  for (const combo of ['shift+q', 'cmd+a', 'shift+tab']) await user.ok('input', 'hotkey', combo);
  await user.ok('trace', 'stop');
  expect(manifestOf('combos').steps.map(({ args }) => args.combo)).toEqual(['[redacted]', 'cmd+a', 'shift+tab']);
});

it('keeps secrets out of replies and files, and takes them from the environment', async () => {
  const { user } = rig;
  await rig.open(SIGN_IN);
  await user.ok('trace', 'start', 'secret');
  const replies = [
    await user.mac('element', 'type', '--id', 'username', 'ada'),
    await user.mac('element', 'type', '--id', 'password', 'hunter2'),
    await user.mac('input', 'text', 'hunter3'),
    await user.mac('element', 'type', '--label', 'Pasword', 'hunter4'),
    await user.mac('assert', 'value', 'hunter5', '--id', 'password'),
    await user.mac('input', 'key', 'hunter6'),
  ];
  await user.ok('trace', 'stop');
  await user.ok('trace', 'viewer', 'secret');
  const files = readdirSync(user.root, { recursive: true, encoding: 'utf8' })
    .map((name) => join(user.root, name))
    .filter((path) => statSync(path).isFile());
  expect(JSON.stringify(replies) + files.map((path) => readFileSync(path, 'latin1')).join()).not.toContain('hunter');
  expect(manifestOf('secret').steps[0].args.text).toBe('ada');

  await rig.open(SIGN_IN);
  const { details } = await user.fails('TRACE_STEP_NOT_REPLAYABLE', 'trace', 'replay', 'secret');
  expect(details.variable).toBe('MAC_SECRET_1');
  expect(rig.simulator.log()).toEqual([]);

  const env = { MAC_SECRET_1: '-a "b"', MAC_SECRET_2: ' $c' };
  expect((await user.run(['trace', 'replay', 'secret', '--skip-failed'], { env })).status).toBe(0);
  expect(rig.appState(SIGN_IN).password).toBe('-a "b" $c');
  expect((await runScript('secret')).stderr).toContain('MAC_SECRET_1');
  expect((await runScript('secret', env)).status).toBe(0);
  expect(rig.appState(SIGN_IN).password).toBe('-a "b" $c');
});

it('treats text as a secret when a tab takes it on into a secure field', async () => {
  await rig.open(SIGN_IN);
  await rig.user.ok('trace', 'start', 'tab');
  const reply = await rig.user.mac('element', 'type', '--id', 'username', 'ada\thunter2', '--input-method', 'keys');
  await rig.user.ok('trace', 'stop');
  expect(rig.appState(SIGN_IN).password).toBe('hunter2');
  expect(JSON.stringify([reply, manifestOf('tab')])).not.toContain('hunter');
  expect(manifestOf('tab').steps[0].error.details).toEqual({ delivery: 'sent' });
});

it("loads a trace in fsq-mac's form, and does not inherit its permission", async () => {
  const step = (index: number, command: string, args: object, replayable = true) => ({
    index,
    command,
    args: { session: 's9', allow_dangerous: true, ...args },
    locator_query: {},
    replayable,
    ok: true,
    error: null,
    artifacts: { before_screenshot: `/Users/someone/old/steps/00${index}-before.png` },
  });
  const steps = [
    step(1, 'element.click', { role: 'AXButton', name: '4', strategy: 'accessibility_id' }),
    step(2, 'app.terminate', { bundle_id: CALCULATOR }),
    step(3, 'element.click', { ref: 'e3', strategy: 'accessibility_id' }, false),
  ];
  mkdirSync(at('fsq'));
  writeFileSync(
    at('fsq', 'trace.json'),
    JSON.stringify({ trace_id: 'old', session_id: null, status: 'stopped', steps }),
  );

  await rig.open(CALCULATOR);
  expect(await rig.user.mac('trace', 'replay', 'fsq/trace.json')).toMatchObject({
    error: { code: 'ACTION_BLOCKED' },
    data: { completed_steps: 1, trace_id: 'old', failing_step: { index: 2, command: 'app.terminate' } },
  });
  expect(rig.simulator.log()).toMatchObject([{ action: 'click', target: '4' }]);
  await rig.user.fails('TRACE_STEP_NOT_REPLAYABLE', 'trace', 'replay', 'fsq', '--allow-dangerous');
  expect(rig.appState(CALCULATOR)).toBeUndefined();
  expect((await rig.user.run(['trace', 'codegen', 'fsq'])).stdout).toContain('# SKIPPED step 3');
  expect(readFileSync((await rig.user.ok('trace', 'viewer', 'fsq')).path, 'utf8')).toContain('no image');
});

it('opens a trace cut short by a kill, after it has been moved, and never records over it', async () => {
  const { user } = rig;
  await rig.open(LIST);
  await user.ok('trace', 'start', 'cut');
  await user.ok('element', 'type', '--id', 'note', '<script>alert(1)</script>');
  process.kill(user.daemonPid, 'SIGKILL');
  await expect.poll(async () => (await user.ok('daemon', 'status')).running, { timeout: 30_000 }).toBe(false);
  renameSync(at('cut'), at('moved'));
  expect(manifestOf('moved')).toMatchObject({ status: 'recording', steps: [{ command: 'element.type' }] });
  await user.fails('INVALID_ARGUMENT', 'trace', 'start', 'moved');

  const page = readFileSync((await user.ok('trace', 'viewer', 'moved')).path, 'utf8');
  const images = [...page.matchAll(/<img src="([^"]+)"/g)].map(([, url]) => existsSync(at('moved', 'viewer', url)));
  expect(images).toEqual([true, true]);
  expect(page).toMatch(/<ins>\+ TextField .*#note =.*alert/);
  expect(page).toContain('was not stopped');
  expect(page).not.toContain('<script');
});

it.each(['SIGKILL', 'SIGTERM'])(
  'fails a trace that %s ended between steps, until the user accepts it',
  async (signal) => {
    const { user } = rig;
    await rig.open(LIST);
    await user.ok('trace', 'start', signal);
    await user.ok('element', 'click', '--id', 'count');
    process.kill(user.daemonPid, signal);
    await expect.poll(async () => (await user.ok('daemon', 'status')).running, { timeout: 30_000 }).toBe(false);

    await rig.open(LIST);
    expect(await user.mac('trace', 'replay', signal, '--skip-failed')).toMatchObject({
      error: { code: 'TRACE_STEP_NOT_REPLAYABLE', details: { reason: 'unfinished' } },
      data: { completed_steps: 1, failing_step: { index: 2 } },
    });
    expect(await runScript(signal)).toMatchObject({ status: 1, stderr: expect.stringContaining('was not stopped') });
    expect(rig.appState(LIST).count).toBe(1);

    writeFileSync(at(signal, 'trace.json'), JSON.stringify({ ...manifestOf(signal), status: 'stopped' }));
    expect(await user.ok('trace', 'replay', signal)).toMatchObject({ completed_steps: 1 });
  },
);

it('takes `daemon stop` for the end of a recording', async () => {
  await rig.user.ok('trace', 'start', 'ended');
  await rig.user.ok('daemon', 'stop');
  expect(manifestOf('ended').status).toBe('stopped');
});

it('fails the replay and the script of a trace that was killed during an action, after its whole steps', async () => {
  const { user } = rig;
  await rig.open(LIST);
  await user.ok('trace', 'start', 'during');
  await user.ok('input', 'key', 'a');
  rig.simulator.inject({ kind: 'late-reply', on: '/click', ms: 60_000 });
  const click = user.run(['element', 'click', '--id', 'count']);
  await expect.poll(() => rig.appState(LIST).count, { timeout: 30_000 }).toBe(1);
  process.kill(user.daemonPid, 'SIGKILL');
  await click;

  await rig.open(LIST);
  expect(await user.mac('trace', 'replay', 'during', '--skip-failed')).toMatchObject({
    error: { code: 'TRACE_STEP_NOT_REPLAYABLE' },
    data: { completed_steps: 1, failing_step: { index: 2, command: 'element.click' } },
  });
  expect(await runScript('during')).toMatchObject({ status: 1, stderr: expect.stringContaining('SKIPPED step 2') });
  expect(rig.simulator.log().map(({ action }) => action)).toEqual(['launch', 'key']);
});

it('keeps two scripts that run at once in their own apps, and the active session as it was', async () => {
  const scripts = [
    [CALCULATOR, '1'],
    [SIGN_IN, 'a'],
  ].map(([frontmost_app, key]) => {
    const steps = Array.from({ length: 3 }, () => ({ command: 'input.key', args: { key } }));
    writeFileSync(at(`${key}.json`), JSON.stringify({ frontmost_app, steps }));
    return rig.user.run(['trace', 'codegen', `${key}.json`]);
  });
  await rig.open(LIST);
  const { session_id } = await rig.user.ok('session', 'get');
  await Promise.all((await Promise.all(scripts)).map(({ stdout }) => rig.user.exec('bash', ['-c', stdout])));
  expect([rig.appState(CALCULATOR).display, rig.appState(SIGN_IN).username]).toEqual(['111', 'aaa']);
  expect(await rig.user.ok('session', 'get')).toMatchObject({ session_id });
});

it('replays and generates the assertions of a test, and retries only those that did', async () => {
  const { user } = rig;
  await rig.open(LIST);
  await user.ok('trace', 'start', 'test');
  await user.ok('element', 'click', 'Open', '--nth', '2');
  await user.ok('assert', 'text', 'Item 2', '--contains', '--id', 'status');
  await user.ok('element', 'click', 'load');
  await user.ok('assert', 'count', '1', 'Loaded', '--timeout', '30000');
  await user.ok('wait', 'element', 'Ready', '--gone');
  await user.ok('assert', 'absent', '--name', 'Item 42');
  await user.ok('trace', 'stop');
  expect(await runScript('test')).toMatchObject({ status: 0, stdout: expect.stringContaining('assert.absent') });

  await rig.open(LIST);
  rig.simulator.act({ action: 'click', app: LIST, target: 'Add' });
  rig.simulator.act({ action: 'click', app: LIST, target: 'Delete 1' });
  expect(await user.mac('trace', 'replay', 'test', '--timeout', '600000')).toMatchObject({
    error: { code: 'ASSERTION_FAILED' },
    data: { failing_step: { index: 6 } },
  });
});

it('replays a trace that version 0.1.0 recorded', async () => {
  await rig.open(LIST);
  const argv = ['trace', 'replay', join(import.meta.dirname, 'released-trace.json')];
  const { stdout } = await rig.user.run(argv, { env: { MAC_SECRET_1: 'hunter2' } });
  expect(JSON.parse(stdout).data).toMatchObject({ ok: true, completed_steps: 15 });
  expect(rig.appState(LIST)).toMatchObject({ opened: ['Item 3'], note: 'Grüße', count: 1 });
  expect(rig.appState(LIST).rows).not.toContain('Item 2');
  expect(rig.done('menu').map(({ target }) => target)).toContain('Format > Font > Bold');
  expect(rig.appState(SIGN_IN)).toMatchObject({ username: 'ada', password: 'hunter2' });
});
