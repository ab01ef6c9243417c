import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../../../src/platform/package.js';

const cwd = mkdtempSync(join(tmpdir(), 'pp-'));
afterAll(() => rmSync(cwd, { recursive: true }));

async function simulate(...args: string[]) {
  const line = [packagePath('dist/harness/bin/portproof.js'), 'simulate', ...args];
  const child = spawn(process.execPath, line, { cwd, env: { ...process.env, TMPDIR: cwd } });
  onTestFinished(() => void child.kill());
  const [ready] = await once(createInterface({ input: child.stdout }), 'line');
  return { child, ready: JSON.parse(ready) };
}

const answers = (url: string) => fetch(`${url}/status`).then(Boolean, () => false);

test('the written config is enough to reach the simulator through Appium, and SIGTERM stops both', async () => {
  const { child, ready } = await simulate('--write-config', 'home/config.json');
  const { server_url } = JSON.parse(readFileSync(join(cwd, 'home/config.json'), 'utf8'));
  expect(server_url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const alwaysMatch = {
    platformName: 'mac',
    'appium:automationName': 'Mac2',
    'appium:bundleId': 'com.apple.calculator',
  };
  const headers = { 'content-type': 'application/json' };
  await fetch(`${server_url}/session`, {
    method: 'POST',
    headers,
    body: JSON.stringify({ capabilities: { alwaysMatch } }),
  });
  expect(await (await fetch(`${ready.control_url}/log`)).json()).toEqual([
    { action: 'launch', app: 'com.apple.calculator' },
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
