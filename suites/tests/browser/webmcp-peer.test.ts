import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCorpus } from '../../../src/harness/corpus/index.js';
import { fixture, folderWith } from '../unit/corpus/samples.js';

test("Chromium's compiler is scored on its arguments, and a page can neither run nor move on", async () => {
  const restless = `<meta http-equiv="refresh" content="0; url=about:blank"><form><input name="body"></form>
    <script>document.forms[0].remove()</script>`;
  const root = folderWith({ ...fixture('restless'), 'restless/page.html': restless });
  const { cases } = await runCorpus({
    paths: ['corpus/fixtures/webmcp-restaurant', join(root, 'restless')],
    module: 'examples/webmcp-chromium/adapter.mjs',
    timeout: 120_000,
  });
  expect(cases).toMatchObject([{ argumentScore: 100 }, { argumentScore: 100 }]);
});
