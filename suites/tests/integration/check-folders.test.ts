import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

function check(imports) {
  const root = mkdtempSync(join(tmpdir(), 'folders-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, specifier] of Object.entries(imports)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), `import type { A } from '${specifier}';`);
  }
  return spawnSync(process.execPath, ['scripts/check-folders.mjs', root], { encoding: 'utf8' });
}

test.each([
  ['two folders, through different files', { 'a/x.ts': '../b/y.js', 'b/z.ts': '../a/w.js' }],
  ['three folders', { 'a/x.ts': '../b/y.js', 'b/z.ts': '../c/y.js', 'c/z.ts': '../a/w.js' }],
  ['two folders, through their subfolders', { 'a/p/x.ts': '../../b/q/y.js', 'b/r/z.ts': '../../a/s/w.js' }],
  ['a folder and its subfolder', { 'a/x.ts': './b/y.js', 'a/b/z.ts': '../w.js' }],
])('the linter refuses a ring of %s', (_, imports) => {
  expect(check(imports)).toMatchObject({ status: 1, stderr: expect.stringContaining('Folders import each other') });
});

test('the linter accepts two folders over a shared one', () => {
  expect(check({ 'a/x.ts': '../c/y.js', 'b/x.ts': '../c/y.js', 'a/y.ts': '../b/x.js' }).status).toBe(0);
});
