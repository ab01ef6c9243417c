// The files in released/ were written by version 0.1.0. Never write them again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compareReports } from '../../../../src/harness/results/compare.js';
import { mergeReports } from '../../../../src/harness/results/merge.js';
import { readNamedReports, readReport, renderReport } from '../../../../src/harness/results/report.js';
import { textOf } from '../../support/report-text.js';

const stored = (name) => join(import.meta.dirname, 'released', `${name}.json`);

test.each([
  ['corpus', /metered-search.*^PASS: .*1 known/ms],
  ['labelled', /^Labelled pages.*^FAIL/ms],
  ['conformance-1', /args-none.*^FAIL/ms],
  ['benchmark', /digest.*^PASS/ms],
  ['apps', /^Live applications.*notes.*^PASS/ms],
])('a released %s report opens whole, in every rendering', async (name, text) => {
  const report = await readReport(stored(name));
  expect(report).toMatchObject(JSON.parse(readFileSync(stored(name), 'utf8')));
  expect(textOf(report)).toMatch(text);
  for (const format of ['html', 'junit']) expect(await renderReport(report, format)).toContain(report.cases[0].id);
  expect(await renderReport(report, 'markdown')).toContain(report.verdict.pass ? 'Pass: ' : 'Fail: ');
});

test.each(['corpus', 'labelled', 'conformance-1', 'apps'])('a released %s report can be compared', async (name) => {
  const { comparison } = compareReports(await readNamedReports([stored(name), stored(name)]));
  expect(comparison.runs.map(({ changes }) => changes)).toEqual([[], []]);
});

test('released shards merge', async () => {
  const merged = mergeReports(await readNamedReports([stored('conformance-2'), stored('conformance-1')]));
  expect(merged).toMatchObject({ summary: { total: 1, unsupported: 1 }, verdict: { pass: false } });
});
