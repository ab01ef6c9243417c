import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import faults from '../../mutation/faults.json';
import { writePatched } from '../../mutation/patched-format.js';
import { conform, reportOf } from '../../support/conform-hardwire.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test('the reference fails exactly the superseded cases of a part', () => {
  const { cases } = reportOf('--level', 'original', '--filter', 'verify-');
  const failed = cases.filter(({ status }) => status !== 'pass');
  expect(failed).toEqual(cases.filter(({ superseded }) => superseded));
  expect(failed).not.toEqual([]);
});

test('a failure is shown in full, can be replayed, and can be listed in a baseline', () => {
  const { patch } = faults.find(({ fault }) => fault === 'does not redact in arrays');
  const module = ['--module', writePatched(scratch, [patch])];
  const baseline = ['--filter', 'TRACE-8', '--baseline', join(scratch, 'baseline.json')];

  const { stdout, status } = conform(...module, '--filter', 'TRACE-8');
  expect(status).toBe(1);
  expect(stdout).toMatch(/fail +trace-redact-in-array\n.+\n +TRACE-8 .*\n +Input: .*\n +expected .*\n +actual /);
  const [, replay] = /--replay (\S+)/.exec(conform(...module, '--filter', 'no-secret-in-a-trace').stdout);
  expect(reportOf(...module, '--replay', replay).cases).toMatchObject([{ status: 'fail', replay }]);

  expect(conform(...module, ...baseline, '--update-baseline').status).toBe(0);
  expect(reportOf(...baseline).verdict.reasons).toEqual([expect.stringContaining('passing, yet listed')]);
});

test.each([
  [['--filter', 'no-such-case'], /portproof_run_empty/],
  [['--replay', 'invariant-canonical-text'], /ID@SEED@PATH/],
  [['--replay', 'invariant@1@0'], /no invariant/],
  [['--export', join(scratch, 'never.json'), '--impl', 'true'], /cannot be used with/],
])('%j is a usage error', (args, message) => {
  expect(conform(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
