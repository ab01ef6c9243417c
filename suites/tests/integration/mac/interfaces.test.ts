import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { PNG } from 'pngjs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { compilePanel } from '../../../../src/hardwire/format/index.js';
import { packagePath } from '../../../../src/platform/package.js';
import { CALCULATOR, LIST, MAC, useRig } from './rig.js';

const rig = useRig();

function configure(changes: object) {
  rig.user.configure({ ...rig.simulation.config, ...changes });
  onTestFinished(() => rig.user.configure(rig.simulation.config));
}

describe('mac batch', () => {
  async function batch(lines: string[], ...flags: string[]) {
    const { status, stdout } = await rig.user.run(['batch', ...flags], { input: lines.join('\r\n') });
    return [
      status,
      ...stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).error?.code ?? 'ok'),
    ];
  }

  it('takes both forms of line, as Windows saves them, and stops at the first failure', async () => {
    await rig.open(LIST);
    const count = '["element", "click", "--id", "count"]';
    const lines = [`\uFEFF${count}`, '', '{"command": "element.click", "args": {"id": "count"}}', '{"command"', count];
    expect(await batch(lines)).toEqual([1, 'ok', 'ok', 'INVALID_ARGUMENT']);
    expect(rig.appState(LIST).count).toBe(2);
  });

  it('types UTF-8 as it is, and refuses another encoding', async () => {
    await rig.open(LIST);
    const line = (text: string) => JSON.stringify(['element', 'type', '--id', 'note', text]);
    expect(await batch([line('à\u2028🙂')])).toEqual([0, 'ok']);
    const { status, stdout } = await rig.user.run(['batch'], { input: Buffer.from(line('café'), 'latin1') });
    expect([status, JSON.parse(stdout).error.message]).toEqual([1, expect.stringContaining('not UTF-8')]);
    expect(rig.appState(LIST).note).toBe('à\u2028🙂');
  });

  it('lets no line grant itself permission', async () => {
    await rig.open(LIST);
    const line = JSON.stringify(['app', 'terminate', LIST, '--allow-dangerous']);
    expect(await batch([line])).toEqual([1, 'ACTION_BLOCKED']);
    expect(await batch([line], '--allow-dangerous')).toEqual([0, 'ok']);
    expect(rig.done('terminate')).toHaveLength(1);
  });
});

describe('mac mcp', () => {
  async function connect(...flags: string[]) {
    const { env, cwd } = rig.user;
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [MAC, 'mcp', ...flags], env, cwd }),
    );
    onTestFinished(() => client.close());
    const call = async (name: string, args = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: args });
      const envelope = JSON.parse(content[0].text);
      expect(isError ?? false).toBe(!envelope.ok);
      return { code: envelope.error?.code ?? 'ok', data: envelope.data, image: content[1] };
    };
    return { client, call };
  }

  it('serves the tools of its panel, and drives an app', async () => {
    await rig.simulator.reset();
    const { client, call } = await connect();
    expect((await client.listTools()).tools).toEqual(compilePanel(JSON.parse((await rig.user.run(['panel'])).stdout)));
    await call('session_start');
    await call('app_launch', { bundle_id: CALCULATOR });
    const [, ref] = /(e\d+) Button '6'/.exec((await call('element_inspect', { compact: true })).data.text) ?? [];
    expect((await call('element_click', { ref, snapshot: 'diff' })).data.snapshot.changed).toMatchObject([
      { value: '6' },
    ]);
    const { data } = await call('element_click', { name: '7' });
    expect(data.snapshot).toMatchObject({ mode: 'diff', changed: [{ value: '67' }] });
    expect(JSON.stringify(data).length).toBeLessThan(1500);
    expect((await call('input_click_at', { x: '1', y: 1 })).code).toBe('INVALID_ARGUMENT');

    const { image } = await call('capture_screenshot', { rect: '0,0,40,30' });
    expect(image.mimeType).toBe('image/png');
    expect(PNG.sync.read(Buffer.from(image.data, 'base64'))).toMatchObject({ width: 40, height: 30 });
    expect(readdirSync(rig.user.cwd)).toEqual([]);
  });

  it('lets no read choose a path to write to, and refuses a dangerous tool unless started with the flag', async () => {
    await rig.open(LIST);
    const { call } = await connect();
    const folder = join(rig.user.root, 'elsewhere');
    mkdirSync(folder);
    writeFileSync(join(folder, 'trace.json'), '{"steps": []}');
    for (const [tool, args] of [
      ['capture_screenshot', { path: join(folder, 'a.png') }],
      ['trace_start', { path: join(folder, 'b') }],
      ['trace_codegen', { path: folder, output: join(folder, 'c.sh') }],
      ['app_terminate', { bundle_id: LIST, allow_dangerous: true }],
    ] as const) {
      expect((await call(tool, args)).code, tool).toBe('INVALID_ARGUMENT');
    }
    expect((await call('trace_viewer', { path: folder })).code).toBe('ok');
    expect(readdirSync(folder)).toEqual(['trace.json']);

    expect((await call('app_terminate', { bundle_id: LIST })).code).toBe('ACTION_BLOCKED');
    expect(rig.simulator.log()).toEqual([]);
    expect((await (await connect('--allow-dangerous')).call('app_terminate', { bundle_id: LIST })).code).toBe('ok');
    expect(rig.appState(LIST)).toBeUndefined();
  });
});

