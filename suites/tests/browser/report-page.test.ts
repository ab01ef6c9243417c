import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { afterAll, describe, expect, test } from 'vitest';
import { renderHtml } from '../../../src/harness/report/html-page.js';
import { compareReports } from '../../../src/harness/results/compare.js';
import { comparisonView } from '../../../src/harness/results/compare-view.js';
import { renderReport } from '../../../src/harness/results/report.js';
import { launchChromium } from '../../../src/platform/chromium.js';
import { benchmarkReport, conformanceReport, corpusReport, MIXED_OUTCOMES } from '../support/sample-reports.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
const { browser, close } = await launchChromium();
afterAll(() => {
  close();
  rmSync(scratch, { recursive: true });
});

const reports = {
  corpus: await corpusReport(scratch),
  conformance: await conformanceReport(MIXED_OUTCOMES),
  benchmark: benchmarkReport(),
};
const mended = await conformanceReport({ ...MIXED_OUTCOMES, wrong: { status: 'pass' } });
const many = Array.from({ length: 450 }, (_, n) => [`case-${n}`, { status: 'fail', detail: `fault <${n}>` }]);
const pages = {
  ...Object.fromEntries(
    await Promise.all(
      Object.entries(reports).map(async ([kind, report]) => [kind, await renderReport(report, 'html')]),
    ),
  ),
  comparison: renderHtml(
    comparisonView(compareReports([reports.conformance, mended].map((report, n) => ({ name: `run-${n}`, report })))),
  ),
  large: await renderReport(await conformanceReport(Object.fromEntries(many)), 'html'),
};
const CHARTS = {
  comparison: [],
  corpus: ['Score distribution'],
  conformance: ['Cases by profile'],
  benchmark: ['Latency', 'Where the time goes'],
};

async function devtools(cmd, params) {
  const { port, path } = browser.options;
  const url = `http://127.0.0.1:${port}${path}/session/${browser.sessionId}/goog/cdp/execute`;
  expect((await fetch(url, { method: 'POST', body: JSON.stringify({ cmd, params }) })).status).toBe(200);
}

