import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packagePath } from '../../../../src/platform/package.js';
import { LIST, User, useRig } from './rig.js';

const rig = useRig();
const COUNT = ['element', 'click', '--id', 'count'];
const PATIENT = { timeout: 30_000 };

function another(config: object = rig.simulation.config, homeName?: string) {
  const user = new User(config, homeName);
  onTestFinished(() => user.leave());
  return user;
}

/** Puts a server between the user and Appium, for one test. `forward` gives Appium's reply to the request. */
async function throughProxy(
  handle: (url: string, response: http.ServerResponse, forward: () => Promise<http.IncomingMessage>) => unknown,
) {
  const proxy = http.createServer((request, response) => {
    const { method, headers, url = '' } = request;
    const target = new URL(url, rig.simulation.config.server_url);
    handle(url, response, () => new Promise((done) => request.pipe(http.request(target, { method, headers }, done))));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    proxy.close();
    rig.user.configure(rig.simulation.config);
  });
  const { port } = proxy.address() as AddressInfo;
  rig.user.configure({ ...rig.simulation.config, server_url: `http://127.0.0.1:${port}` });
}

const passOn = (reply: http.IncomingMessage, response: http.ServerResponse) =>
  reply.pipe(response.writeHead(Number(reply.statusCode)));

describe('the daemon', () => {
  it('starts once for eight racing clients, past a stale socket and lock, under a long HOME', async () => {
    const user = another(undefined, 'long-'.repeat(40));
    await user.ok('daemon', 'start');
    const killed = user.daemonPid;
    process.kill(killed, 'SIGKILL');
    await expect.poll(async () => (await user.ok('daemon', 'status')).running, PATIENT).toBe(false);
    const { stdout: deadPid } = await user.exec('sh', ['-c', 'printf $$']);
    writeFileSync(join(user.state, 'start.lock', deadPid), '');

    const sessions = await Promise.all(Array.from({ length: 8 }, () => user.ok('session', 'start')));
    expect(new Set(sessions.map(({ session_id }) => session_id)).size).toBe(8);
    expect(await user.ok('daemon', 'status')).toMatchObject({ sessions: 8, pid: user.daemonPid });
    expect(user.daemonPid).not.toBe(killed);
    expect(statSync(join(user.state, 'daemon.sock')).mode & 0o777).toBe(0o600);
  });

  it('is not started for help, a usage error or a stop', async () => {
    const user = another();
    expect((await user.run(['element', 'click', '--help'])).stdout).toContain('--xpath');
    const { status, stdout, stderr } = await user.run(['element', 'click', '--nmae', 'OK']);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('--nmae');
    expect(await user.ok('daemon', 'stop')).toEqual({ stopped: false });
    expect(existsSync(join(user.state, 'daemon.log'))).toBe(false);
  });

  it('of another build is replaced when idle, and reported when it has sessions', async () => {
    const user = another();
    const upgrade = join(user.root, 'upgrade');
    for (const part of ['dist/mac', 'dist/platform', 'dist/hardwire/format', 'package.json']) {
      cpSync(packagePath(part), join(upgrade, part), { recursive: true });
    }
    symlinkSync(packagePath('node_modules'), join(upgrade, 'node_modules'));
    const upgraded = async () =>
      JSON.parse(
        (await user.exec(process.execPath, [join(upgrade, 'dist/mac/bin/mac.cjs'), 'session', 'list'])).stdout,
      );

    await user.ok('session', 'start');
    const old = user.daemonPid;
    expect((await upgraded()).error).toMatchObject({ suggested_next_action: 'mac daemon stop' });
    await user.ok('session', 'end');
    expect((await upgraded()).ok).toBe(true);
    expect(user.daemonPid).not.toBe(old);
  });

  it('cannot hold a client past its timeout by freezing', async () => {
    const user = another();
    await user.ok('session', 'start');
    process.kill(user.daemonPid, 'SIGSTOP');
    try {
      await user.fails('TIMEOUT', 'session', 'list', '--timeout', '1');
    } finally {
      process.kill(user.daemonPid, 'SIGCONT');
    }
  });

  it('killed during a click leaves one click, an unknown delivery, and a way on', async () => {
    await rig.open(LIST);
    rig.simulator.inject({ kind: 'late-reply', on: '/click', ms: 60_000 });
    const click = rig.user.run(COUNT);
    await expect.poll(() => rig.appState(LIST).count, PATIENT).toBe(1);
    process.kill(rig.user.daemonPid, 'SIGKILL');
    expect(JSON.parse((await click).stdout).error).toMatchObject({
      code: 'BACKEND_UNAVAILABLE',
      details: { delivery: 'unknown' },
    });
    await rig.simulator.heal();

    expect((await rig.user.fails('SESSION_NOT_FOUND', ...COUNT)).suggested_next_action).toBe('mac session start');
    await rig.user.ok('session', 'start');
    await rig.user.ok('app', 'launch', LIST);
    await rig.user.ok('assert', 'text', 'Count 1', '--id', 'status');
  });
});

