import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { afterAll, describe, expect, test } from 'vitest';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { renderReport } from '../../../../src/harness/results/report.js';
import { textOf } from '../../support/report-text.js';
import {
  benchmarkReport,
  conformanceReport,
  corpusReport,
  HOSTILE,
  MIXED_OUTCOMES,
} from '../../support/sample-reports.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const reports = {
  corpus: await corpusReport(scratch),
  conformance: await conformanceReport(MIXED_OUTCOMES),
  benchmark: benchmarkReport(),
};
const baseline = join(scratch, 'baseline.json');
writeFileSync(
  baseline,
  JSON.stringify({ baseline: 'portproof.baseline/1', suite: 'toy', failures: { a: { reason: 'known' } } }),
);

// jsdom throws on XML that is not well formed.
const xml = async (report, format) =>
  new JSDOM(await renderReport(report, format), { contentType: 'text/xml' }).window.document;
const outcomes = async (report) =>
  Object.fromEntries(
    [...(await xml(report, 'junit')).querySelectorAll('testcase')].map((element) => [
      element.getAttribute('name'),
      element.firstElementChild?.tagName ?? 'passed',
    ]),
  );

test.each(Object.keys(reports))('a %s report meets the published schema, and not without its cases', (kind) => {
  const stored = JSON.parse(JSON.stringify(reports[kind]));
  expect(schemaViolation('report', stored)).toBeUndefined();
  expect(schemaViolation('report', { ...stored, cases: undefined })).toMatch(/cases/);
});

