import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { schemaViolation } from '../../../src/harness/documents/schemas.js';
import { packagePath } from '../../../src/platform/package.js';

const scratch = mkdtempSync(join(tmpdir(), 'apps-test-'));
const labels = join(scratch, 'notes/observed.json');
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function apps(...args) {
  const command = [packagePath('dist/harness/bin/portproof.js'), 'apps', 'notes', '--json', ...args];
  const { status, stdout } = spawnSync(process.execPath, command, { cwd: scratch, encoding: 'utf8' });
  const report = JSON.parse(stdout);
  return { status, report, ...report.apps[0].observation };
}

let first: ReturnType<typeof apps>;
beforeAll(() => {
  cpSync(packagePath('suites/tests/integration/apps/notes'), join(scratch, 'notes'), { recursive: true });
  first = apps('--serve', '--update-labels');
});

it('finds the written labels of an app without being told of them', () => {
  expect(first.report.verdict.reasons).toEqual([]);
  expect(schemaViolation('apps-report', first.report)).toBeUndefined();
  expect(Object.fromEntries(first.written.map(({ id, observed }) => [id, observed]))).toEqual({
    'sign-in': 'write',
    recover: 'write',
    save: 'write',
    preview: 'read',
    delete: 'destructive',
  });
});

it('calls each operation through the server, with the effect that was observed', () => {
  const calls = first.calls.filter(({ page }) => !page);
  expect(calls.map(({ kind }) => kind).sort()).toEqual(['destructive', 'read', 'write', 'write', 'write']);
  expect(first.calls.filter(({ failure }) => failure)).toEqual([]);
});

it('fails if a stored mutation is now observed as a read', () => {
  writeFileSync(labels, readFileSync(labels, 'utf8').replace('"kind":"read"', '"kind":"write"'));
  const { status, report } = apps('--observe', '--resume');
  expect(report.verdict.reasons).toContainEqual(
    expect.stringMatching(/preview.* is labelled write, and was observed as a read/),
  );
  expect(status).toBe(1);
});
