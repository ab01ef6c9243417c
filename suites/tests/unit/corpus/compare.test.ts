import { describe, expect, it } from 'vitest';
import { runConformance } from '../../../../src/harness/conform/index.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { renderText } from '../../../../src/harness/report/terminal.js';
import { compareReports } from '../../../../src/harness/results/compare.js';
import { comparisonView } from '../../../../src/harness/results/compare-view.js';
import { mergeReports } from '../../../../src/harness/results/merge.js';

const named = (...reports) => reports.map((report, n) => ({ name: `run${n}`, report }));
const suite = { name: 'corpus', version: '1', digest: `sha256:${'0'.repeat(64)}` };
/** A case is `[status, strict score, ...unsafe errors]`, each on a site of its own. */
function corpusRun(cases, more) {
  const results = cases.map(([status, strict, ...unsafe], n) => {
    return {
      type: 'fixture',
      tags: [],
      id: `c${n}`,
      site: `${n}`,
      status,
      reason: '',
      unsafe,
      strict,
      argumentScore: 100,
    };
  });
  return {
    kind: 'corpus',
    implementation: 'mine',
    suite,
    seed: 0,
    threshold: 80,
    total: cases.length,
    cases: results,
    ...more,
  };
}

function conformanceRun(failing, options, name = 'mine') {
  const cases = [...'abcde'].map((id) => ({ id, requirement: `R-${id}`, level: 'required', profile: 'core' }));
  const runner = { run: async ({ id }) => ({ status: failing.includes(id) ? 'fail' : 'pass' }), close() {} };
  return runConformance({ name: 'toy', version: '1', requirements: [], cases }, { name, start: () => runner }, options);
}

describe('compare', () => {
  it.each([
    [['pass', 100], ['fail', 70], 'broke'],
    [['fail', 70], ['fail', 60], 'broke'],
    [['fail', 0], ['crash', 0], 'broke'],
    [['unsafe', 10, 'one'], ['unsafe', 50, 'another'], 'broke'],
    [['pass', 100], ['pass', 95], 'worse'],
    [['fail', 50], ['fail', 60], 'better'],
    [['unsafe', 0, 'one'], ['pass', 90], 'fixed'],
    [['fail', 50], ['fail', 50], undefined],
  ])('calls %j to %j %s', (before, after, change) => {
    const { runs, verdict } = compareReports(named(corpusRun([before]), corpusRun([after]))).comparison;
    expect([runs[1].changes[0]?.change, verdict.pass]).toEqual([change, change !== 'broke']);
  });

  it('pairs the runs, so a steady gain has a narrow interval however the cases vary', () => {
    const scores = (gain) => corpusRun([10, 40, 70].map((score) => ['fail', score + gain]));
    const sides = compareReports(named(scores(0), scores(5), scores(-2)));
    const { comparison } = sides;
    expect(comparison.runs[1].figures.strict).toEqual({ value: 45, difference: 5, interval: [5, 5] });
    expect(renderText(comparisonView(sides))).toMatch(
      /strict +40\.0 +45\.0 \(\+5\.0; 5\.0 to 5\.0\) +38\.0 \(-2\.0; -2\.0 to -2\.0\)/,
    );
    expect(schemaViolation('comparison', comparison)).toBeUndefined();
  });

  it('takes conformance reports', async () => {
    const { runs } = compareReports(named(await conformanceRun('a'), await conformanceRun('bc'))).comparison;
    expect(runs[1].changes.map(({ id, change }) => `${id} ${change}`)).toEqual(['a fixed', 'b broke', 'c broke']);
    expect(runs[1].figures.passing).toMatchObject({ value: 60, difference: -20 });
  });

  it.each([
    [{ suite: { ...suite, digest: 'other' } }, 'different corpora'],
    [{ suite: { ...suite, name: 'apps' } }, 'different suites'],
    [{ threshold: 50 }, 'different thresholds'],
    [{ kind: 'conformance' }, 'different kinds of run'],
    [{ kind: 'benchmark' }, 'different kinds of run'],
    [{ cases: [] }, 'should have 1 cases'],
  ])('refuses a report with %j', (more, reason) => {
    expect(() => compareReports(named(corpusRun([['pass', 100]]), corpusRun([['pass', 100]], more)))).toThrow(reason);
  });
});

describe('merge', () => {
  const shard = (index, count = 2, name) => conformanceRun('b', { shard: { index, count } }, name);

  it('gives the report of the single run', async () => {
    const merged = mergeReports(named(await shard(2), await shard(1)));
    expect(merged).toEqual({ ...(await conformanceRun('b')), createdAt: merged.createdAt });
  });

  it.each([
    [[[1]], 'shard 2/2 is missing'],
    [[[1], [2], [1]], 'shard 1/2 is repeated'],
    [[[1], [2, 3]], 'different numbers of shards'],
    [[[1], [2, 2, 'theirs']], 'different implementations'],
  ])('refuses the shards %j', async (parts, reason) => {
    const reports = await Promise.all(parts.map((part) => shard(...part)));
    expect(() => mergeReports(named(...reports))).toThrow(reason);
  });

  it('refuses shards of two backends', async () => {
    const [one, two] = [await shard(1), await shard(2)];
    expect(() => mergeReports(named(one, { ...two, backend: 'simulator' }))).toThrow('different backends');
  });

  it('refuses a shard that lost its failing case', async () => {
    const [one, two] = [await shard(1), await shard(2)];
    expect(() => mergeReports(named(one, { ...two, cases: two.cases.slice(1) }))).toThrow('should have 2 cases');
  });
});
