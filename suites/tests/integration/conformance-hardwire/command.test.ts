import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { schemaViolation } from '../../../../src/harness/schemas.js';
import faults from '../../mutation/faults.json';
import { AS_THE_ORIGINAL, writePatched } from '../../mutation/patched-format.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const PYTHON = 'examples/python/adapter.py';
const run = (command, args, input) => spawnSync(command, args, { input, encoding: 'utf8', maxBuffer: 2 ** 26 });
const conform = (...args) => run('node', ['dist/harness/bin/portproof.js', 'conform', 'hardwire', ...args]);

function reportOf(...args) {
  const { stdout, status } = conform('--json', ...args);
  const report = JSON.parse(stdout);
  expect(schemaViolation('conformance-report', report)).toBeUndefined();
  expect(status).toBe(report.verdict.pass ? 0 : 1);
  return report;
}

test("an implementation with the original's limits and quirks passes level original, and so required", () => {
  const { cases, verdict } = reportOf('--module', writePatched(scratch, AS_THE_ORIGINAL), '--level', 'original');
  expect(verdict).toEqual({ pass: true, reasons: [] });
  expect(cases.filter(({ superseded }) => superseded).length).toBeGreaterThan(10);
  expect(cases.filter(({ id }) => id.startsWith('interop-'))).toHaveLength(65);
});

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
  expect(stdout).toMatch(
    /FAIL trace-redact-in-array\n +requirement +TRACE-8 .*\n +problem .*\n +input .*\n +expected .*\n +actual /,
  );
  const [, replay] = /--replay (\S+)/.exec(stdout);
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

describe('Python', () => {
  test('passes canonical JSON and verification without a panel, and is not green for the rest', () => {
    const { cases, verdict } = reportOf('--impl', `python3 ${PYTHON}`, '--profile', 'canonical,trace');
    const claimed = ({ id, profile }) => profile === 'canonical' || id.startsWith('verify-');
    expect(cases.filter((it) => it.status !== (claimed(it) ? 'pass' : 'unsupported'))).toEqual([]);
    expect(cases.filter(claimed).length).toBeGreaterThan(150);
    expect(verdict.pass).toBe(false);
  });

  test("as the tutorial begins it fails just the requirements that the tutorial's table explains", () => {
    const page = readFileSync('docs/adapters.md', 'utf8');
    const file = join(scratch, 'adapter.py');
    writeFileSync(file, /```python\n(.*?)```/s.exec(page)[1]);
    const { cases } = reportOf('--impl', `python3 '${file}'`, '--profile', 'canonical');
    const failed = cases.filter(({ id, status }) => status !== 'pass' && !id.startsWith('invariant-'));
    expect([...new Set(failed.map(({ requirement }) => requirement))]).toEqual(page.match(/(?<=^\| )CANON-\d+/gm));
  });

  test('computes every digest that the exported cases expect', () => {
    const file = join(scratch, 'cases.json');
    expect(conform('--export', file, '--level', 'original').status).toBe(0);
    const text = readFileSync(file, 'utf8');
    expect(text).not.toMatch(/"\$(text|list|keys|number)"/);
    expect(text).toContain('"enum":[1e999]');

    const exported = JSON.parse(text);
    expect(schemaViolation('vectors', exported)).toBeUndefined();
    const pairs = exported.vectors.flatMap(({ expect: { normalized, digest, trace } }) => {
      if (trace) return [[{ ...trace, digest: undefined }, trace.digest]];
      return normalized ? [[normalized, digest]] : [];
    });
    expect(pairs.length).toBeGreaterThan(200);
    const { stdout } = run('python3', [PYTHON, '--digest'], pairs.map(([value]) => JSON.stringify(value)).join('\n'));
    expect(stdout.trim().split('\n')).toEqual(pairs.map(([, digest]) => digest));
  });
});
