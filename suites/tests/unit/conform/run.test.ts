import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import {
  judgeCases,
  mergeConformance,
  runConformance,
  selectCases,
  suiteFaults,
} from '../../../../src/harness/conform/index.js';
import { parseRequirements } from '../../../../src/harness/conform/requirements.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { textOf } from '../../support/report-text.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const info = (id, more = {}) => ({ id, requirement: 'R-1', level: 'required', profile: 'p', ...more });
const requirement = (id, more = {}) => ({ id, text: `Text of ${id}.`, page: 'docs/x.md', ...more });
const suiteOf = (cases, requirements = [requirement('R-1')]) => ({ name: 'toy', version: '1', requirements, cases });
const subject = (outcomes = {}) => ({
  name: 'toy',
  start: () => ({ run: async ({ id }) => outcomes[id] ?? { status: 'pass' }, close() {} }),
});
const five = suiteOf(['a', 'b', 'c', 'd', 'e'].map((id) => info(id)));

describe('selection', () => {
  const suite = suiteOf([
    info('rule'),
    info('order-1', { level: 'original', requirement: 'R-10' }),
    info('quirk', { level: 'original', superseded: true }),
    info('departure', { level: 'portproof', profile: 'q' }),
  ]);

  test.each([
    [{}, ['rule']],
    [{ level: 'original' }, ['rule', 'order-1', 'quirk']],
    [{ level: 'portproof' }, ['rule', 'order-1', 'departure']],
    [{ level: 'portproof', profile: ['q'] }, ['departure']],
    [{ level: 'original', filter: 'r-1' }, ['rule', 'quirk']],
    [{ level: 'original', filter: 'UIR' }, ['quirk']],
  ])('%j gives %j', (selection, ids) => {
    expect(selectCases(suite, selection).map(({ id }) => id)).toEqual(ids);
  });

  test('selecting nothing, or an unknown profile, is an error', () => {
    expect(() => selectCases(suite, { filter: 'nothing' })).toThrow(/no case/);
    expect(() => selectCases(suite, { filter: 'quirk' })).toThrow(
      expect.objectContaining({ hint: 'Try --level original.' }),
    );
    expect(() => selectCases(suite, { profile: ['p', 'typo'] })).toThrow(/no profile "typo"/);
  });
});

describe('a run', () => {
  test.each(['fail', 'unsupported', 'crash', 'timeout', 'not-run'])('with one %s is not green', async (status) => {
    const report = await runConformance(five, subject({ c: { status } }));
    expect(report.summary).toMatchObject({ total: 5, pass: 4, [status]: 1 });
    expect(report.verdict.pass).toBe(false);
    expect(schemaViolation('conformance-report', report)).toBeUndefined();
  });

  test('shows the requirement, input, expected and actual of a failure', async () => {
    const failure = { status: 'fail', input: { n: 1 }, expected: 'one', actual: 'x'.repeat(1e6) };
    const report = await runConformance(five, subject({ b: failure }));
    expect(JSON.stringify(report).length).toBeLessThan(10_000);
    expect(textOf(report)).toMatch(/fail +b\n.*\n.*Text of R-1\.\n +Input: \{ "n": 1 \}\n.*"one"\n +actual .*xxx/);
  });

  test('in merged shards, or with several jobs, equals the single run', async () => {
    const failing = subject({ d: { status: 'fail' } });
    const single = { ...(await runConformance(five, failing)), createdAt: expect.any(String) };
    const shards = await Promise.all(
      [2, 1].map((index) => runConformance(five, failing, { shard: { index, count: 2 } })),
    );
    expect(mergeConformance(shards)).toEqual(single);
    expect(await runConformance(five, failing, { jobs: 3 })).toEqual(single);
    expect(mergeConformance([shards[1]]).verdict.reasons).toEqual(['3 results for 5 cases']);
  });

  test('of no case is not green', () => {
    expect(judgeCases([], 0, undefined).verdict.pass).toBe(false);
  });

  test('gives up on a profile that never answers, and on no other', async () => {
    const suite = suiteOf([...five.cases, info('f', { profile: 'q' })]);
    const timeout = { status: 'timeout' };
    const statuses = async (outcomes) => (await runConformance(suite, subject(outcomes))).cases.map((c) => c.status);
    expect((await statuses({ a: timeout, b: timeout, c: timeout })).slice(3)).toEqual(['not-run', 'not-run', 'pass']);
    expect((await statuses({ b: timeout, c: timeout, d: timeout })).slice(4)).toEqual(['pass', 'pass']);
  });

  test('gives up on an implementation that only crashes, but not on one that crashes in one profile', async () => {
    const many = (profile) => Array.from({ length: 30 }, (_, index) => info(profile + index, { profile }));
    const suite = suiteOf([...many('p'), ...many('q')]);
    const crashing = (cases) => subject(Object.fromEntries(cases.map(({ id }) => [id, { status: 'crash' }])));
    expect((await runConformance(suite, crashing(suite.cases))).summary).toMatchObject({ crash: 20, 'not-run': 40 });
    expect((await runConformance(suite, crashing(many('p')))).summary).toMatchObject({ crash: 30, pass: 30 });
  });

  test('closes every runner when one throws', async () => {
    let closed = 0;
    const broken = {
      name: 'x',
      start: () => ({ run: () => Promise.reject(new Error('ours')), close: () => closed++ }),
    };
    await expect(runConformance(five, broken, { jobs: 2 })).rejects.toThrow('ours');
    expect(closed).toBe(2);
  });
});