describe('the terminal', () => {
  test.each(['\nPASS: forged', '\r\n::error::forged', '\u2028PASS', '\x1b[2J\x9b2J', '##[error]forged'])(
    'keeps %j inside the line of its case',
    async (text) => {
      const shown = textOf(await conformanceReport({ [text]: { status: 'crash', detail: text, input: text } }));
      expect(shown).not.toMatch(/^\s*(PASS|::)|##\[|[^\P{Cc}\n]|\u2028/mu);
      expect(shown).toMatch(/^FAIL: 0 of 1 cases pass/m);
    },
  );

  test('puts the largest cause first, and lets it crowd out no other', async () => {
    const crashes = Array.from({ length: 30 }, (_, n) => [`crash-${n}`, { status: 'crash', detail: 'no interpreter' }]);
    const outcomes = {
      fine: { status: 'pass' },
      ...Object.fromEntries(crashes),
      slow: { status: 'timeout', detail: 'no answer' },
    };
    const shown = textOf(await conformanceReport(outcomes));
    expect(shown).toMatch(/crash: no interpreter +30 +30 +crash-0\n +timeout: no answer +1 +1 +slow/);
    expect(shown).toMatch(/timeout slow\n.*and 27 more/s);
  });
});

describe('JUnit', () => {
  test('gives a suite the time of its cases', async () => {
    const cases = reports.corpus.cases.map((result) => ({ ...result, ms: 500 }));
    const document = await xml({ ...reports.corpus, cases }, 'junit');
    expect([...document.querySelectorAll('testsuites, testsuite')].map((suite) => suite.getAttribute('time'))).toEqual([
      '1.500',
      '1.500',
    ]);
  });

  test('shows only a pass as passed, and counts what it shows', async () => {
    expect(await outcomes(reports.conformance)).toEqual({
      verdict: 'failure',
      fine: 'passed',
      wrong: 'failure',
      absent: 'error',
      died: 'error',
    });
    expect(await outcomes(reports.corpus)).toEqual({
      verdict: 'failure',
      find: 'passed',
      erase: 'failure',
      post: 'failure',
    });
    const suite = (await xml(reports.conformance, 'junit')).querySelector('testsuite');
    expect(['tests', 'failures', 'errors'].map((name) => suite.getAttribute(name))).toEqual(['5', '2', '2']);
  });

  test('skips a known failure, and fails a listed case that passes', async () => {
    expect(await outcomes(await conformanceReport({ a: { status: 'fail' } }, { baseline }))).toEqual({
      verdict: 'passed',
      a: 'skipped',
    });
    expect(await outcomes(await conformanceReport({ a: { status: 'pass' } }, { baseline }))).toEqual({
      verdict: 'failure',
      a: 'failure',
    });
  });

  test('fails when the run does, though no case did', async () => {
    const failed = { ...reports.benchmark, verdict: { pass: false, reasons: ['too slow'] } };
    expect((await outcomes(failed)).verdict).toBe('failure');
  });

  test('keeps text as text, but for what XML cannot hold', async () => {
    const failure = (await xml(reports.conformance, 'junit')).querySelector('[name=wrong] failure');
    expect(failure.getAttribute('message')).toBe(`fail: ${HOSTILE.replace('\u0001', '\uFFFD')}`);
  });
});

describe('Markdown', () => {
  test('leads with the verdict, then the unsafe errors', async () => {
    const text = await renderReport(reports.corpus, 'markdown');
    expect(text).toMatch(
      /^## ❌ Fail.*### Unsafe errors\n\n- \*\*erase\*\*.*\n- \*\*post\*\*.*### Pages with full truth/s,
    );
  });

  test.each(['conformance', 'benchmark'])('lets no tag, link or cell of a %s report through', async (kind) => {
    const text = await renderReport(reports[kind], 'markdown');
    expect(text).toContain('\\<img src=x onerror=document.title=1\\>\\|\\[a\\]');
    expect(text).not.toMatch(/[^\\]<img/);
  });

  test('stays within the size of a comment', async () => {
    const many = Array.from({ length: 2000 }, (_, index) => [
      `case-${index}`,
      { status: 'fail', detail: 'x'.repeat(999) },
    ]);
    const text = await renderReport(await conformanceReport(Object.fromEntries(many)), 'markdown');
    expect(text.length).toBeLessThan(65_536);
    expect(text).toContain('And 1980 more');
  });
});

test('the badge says what passed, and looks different for a pass, an excused pass and a failure', async () => {
  const runs = [['pass'], ['fail', { baseline }], ['fail']];
  const badges = await Promise.all(
    runs.map(async ([status, options]) => xml(await conformanceReport({ a: { status } }, options), 'badge')),
  );
  expect(badges.map((badge) => badge.querySelector('title').textContent)).toEqual([
    'toy conformance: 1 of 1 cases pass (required)',
    'toy conformance: 0 of 1 cases pass, 1 known to fail (required)',
    'toy conformance: failing: 0 of 1 cases pass (required)',
  ]);
  expect(new Set(badges.map((badge) => badge.querySelector('g rect + rect').getAttribute('fill'))).size).toBe(3);
});

describe('portproof report', () => {
  const render = (text, ...flags) => {
    writeFileSync(join(scratch, 'stored.json'), text);
    return spawnSync(
      process.execPath,
      ['dist/harness/bin/portproof.js', 'report', join(scratch, 'stored.json'), ...flags],
      { encoding: 'utf8' },
    );
  };

  test('exits 0 on a report that passed', () => {
    expect(render(JSON.stringify(reports.benchmark)).status).toBe(0);
  });

  test('renders a failing report, with a byte order mark and CRLF, and then exits 1', async () => {
    const stored = `\uFEFF${JSON.stringify(reports.corpus, null, 2).replaceAll('\n', '\r\n')}`;
    const file = join(scratch, 'new folder', 'summary.md');
    expect(render(stored, '--markdown', file)).toMatchObject({ status: 1, stdout: expect.stringContaining('FAIL') });
    expect(readFileSync(file, 'utf8')).toBe(await renderReport(reports.corpus, 'markdown'));
  });

  test.each([
    ['{\n  "report": ', /stored\.json.*line 2, column 13/],
    [
      JSON.stringify({ ...reports.benchmark, report: 'portproof.report/2' }),
      /portproof_file_invalid.*portproof\.report\/1/,
    ],
  ])('refuses what is no report, with the cause (%#)', (text, cause) => {
    expect(render(text)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
  });
});