describe('a mutation is sent once', () => {
  it.each([
    ['late-reply', 'BACKEND_RPC_TIMEOUT', 1],
    ['drop', 'BACKEND_UNAVAILABLE', 1],
    ['error', 'INTERNAL_ERROR', 0],
  ] as const)('despite a fault of kind %s', async (kind, code, clicks) => {
    await rig.open(LIST);
    rig.simulator.inject({ kind, on: '/click', ms: 60_000 });
    const error = await rig.user.fails(code, ...COUNT, '--timeout', kind === 'late-reply' ? '2500' : '60000');
    expect(error).toMatchObject({ details: { delivery: 'unknown' }, suggested_next_action: 'mac element inspect' });
    await rig.simulator.heal();
    await rig.user.ok('element', 'inspect');
    expect(rig.simulator.requests().filter(({ route }) => route.endsWith('/click'))).toHaveLength(1);
    expect(rig.appState(LIST).count).toBe(clicks);
  });

  // Left to itself, fetch repeats a POST after 307, 308 and 421, and follows 302 with a GET.
  it.each([302, 307, 308, 421])('when a proxy passes it on and then answers %i', async (status) => {
    let clicks = 0;
    await throughProxy(async (url, response, forward) => {
      const reply = await forward();
      if (!url.endsWith('/click') || clicks++ > 0) return passOn(reply, response);
      reply.resume();
      return response.writeHead(status, { location: url }).end();
    });
    await rig.open(LIST);
    const { error } = await rig.user.mac(...COUNT);
    expect([clicks, rig.appState(LIST).count]).toEqual([1, 1]);
    expect(error).toMatchObject({ code: 'BACKEND_UNAVAILABLE', details: { delivery: 'unknown' } });
  });

  it('and not at all after its timeout has passed in the queue', async () => {
    await rig.open(LIST);
    rig.simulator.inject({ kind: 'late-reply', on: '/source', ms: 60_000 });
    const slow = rig.user.ok('element', 'inspect');
    await expect.poll(() => rig.simulator.counts().treeReads, PATIENT).toBe(1);
    expect((await rig.user.fails('TIMEOUT', ...COUNT, '--timeout', '50')).details.delivery).toBe('not_sent');
    await rig.simulator.heal();
    await slow;
    await rig.user.ok('assert', 'text', 'Ready', '--id', 'status');
  });
});

