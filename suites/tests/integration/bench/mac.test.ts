import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { benchMac } from '../../../../src/harness/bench/mac/run.js';
import type { BenchmarkReport } from '../../../../src/harness/bench/report.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { startSimulation } from '../../../../src/harness/station/simulation.js';
import { quote } from '../../../../src/platform/shell-word.js';
import { textOf } from '../../support/report-text.js';

const node = (...args) => [process.execPath, ...args].map(quote).join(' ');
const caseOf = ({ cases }, workload, subject) =>
  cases.find((each) => each.workload === workload && (subject ? each.subject === subject : !each.baseline));

describe('a faulty implementation', () => {
  let report: BenchmarkReport;
  beforeAll(async () => {
    const impl = [node(join(import.meta.dirname, 'faulty-mac.cjs'))];
    report = await benchMac({ impl, reference: false, quick: true, filter: 'inspect,key,assert-visible,window-list' });
  });

  it('passes where it is sound, with every layer and count', () => {
    expect(schemaViolation('benchmark-report', report)).toBeUndefined();
    const { status, counts, layers } = caseOf(report, 'inspect');
    expect({ status, counts }).toMatchObject({ status: 'pass', counts: { requests: 1, treeReads: 1 } });
    expect(Object.keys(layers)).toEqual(['process', 'daemon', 'appium', 'agent']);
  });

  it('gets no figures for an ok without effect', () => {
    const { status, problems, timing } = caseOf(report, 'key');
    expect({ status, problems, timing }).toEqual({ status: 'fail', problems: [expect.stringContaining('no effect')] });
  });

  it('fails an assertion that cannot fail', () => {
    expect(caseOf(report, 'assert-visible')).toMatchObject({ problems: [expect.stringContaining('must fail')] });
  });

  it('fails for a request too many, and shows the pause between them', () => {
    const { problems, budgets } = caseOf(report, 'window-list');
    expect(problems).toContain('requests: 2, over the budget of 1');
    expect(budgets).toContainEqual(expect.objectContaining({ metric: 'sleeps', outcome: 'exceeded' }));
    expect(textOf(report)).toContain('FAIL: 1 of 4 measurements pass');
  });
});

describe('--backend', () => {
  it('measures through any Appium, beside baselines, and sends no action to what does not use it', async () => {
    const { appiumUrl: backend, simulator, stop } = await startSimulation();
    const elsewhere = `echo '{"ok":true,"session_id":"s1"}' #`;
    const report = await benchMac({ backend, impl: [elsewhere], samples: 2, filter: 'key' }).finally(stop);

    const { status, counts, layers, ratios } = caseOf(report, 'key', 'reference');
    expect({ status, requests: counts.requests, treeReads: counts.treeReads }).toEqual({ status: 'pass', requests: 1 });
    expect(Object.keys(layers)).toEqual(['process', 'daemon', 'backend']);
    expect(ratios.map(({ against }) => against)).toEqual(['bare Node', 'webdriverio']);
    expect(simulator.state().apps['com.apple.calculator'].display).toBe('7');
    expect(report.backend).toBe(`Appium at ${backend}`);

    expect(caseOf(report, 'key', elsewhere).status).toBe('not-run');
    expect(report.verdict.pass).toBe(false);
  });
});

it.each([
  [{ reference: false }, 'portproof_usage'],
  [{ stop: ['true'] }, 'portproof_usage'],
  [{ backend: 'localhost' }, 'portproof_usage'],
  [{ filter: 'memory', quick: true }, 'portproof_usage'],
  [{ filter: 'inspect,nothing' }, 'portproof_run_empty'],
])('refuses %j before it starts anything', (options, code) =>
  expect(benchMac(options)).rejects.toMatchObject({ code }),
);
