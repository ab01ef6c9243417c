// `portproof` of run.ts checks after each of these that no process or file is left, and that no password was printed.
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findChromium } from '../../../../src/platform/chromium.js';
import { app, kindsOf, observe, scratch } from './run.js';

test.concurrent('without Chromium, it names the packages', async () => {
  const { status, stderr } = await observe(app('kiosk'), { env: { PATH: scratch, CHROMIUM: '' } });
  expect(stderr).toMatch(/portproof_browser_unavailable.*apt install chromium chromium-driver/);
  expect(status).toBe(2);
});

test.concurrent('without a sandbox, it starts nothing, and names the package and the flag', async () => {
  const [bin, trace] = [join(scratch, 'bin'), join(scratch, 'started')];
  mkdirSync(bin);
  for (const path of findChromium()) symlinkSync(path, join(bin, path.split('/').at(-1)));
  const { status, stderr } = await observe(['--start', `echo > ${trace}`], { env: { PATH: bin } });
  expect(stderr).toMatch(/portproof_sandbox_unavailable.*bubblewrap.*--no-sandbox/s);
  expect([status, existsSync(trace)]).toEqual([2, false]);
});

test.concurrent('an app that does not start is quoted, and the old panel stays', async () => {
  const panel = join(scratch, 'old.json');
  writeFileSync(panel, 'reviewed');
  const { status, stderr } = await observe(['--start', 'echo no such table >&2; exit 7', '--write-panel', panel]);
  expect(stderr).toMatch(/portproof_subject.*no such table/s);
  expect([status, readFileSync(panel, 'utf8')]).toEqual([2, 'reviewed']);
});

test.concurrent('a wrong password is an error, even where the app says nothing', async () => {
  const { status, stderr } = await observe(app('kiosk'), { env: { PASSWORD: 'not-the-one' } });
  expect(stderr).toMatch(/portproof_sign_in_failed.*who, word/);
  expect(status).toBe(2);
});

test.concurrent('an app that dies midway fails the run, which keeps the rest', async () => {
  const { status, stderr, report } = await observe(app('kiosk', 'dies'));
  expect(stderr).toContain('portproof_subject_died');
  expect(status).toBe(2);
  expect(kindsOf(report)).toEqual(['Find: read', 'Jot: write', 'Leave: write', 'Sweep: unproven']);
  expect(report.verdict.pass).toBe(false);
});

test.concurrent('an app that keeps nothing under $STATE fails, with a report that has no read', async () => {
  const panel = join(scratch, 'forgetful.json');
  const { status, report } = await observe([...app('kiosk', 'forgets'), '--write-panel', panel]);
  expect(report.verdict.reasons[0]).toContain('nothing ever changed under $STATE');
  expect([status, report.summary.read]).toEqual([1, 0]);
  const { ports } = JSON.parse(readFileSync(panel, 'utf8'));
  expect(ports.find(({ endpoint }) => endpoint === '/sweep').kind).toBe('write');
});
