import { expect, test } from 'vitest';
import { runScript, shellBlocks } from '../support/documented-commands.js';

const [install, score, conform, guard, calculate, realMac, ...others] = shellBlocks('README.md');

test('every block is run below, but for the two commands that CI starts with and the one for a real Mac', () => {
  expect(install).toMatch(/^npm ci && npm run corpus.*\nnpm test/);
  expect(realMac).toMatch(/^appium /);
  expect(others).toEqual([]);
});

test('scoring an inferrer fails on the known hard pages, and comparing finds nothing broken', async () => {
  const [run, compare] = score.trim().split('\n');
  const { status, output } = await runScript(
    `${run} || test $? = 1\ntest -s report.html\ncp after.json before.json\n${compare}`,
  );
  expect(status, output).toBe(0);
  expect(output).toMatch(/^FAIL: \.\/my-inferrer\.js/m);
});

test.each([
  ['checking an implementation', conform, /^PASS.*^PASS/ms],
  ['guarding a panel', guard, /valid/i],
  ['computing 5 + 3', calculate, /^OK {2}assert\.text/m],
])('%s works as written', async (_, block, shown) => {
  const { status, output } = await runScript(block);
  expect(status, output).toBe(0);
  expect(output).toMatch(shown);
});