it('opens the HTTP route only on request, and only to the token', async () => {
  await rig.open(LIST);
  const tokenFile = join(rig.user.state, 'daemon.token');
  expect((await rig.user.ok('daemon', 'status')).http_port).toBeNull();
  expect(existsSync(tokenFile)).toBe(false);

  configure({ http_port: 0 });
  const { http_port: port, pid } = await rig.user.ok('daemon', 'start');
  expect(readFileSync(join(rig.user.state, 'daemon.port'), 'utf8')).toBe(String(port));
  expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
  const send = async (path: string, body?: string, token = readFileSync(tokenFile, 'utf8')) => {
    const init = { method: body ? 'POST' : 'GET', body, headers: { authorization: `Bearer ${token}` } };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, init);
    const reply = await response.json();
    return [response.status, reply.error?.code ?? reply.pid ?? 'ok'];
  };
  expect(await send('/health')).toEqual([200, pid]);
  expect(await send('/api/element/click', '{"id": "count"}', 'wrong')).toEqual([401, 'INVALID_ARGUMENT']);
  expect(await send('/api/element/click', '{"id": "count", "session": null}')).toEqual([200, 'ok']);
  expect(await send('/api/element/click', '{"id": ')).toEqual([400, 'INVALID_ARGUMENT']);
  expect(await send('/api/element/click', '{"id": 7}')).toEqual([200, 'INVALID_ARGUMENT']);
  expect(await send('/api/app/terminate', `{"bundle_id": "${LIST}"}`)).toEqual([200, 'ACTION_BLOCKED']);
  expect(await send('/api/doctor/all', '{}')).toEqual([200, 'ok']);
  expect(rig.appState(LIST).count).toBe(1);
});

describe('plugins', () => {
  const EXAMPLE = packagePath('examples', 'mac-plugin', 'audit.mjs');

  it('the example backend and check work', async () => {
    configure({ backend: 'audited', plugins: [EXAMPLE] });
    await rig.open(LIST);
    expect((await rig.user.mac('element', 'click', '--id', 'count')).meta.backend).toBe('audited');
    expect(rig.appState(LIST).count).toBe(1);
    expect(readFileSync(join(rig.user.state, 'audit.log'), 'utf8')).toMatch(/ launch\n.* pointer\n$/);
    expect((await rig.user.ok('doctor')).checks.at(-1)).toMatchObject({ name: 'audit_log', status: 'pass' });
  });

  it('a package loads, and what is broken is reported', async () => {
    const folder = join(rig.user.state, 'node_modules', 'checks');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{"type": "module", "exports": {"import": "./main.js"}}');
    writeFileSync(
      join(folder, 'main.js'),
      `export default { doctorChecks: { warns: () => ({ status: 'warn' }), throws() { throw new Error('boom'); }, mute() {} } }`,
    );
    writeFileSync(join(rig.user.state, 'broken.mjs'), 'export default {');
    configure({ plugins: ['./broken.mjs', 'checks'] });

    expect(await rig.user.ok('doctor', 'plugins')).toMatchObject({
      adapters: ['appium_mac2'],
      doctor_plugins: ['warns', 'throws', 'mute'],
      broken: [{ plugin: './broken.mjs' }],
    });
    expect((await rig.user.fails('BACKEND_UNAVAILABLE', 'doctor')).details.checks.slice(-4)).toMatchObject([
      { name: 'warns', status: 'warn' },
      { name: 'throws', status: 'fail', detail: 'boom' },
      { name: 'mute', status: 'fail' },
      { name: 'plugin:./broken.mjs', status: 'fail' },
    ]);
  });

  it('a backend that nothing offers is named', async () => {
    await rig.user.ok('session', 'start');
    configure({ backend: 'missing' });
    expect((await rig.user.fails('INVALID_ARGUMENT', 'app', 'launch', LIST)).details.key).toBe('backend');
  });
});
