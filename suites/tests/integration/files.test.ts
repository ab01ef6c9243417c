import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeTextFile } from '../../../src/platform/files.js';

test('an output that is a pipe gets the text, and stays a pipe', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const pipe = join(folder, 'pipe');
  execFileSync('mkfifo', [pipe]);

  const [received] = await Promise.all([readFile(pipe, 'utf8'), writeTextFile(pipe, 'PASS\n')]);

  expect(received).toBe('PASS\n');
  expect(statSync(pipe).isFIFO()).toBe(true);
});
