import { expect, test } from 'vitest';
import { runScript, shellBlocks } from '../support/documented-commands.js';

const [clone, serve, prove, install, score, guard, conform, ...others] = shellBlocks('README.md');

test('the blocks that are not run below are those of .ci/run, browser/serve and check:package', () => {
  expect(clone).toMatch(/^npm ci && npm run corpus.*\nnpm test\n$/);
  expect(serve).toContain('hardwire serve');
  expect(install).toMatch(/^npm install/);
  expect(others).toEqual([]);
});

test('proving the example server fails on its one false hint', async () => {
  const { status, output } = await runScript(prove);
  expect(status, output).toBe(1);
  expect(output.match(/^ *contradicted [a-z]\w+/gm)).toEqual([expect.stringContaining('list_todos')]);
});

test('the peers fail where the reference passes, and are shown beside it', async () => {
  const [reference, ...failing] = score
    .replace(/ +#.*/g, '')
    .replaceAll('corpus ', 'corpus --filter shop ')
    .trim()
    .split('\n');
  const script = [reference, ...failing.map((line) => `${line} && exit 9 || test $? = 1`), 'cat peers.html >&2'];
  const { status, output } = await runScript(script.join('\n'));
  expect(status, output.slice(-3000)).toBe(0);
  expect(output).toMatch(/<th[^>]*>reference\.json.*python\.json.*chromium\.json.*polyfill\.json/s);
});

test.each([
  ['guarding a panel', guard, /^valid\b/im],
  ['checking an implementation', conform, /^PASS.*^PASS/ms],
])('%s works as written', async (_, block, shown) => {
  const { status, output } = await runScript(block);
  expect(status, output).toBe(0);
  expect(output).toMatch(shown);
});