describe('a baseline', () => {
  const passes = async (outcomes, options) => (await runConformance(five, subject(outcomes), options)).verdict.pass;
  const fail = { status: 'fail' };

  test('excuses the listed failures and nothing else', async () => {
    const baseline = join(scratch, 'listed.json');
    expect(await passes({ a: fail }, { baseline, updateBaseline: true })).toBe(true);
    expect(await passes({ a: fail }, { baseline })).toBe(true);
    expect(await passes({ a: fail, b: fail }, { baseline })).toBe(false);
    expect(await passes({}, { baseline })).toBe(false);
    expect(await passes({ a: { status: 'not-run' } }, { baseline })).toBe(false);
  });

  test.each(['fail', 'crash', 'timeout'])('does not excuse a %s in a case listed as unsupported', async (status) => {
    const baseline = join(scratch, `${status}.json`);
    expect(await passes({ a: { status: 'unsupported' } }, { baseline, updateBaseline: true })).toBe(true);
    const { gate, verdict } = await runConformance(five, subject({ a: { status } }), { baseline });
    expect(gate).toMatchObject({ worse: ['a'], known: [] });
    expect(verdict).toEqual({ pass: false, reasons: [expect.stringContaining('another status')] });
    expect(await passes({ a: { status } }, { baseline, updateBaseline: true })).toBe(true);
  });

  test('does not excuse another wrong answer', async () => {
    const baseline = join(scratch, 'answer.json');
    const wrong = (got) => ({ a: { status: 'fail', detail: `expected 1, got ${got}` } });
    expect(await passes(wrong(2), { baseline, updateBaseline: true })).toBe(true);
    expect([await passes(wrong(2), { baseline }), await passes(wrong(3), { baseline })]).toEqual([true, false]);
  });

  test('excuses any way of failing in an entry without a status', async () => {
    const baseline = join(scratch, 'any.json');
    const failures = { a: { reason: 'flaky' } };
    writeFileSync(baseline, JSON.stringify({ baseline: 'portproof.baseline/1', suite: 'toy', failures }));
    expect(await passes({ a: { status: 'timeout' } }, { baseline })).toBe(true);
  });

  test('loses only the cases that left the suite when a part is run again', async () => {
    const baseline = join(scratch, 'stale.json');
    const failures = { gone: { reason: 'x' }, b: { reason: 'y' } };
    writeFileSync(baseline, JSON.stringify({ baseline: 'portproof.baseline/1', suite: 'toy', failures }));
    await passes({}, { baseline, updateBaseline: true, filter: 'a' });
    expect(JSON.parse(readFileSync(baseline, 'utf8')).failures).toEqual({ b: { reason: 'y' } });
  });

  test('must be named to be updated, and exist to be read', async () => {
    await expect(passes({}, { updateBaseline: true })).rejects.toThrow(/needs --baseline/);
    await expect(passes({}, { baseline: join(scratch, 'absent.json') })).rejects.toThrow(/cannot read/);
  });
});

describe('requirements', () => {
  test.each(['\n', '\r\n'])('are read from list items whose lines end in %j', (end) => {
    const lines = ['- **A-1** One', '  two.', '- plain', '- **MAC-REF-20** Three.', '  _Not tested:_ no way.', ''];
    expect(parseRequirements(lines.join(end), 'p')).toEqual([
      { id: 'A-1', text: 'One two.', page: 'p' },
      { id: 'MAC-REF-20', text: 'Three.', page: 'p', excluded: 'no way.' },
    ]);
  });

  test('must agree with the cases', () => {
    const cases = [info('a'), info('a'), info('b', { requirement: 'R-9', superseded: true })];
    expect(suiteFaults(suiteOf(cases, [requirement('R-1', { excluded: 'why' }), requirement('R-2')]))).toEqual([
      'a is used twice',
      'b names R-9, which is not documented',
      'b is superseded, yet not of level original',
      'R-1 is excluded, yet has a case',
      'R-2 has neither a case nor an exclusion',
    ]);
  });
});
