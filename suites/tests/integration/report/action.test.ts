import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { action, runAction } from '../../support/action.js';
import { writeCorpus } from '../../support/sample-reports.js';

const workspace = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(workspace, { recursive: true }));

const { module } = writeCorpus(workspace);

test('a passing gate writes the job summary and every report', () => {
  expect(runAction(workspace, { gate: 'corpus', module, arguments: 'cases\r\n\r\n--filter=find\n' })).toEqual({
    status: 0,
    summary: expect.stringMatching(/^## ✅ Pass/),
    output: 'verdict=pass\n',
  });
  expect(readdirSync(join(workspace, 'portproof-report')).sort()).toEqual([
    'badge.svg',
    'junit.xml',
    'report.html',
    'report.json',
    'summary.md',
  ]);
});

test('a failing gate fails the step and still writes its summary, and an empty folder name is the default', () => {
  writeFileSync(join(workspace, 'junit.xml'), 'mine');
  expect(runAction(workspace, { gate: 'corpus', module, arguments: 'cases', 'report-directory': '' })).toEqual({
    status: 1,
    summary: expect.stringMatching(/^## ❌ Fail.*Unsafe errors/s),
    output: 'verdict=fail\n',
  });
  expect(readFileSync(join(workspace, 'junit.xml'), 'utf8')).toBe('mine');
});

test.each([
  ['corpus', ''],
  ['mcp prove', 'bubblewrap'],
  ['Observe', 'bubblewrap chromium chromium-driver'],
])('on a bare runner, %s installs "%s"', (gate, packages) => {
  const PATH = mkdtempSync(join(workspace, 'bin-'));
  for (const name of ['apt-get', 'env', 'sudo'])
    writeFileSync(join(PATH, name), '#!/bin/sh\necho "$@"', { mode: 0o755 });
  const { run } = action.runs.steps.find(({ id }) => id === 'packages');
  const { status, stdout } = spawnSync('/bin/bash', ['--norc', '-ec', run], { env: { PATH, PORTPROOF_GATE: gate } });
  expect([status, /recommends (.*)/.exec(stdout)?.[1] ?? '']).toEqual([0, packages]);
});

test.each([
  { gate: 'report' },
  { gate: 'corpus', arguments: '--help' },
  { gate: 'corpus', arguments: '--jobs=$(touch injected)' },
])('%j reaches no verdict, which is never a pass', (inputs) => {
  expect(runAction(workspace, inputs)).toEqual({
    status: 2,
    summary: expect.stringContaining('no verdict'),
    output: 'verdict=error\n',
  });
  expect(existsSync(join(workspace, 'injected'))).toBe(false);
});
