import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeTextFile } from '../../../src/platform/files.js';
import { packagePath } from '../../../src/platform/package.js';
import { folderWith } from '../unit/corpus/samples.js';

test('an output that is a pipe gets the text, and stays a pipe', async () => {
  const folder = folderWith({});
  const pipe = join(folder, 'pipe');
  execFileSync('mkfifo', [pipe]);

  const [received] = await Promise.all([readFile(pipe, 'utf8'), writeTextFile(pipe, 'PASS\n')]);

  expect(received).toBe('PASS\n');
  expect(statSync(pipe).isFIFO()).toBe(true);
});

const BIN = packagePath('dist/harness/bin/portproof.js');

// A limit on the size of files gives the same short write as a full disk.
test('a write that is cut short keeps the old file, costs no other output, and is an error', async () => {
  const cwd = folderWith({ 'run.json': 'old' });
  const script = `trap '' XFSZ; ulimit -f 8; "$@" corpus --impl 'exit 1' --json --out run.json --badge badge.svg > stdout`;
  const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, BIN], { cwd, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/cannot write stdout.*cannot write run\.json/)]);
  expect(await readFile(join(cwd, 'run.json'), 'utf8')).toBe('old');
  expect(readdirSync(cwd).sort()).toEqual(['badge.svg', 'run.json', 'stdout']);
});

test.each([
  [['--out', 'file/run.json'], 'cannot write file/run.json'],
  [['--html', '.'], 'it is a folder'],
  [['--baseline', 'file/known.json', '--update-baseline'], 'cannot write file/known.json'],
  [['--baseline', 'file', '--out', './file'], 'which --baseline names too'],
])('%j is refused before the run', (args, message) => {
  const cwd = folderWith({ file: '' });
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'corpus', '--impl', 'touch ran', ...args], { cwd });
  expect([status, String(stderr), readdirSync(cwd)]).toEqual([2, expect.stringContaining(message), ['file']]);
});
