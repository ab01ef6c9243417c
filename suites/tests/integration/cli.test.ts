import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const portproof = (line) =>
  spawnSync(process.execPath, ['dist/harness/bin/portproof.js', ...line.split(' ')], { encoding: 'utf8' });

test.each([
  ['corpus --filter rails --filter django', /--filter repeats an earlier flag/],
  ['corpus --baseline known.json --no-baseline', /baseline repeats an earlier flag/],
  ['corpus --fail-undr 90', /unknown option/],
  ['conform', /Usage/],
])('portproof %s is a usage error, and runs nothing', (line, cause) => {
  expect(portproof(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
});

test('a flag that takes a list may be repeated', () => {
  const { stdout } = portproof('conform hardwire --profile compile --profile score --json');
  expect(JSON.parse(stdout).selection.profile).toEqual(['compile', 'score']);
});