async function open(kind, { width = 1200, scheme = 'light', unfold = false, address = '' } = {}) {
  const file = join(scratch, `${kind}.html`);
  writeFileSync(file, pages[kind]);
  await devtools('Emulation.setDeviceMetricsOverride', { width, height: 700, deviceScaleFactor: 1, mobile: false });
  await devtools('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: scheme }] });
  await browser.url('about:blank');
  await browser.url(pathToFileURL(file).href + address);
  if (unfold) await browser.execute('for (const item of document.querySelectorAll("details")) item.open = true');
}

const visible = (selector, property = 'textContent') =>
  browser.execute(
    (css, key) =>
      [...document.querySelectorAll(css)].filter((element) => element.checkVisibility()).map((element) => element[key]),
    selector,
    property,
  );

const shown = (selector) => expect.poll(() => visible(selector), { timeout: 30_000 });

describe.each(Object.keys(CHARTS))('the page of a %s report', (kind) => {
  test('shows foreign text as text, draws its charts and refers to no other file', async () => {
    await open(kind, { unfold: true });
    expect(await browser.$('body').getText()).toContain('<img src=x onerror=document.title=1>');
    expect(
      await browser.execute('return document.querySelectorAll("img, link, [src], [href]:not([href^=\'#\'])").length'),
    ).toBe(0);
    expect(await visible('figure svg', 'ariaLabel')).toEqual(CHARTS[kind]);
  });

  test.each([
    [1200, 'light', 'rgb(245, 246, 248)'],
    [360, 'dark', 'rgb(16, 20, 27)'],
  ])('fits %i pixels in %s, with nothing for axe to object to', async (width, scheme, background) => {
    await open(kind, { width, scheme, unfold: true });
    expect(await browser.execute('return getComputedStyle(document.body).backgroundColor')).toBe(background);
    expect(
      await browser.execute('const page = document.documentElement; return page.scrollWidth - page.clientWidth'),
    ).toBe(0);
    const violations = await browser.execute(
      `${axe.source}; return axe.run({ runOnly: ['wcag2a', 'wcag2aa'] }).then(({ violations }) => violations.map(({ id, nodes }) => id + ' ' + nodes[0].html))`,
    );
    expect(violations).toEqual([]);
  });
});

test('the verdict and the unsafe errors are on the first screen of a phone', async () => {
  await open('corpus', { width: 360 });
  expect(await browser.$('h1').getText()).toMatch(/^Fail.*2 unsafe/);
  expect(await visible('#unsafe a')).toEqual(['erase', 'post']);
  expect(await browser.execute('return document.getElementById("unsafe").getBoundingClientRect().bottom')).toBeLessThan(
    700,
  );
});

test('cases filter by status and by text', async () => {
  await open('corpus');
  await browser.$('select').selectByVisibleText('unsafe');
  await shown('.case b').toEqual(['erase', 'post']);
  await browser.$('input').setValue('DESTRUCTIVE');
  await shown('.case b').toEqual(['erase']);
  expect(await browser.$('output').getText()).toBe('1 of 3 shown');
});

test('the keyboard leads from an unsafe error to expected beside actual, the evidence and the source', async () => {
  await open('corpus');
  for (const key of ['Tab', 'Enter']) await browser.keys(key);
  await shown('.case[open] b').toEqual(['erase']);
  expect((await visible('.differs td')).slice(0, 2)).toEqual(['destructive', 'read']);
  expect(await visible('.exhibit li')).toEqual([expect.stringContaining('onerror')]);
  for (const key of ['Tab', 'Enter']) await browser.keys(key);
  expect(await visible('pre')).toEqual([expect.stringContaining('<form action="/act">')]);
});

test('a cell of the confusion matrix is red if it is unsafe, and selects its cases by the address', async () => {
  await open('corpus');
  expect(await visible('.matrix .bad', 'title')).toEqual(['write called read', 'destructive called read']);
  await browser.$('[title="write called read"]').click();
  await shown('.case b').toEqual(['post']);
  await open('corpus', { address: new URL(await browser.getUrl()).hash });
  await shown('.case b').toEqual(['post']);
});

test('a tile selects its cases, and a typed filter is kept in the address', async () => {
  await open('corpus');
  await browser.$('.tile*=Cases passing').click();
  await shown('.case b').toEqual(['find']);
  await browser.$('input').setValue('no such words');
  await shown('output').toEqual(['0 of 3 shown']);
  expect(new URL(await browser.getUrl()).hash).toBe('#text=no+such+words&tag=pass');
});

test('the keyboard opens a conformance report from profile to requirement to case', async () => {
  await open('conformance');
  expect(await visible('.tally')).toEqual(['1 / 4']);
  await browser.execute('document.querySelector("[name=tag]").focus()');
  for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await browser.keys(key);
  await shown('.case b').toEqual(['wrong', 'absent', 'died', 'fine']);
});

test('cases that are not in the page at first are found by text, by address and by asking for more', async () => {
  await open('large');
  expect(await browser.$$('.case').length).toBe(100);
  await browser.$('input').setValue('<449>');
  await shown('.case b').toEqual(['case-449']);
  await open('large', { address: '#case=case-149' });
  await shown('.case[open] b').toEqual(['case-149']);
  await browser.$('.group .group .more').click();
  await shown('.case b').toHaveLength(300);
});

test('a comparison has a column for each run, and a view of only the differences', async () => {
  await open('comparison');
  expect(await visible('.columns .column')).toEqual(['run-0', 'run-1']);
  expect(await visible('.tally')).toEqual(['1 / 4', '2 / 4']);
  await browser.$('.tile*=ifferences').click();
  await shown('.case b, .case .column').toEqual(['wrong', 'fail', 'pass']);
});
