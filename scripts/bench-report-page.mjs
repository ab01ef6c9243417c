// How much longer Chromium takes to open the HTML report of 50,000 cases than that of 500. Exits 1 over the budget.
// The cases are the shipped fixtures' results, repeated under other ids.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { renderReport, runCorpus } from '../dist/harness/index.js';
import { launchChromium } from '../dist/platform/chromium.js';

const [SIZES, ROUNDS, BUDGET] = [[500, 50_000], 9, 10];
const scratch = mkdtempSync(join(tmpdir(), 'report-page-'));
const report = await runCorpus({});
const pages = [];
for (const size of SIZES) {
  const cases = Array.from({ length: size }, (_, n) => ({ ...report.cases[n % report.cases.length], id: `case-${n}` }));
  const file = join(scratch, `${size}.html`);
  writeFileSync(file, await renderReport({ ...report, cases }, 'html'));
  pages.push({ url: pathToFileURL(file).href, times: [] });
}

const { browser, close } = await launchChromium();
try {
  for (let round = 0; round < ROUNDS; round++) {
    for (const { url, times } of pages) {
      await browser.url(url);
      times.push(await browser.execute('return performance.getEntriesByType("navigation")[0].domComplete'));
    }
  }
} finally {
  close();
  rmSync(scratch, { recursive: true });
}
const [small, large] = pages.map(({ times }) => times.sort((a, b) => a - b)[ROUNDS >> 1]);
console.log(
  `${SIZES[1]} cases take ${(large / small).toFixed(1)} times as long as ${SIZES[0]}; the budget is ${BUDGET}`,
);
console.log(`medians of ${ROUNDS}: ${large.toFixed(0)} and ${small.toFixed(0)} ms`);
process.exitCode = large / small <= BUDGET ? 0 : 1;