describe('the backend', () => {
  it('recovers after the agent crashes', async () => {
    await rig.open(LIST);
    rig.simulator.inject({ kind: 'crash', ms: 60_000 });
    await rig.user.fails('BACKEND_UNAVAILABLE', 'element', 'inspect');
    await rig.simulator.heal();
    await rig.user.ok(...COUNT);
    expect(rig.appState(LIST).count).toBe(1);
  });

  it('recovers by itself after Appium restarts, and the app keeps its state', async () => {
    await rig.open(LIST);
    await rig.user.ok(...COUNT);
    await rig.simulation.restartAppium();
    await rig.user.ok(...COUNT);
    expect(rig.appState(LIST).count).toBe(2);
  });

  it('does not restart an app that the user has quit', async () => {
    await rig.open(LIST);
    rig.simulator.act({ action: 'quit', app: LIST });
    await rig.user.fails('APP_NOT_FOUND', 'element', 'inspect');
    await rig.user.fails('APP_NOT_FOUND', ...COUNT);
    expect(rig.simulator.log()).toEqual([]);
  });

  it('has its faults reported as they are, even those that webdriverio takes for a success', async () => {
    let fault: [route: string, status: number, value: unknown] | undefined;
    let passes = 0;
    await throughProxy(async (url, response, forward) =>
      fault && url.endsWith(fault[0]) && passes-- <= 0
        ? response.writeHead(fault[1]).end(JSON.stringify({ value: fault[2] }))
        : passOn(await forward(), response),
    );
    await rig.open(LIST);

    fault = ['/click', 404, { error: 'no such element', message: '' }];
    await rig.user.fails('ELEMENT_NOT_FOUND', ...COUNT);
    fault = ['/click', 500, null];
    await rig.user.fails('BACKEND_UNAVAILABLE', ...COUNT);
    fault = ['/screenshot', 200, ''];
    await rig.user.fails('INTERNAL_ERROR', 'capture', 'screenshot');
    // The field has been clicked by then, so the advice is to look, not to retry.
    fault = ['/attribute/focused', 502, null];
    expect(await rig.user.fails('BACKEND_UNAVAILABLE', 'element', 'type', '--id', 'note', 'x')).toMatchObject({
      details: { delivery: 'sent' },
      suggested_next_action: 'mac element inspect',
    });

    // The clipboard is read and set, and then the paste fails. The host still puts the clipboard back.
    await rig.open(LIST);
    rig.simulator.act({ action: 'copy', text: 'mine' });
    [fault, passes] = [['/execute/sync', 500, { error: 'unknown error', message: '' }], 2];
    const paste = ['input', 'text', 'x', '--input-method', 'paste'];
    expect((await rig.user.fails('INTERNAL_ERROR', ...paste)).details).toEqual({
      backend_error: 'unknown error',
      delivery: 'unknown',
    });
    expect(rig.simulator.state().clipboard).toBe('mine');

    // With no host, that is the agent's job, and it fails too.
    const config = JSON.parse(readFileSync(join(rig.user.state, 'config.json'), 'utf8'));
    rig.user.configure({ ...config, host_command: ['false'] });
    fault = undefined;
    await rig.user.ok('app', 'activate', LIST);
    [fault, passes] = [['/execute/sync', 500, { error: 'unknown error', message: '' }], 2];
    expect((await rig.user.fails('INTERNAL_ERROR', ...paste)).details).toMatchObject({ clipboard_restored: false });
  });

  it('is not sought behind a redirect, and the doctor says so', async () => {
    const { server_url } = rig.simulation.config;
    await throughProxy((url, response) => response.writeHead(308, { location: server_url + url }).end('<h1>Moved'));
    await rig.user.ok('session', 'start');
    const error = await rig.user.fails('BACKEND_UNAVAILABLE', 'app', 'launch', LIST);
    expect(error).toMatchObject({ details: { delivery: 'not_sent' }, suggested_next_action: 'mac doctor backend' });
    const { checks } = (await rig.user.fails('BACKEND_UNAVAILABLE', 'doctor', 'backend')).details;
    expect(checks[1]).toMatchObject({
      name: 'appium_server',
      status: 'fail',
      detail: expect.stringMatching(/redirect/),
    });
  });

  it('says what to install and start when Appium is absent', async () => {
    // Our own port, which hangs up on everyone.
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => {
      server.close();
      rig.user.configure(rig.simulation.config);
    });
    rig.user.configure({
      ...rig.simulation.config,
      server_url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    });
    for (const argv of [
      ['app', 'launch', LIST],
      ['doctor', 'backend'],
    ]) {
      const { doctor_hint } = await rig.user.fails('BACKEND_UNAVAILABLE', ...argv);
      expect(doctor_hint).toMatch(/appium driver install mac2.*portproof simulate/);
    }
  });
});

it('fails in one line when its output cannot be written, or its folder is gone', async () => {
  for (const script of ['mac session list 1</dev/null', 'mkdir gone; cd gone; rmdir ../gone; mac session list']) {
    await rig.user.ok('daemon', 'start');
    expect(await rig.user.exec('sh', ['-c', script])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^mac: E.*\n$/),
    });
  }
});

it('refuses to write over a pipe, or to a descriptor that would be its own', async () => {
  await rig.open(LIST);
  await rig.user.exec('mkfifo', ['pipe']);
  for (const path of ['pipe', '/dev/stdout']) {
    expect((await rig.user.fails('INVALID_ARGUMENT', 'capture', 'screenshot', path)).message).toMatch(/regular file/);
  }
  expect(statSync(join(rig.user.cwd, 'pipe')).isFIFO()).toBe(true);
});

it('names the file and key of a broken config, and takes the repair without a restart', async () => {
  const file = join(rig.user.state, 'config.json');
  rig.user.configure({ ...rig.simulation.config, command_timeout: 'soon' });
  const { message, details } = await rig.user.fails('INVALID_ARGUMENT', 'session', 'start');
  expect(message).toContain(`${file}: "command_timeout"`);
  expect(details).toEqual({ file, key: 'command_timeout' });
  const { checks } = (await rig.user.fails('BACKEND_UNAVAILABLE', 'doctor')).details;
  expect(checks).toMatchObject([{ name: 'config_file', status: 'fail' }]);

  rig.user.configure(rig.simulation.config);
  expect(await rig.user.ok('doctor')).toMatchObject({ all_pass: true });
});
