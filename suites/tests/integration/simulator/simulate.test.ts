import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../../../src/platform/package.js';
import { startSimulator } from '../../../../src/simulator/index.js';

const cwd = mkdtempSync(join(tmpdir(), 'pp-'));
afterAll(() => rmSync(cwd, { recursive: true }));

async function simulate(...args: string[]) {
  const line = [packagePath('dist/harness/bin/portproof.js'), 'simulate', ...args];
  const child = spawn(process.execPath, line, { cwd, env: { ...process.env, TMPDIR: cwd } });
  onTestFinished(() => void child.kill());
  const [ready] = await once(createInterface({ input: child.stdout }), 'line');
  return { child, ready: JSON.parse(ready) };
}

const SOURCE = readFileSync(packagePath('suites/tests/integration/mac/notes.source.xml'), 'utf8');
const answers = (url: string) => fetch(`${url}/status`).then(Boolean, () => false);

test('the written config is enough to reach the simulator through Appium, and SIGTERM stops both', async () => {
  const earlier = {
    server_url: 'http://127.0.0.1:1',
    host_command: ['node', '/old/simulator/bin/host.js'],
    http_port: 0,
  };
  writeFileSync(join(cwd, 'config.json'), JSON.stringify(earlier));
  writeFileSync(
    join(cwd, 'reply.json'),
    `\ufeff${JSON.stringify({ ok: true, data: { ui_tree: SOURCE } })}\r\n`,
    'utf16le',
  );
  const { child, ready } = await simulate('--write-config', 'config.json', '--app', 'com.example.own=reply.json');
  const { server_url, http_port } = JSON.parse(readFileSync(join(cwd, 'config.json'), 'utf8'));
  expect([server_url, http_port]).toEqual([ready.server_url, 0]);
  expect(server_url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const alwaysMatch = {
    platformName: 'mac',
    'appium:automationName': 'Mac2',
    'appium:bundleId': 'com.example.own',
  };
  const headers = { 'content-type': 'application/json' };
  await fetch(`${server_url}/session`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ capabilities: { alwaysMatch } }),
  });
  expect(await (await fetch(`${ready.control_url}/log`)).json()).toEqual([
    { action: 'launch', app: 'com.example.own' },
  ]);

  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect([await answers(server_url), await answers(ready.agent_url)]).toEqual([false, false]);
  expect(readdirSync(cwd).filter((name) => name.startsWith('portproof-'))).toEqual([]);
});

test('Appium does not outlive a simulator that is killed outright', async () => {
  const { child, ready } = await simulate();
  child.kill('SIGKILL');
  await expect.poll(() => answers(ready.server_url), { timeout: 30_000 }).toBe(false);
});

test("mac's daemon does not outlive a run that is killed outright", async () => {
  const scratch = mkdtempSync(join(cwd, 'run-'));
  const line = [packagePath('dist/harness/bin/portproof.js'), 'conform', 'mac'];
  const child = spawn(process.execPath, line, { env: { ...process.env, TMPDIR: scratch }, stdio: 'ignore' });
  onTestFinished(() => void child.kill());
  const state = (name: string) => {
    const [root = ''] = readdirSync(scratch).filter((entry) => entry.startsWith('pp-'));
    return readFileSync(join(scratch, root, 'home/.fsq-mac', name), 'utf8');
  };
  await expect.poll(() => state('daemon.pid'), { timeout: 120_000 }).toMatch(/\d/);
  const [root] = readdirSync(scratch).filter((entry) => entry.startsWith('pp-'));
  // The daemon holds this open for as long as it lives.
  const connection = connect(join(scratch, root, 'home/.fsq-mac/daemon.sock')).resume();
  await once(connection, 'connect');
  child.kill('SIGKILL');
  await once(connection, 'close');
  await expect.poll(() => readdirSync(scratch), { timeout: 60_000 }).toEqual([]);
});

test("a user's own config is never replaced", async () => {
  const own = '{"server_url": "http://my-mac.local:4723"}';
  writeFileSync(join(cwd, 'own.json'), own);
  const line = [packagePath('dist/harness/bin/portproof.js'), 'simulate', '--write-config', 'own.json'];
  await expect(promisify(execFile)(process.execPath, line, { cwd, timeout: 60_000 })).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not a config that the simulator wrote'),
  });
  expect(readFileSync(join(cwd, 'own.json'), 'utf8')).toBe(own);
});

test.each([
  ['', /no XML/],
  ['<html><body>', /line 1: <html> is no element/],
  ['<XCUIElementTypeWindow/>', /one root/],
  ['<XCUIElementTypeApplication/><XCUIElementTypeApplication/>', /one root/],
  ['<XCUIElementTypeApplication><XCUIElementTypeButton/>', /not closed/],
  ['<XCUIElementTypeApplication>\n<XCUIElementTypeButton x="left"/>', /line 2: x, y/],
  [SOURCE.slice(0, 3000), /cut short/],
  [`<XCUIElementTypeApplication>${'<XCUIElementTypeGroup>'.repeat(100_000)}`, /deeper than 512/],
])('a bad page source is refused (%#)', (source, message) =>
  expect(startSimulator({ apps: [{ bundleId: 'a', source }] })).rejects.toMatchObject({
    code: 'portproof_file_invalid',
    message: expect.stringMatching(message),
  }),
);

test('where Appium is not installed, it says what to install', async () => {
  const copy = join(cwd, 'installed');
  mkdirSync(join(copy, 'node_modules'), { recursive: true });
  for (const name of ['dist', 'package.json']) cpSync(packagePath(name), join(copy, name), { recursive: true });
  for (const name of readdirSync(packagePath('node_modules')).filter((other) => other !== 'appium')) {
    symlinkSync(packagePath('node_modules', name), join(copy, 'node_modules', name));
  }
  const line = [join(copy, 'dist/harness/bin/portproof.js'), 'simulate'];
  await expect(promisify(execFile)(process.execPath, line, { cwd, env: {}, timeout: 60_000 })).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^portproof_appium_missing: .*\n.*npm install .*appium-mac2-driver/),
  });
});
