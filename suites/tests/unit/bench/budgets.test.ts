import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readPlan, reportOf } from '../../../../src/harness/bench/plan.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { COMMANDS, commandOf } from '../../../../src/harness/station/contract.js';

const folder = mkdtempSync(join(tmpdir(), 'budgets-'));
afterAll(() => rmSync(folder, { recursive: true }));

const timing = { samples: 30, p50: 70, p95: 80, p99: 90, margin: 2 };
const ratios = (low, high) => [{ against: 'bare Node', value: (low + high) / 2, low, high }];
const TIME = { inspect: { ratios: { 'bare Node': 2.2 } } };

async function judged(limits, measured, options = {}) {
  const budgets = join(folder, 'budgets.json');
  writeFileSync(budgets, JSON.stringify({ budgets: 'portproof.budgets/1', limits }));
  const plan = await readPlan('mac', 'mac', { filter: 'inspect', budgets, ...options });
  const base = { id: 'inspect/x', workload: 'inspect', subject: 'x', status: 'pass', problems: [], timing, ratios: [] };
  const found = { implementation: 'x', backend: '', versions: {}, notes: [], workloads: [] };
  const report = reportOf(plan, { ...found, cases: [{ ...base, ...measured }] });
  expect(schemaViolation('benchmark-report', report)).toBeUndefined();
  return report.verdict;
}

const failing = (text) => ({ pass: false, reasons: [expect.stringContaining(text)] });

describe('a budget', () => {
  it('admits a count at its limit, and not one more', async () => {
    const limits = { inspect: { requests: 1 } };
    expect((await judged(limits, { counts: { requests: 1 } })).pass).toBe(true);
    expect(await judged(limits, { counts: { requests: 2 } })).toEqual(failing('requests: 2, over the budget of 1'));
  });

  it('fails if its count was not measured', async () => {
    expect(await judged({ inspect: { treeReads: 1 } }, { counts: { requests: 1 } })).toEqual(failing('not measured'));
  });

  it('fails if it names no workload', async () => {
    expect(await judged({ inspcet: { requests: 1 } }, {})).toEqual(failing('matches no workload'));
  });

  it.each([{ inspect: {} }, { inspect: { request: 1 } }, {}])('is refused if it could never fail: %j', (limits) =>
    expect(judged(limits, {})).rejects.toMatchObject({ code: 'portproof_file_invalid' }),
  );
});

describe('a budget for time', () => {
  const gated = { gateTimes: true };

  it('bears on the verdict only when asked to', async () => {
    expect((await judged(TIME, { ratios: ratios(3, 4) })).pass).toBe(true);
    expect(await judged(TIME, { ratios: ratios(3, 4) }, gated)).toEqual(failing('over the budget'));
  });

  it('includes sleeps, which load can imitate', async () => {
    const limits = { inspect: { sleeps: 0 } };
    expect((await judged(limits, { counts: { sleeps: 1 } })).pass).toBe(true);
    expect(await judged(limits, { counts: { sleeps: 1 } }, gated)).toEqual(failing('sleeps: 1, over the budget'));
  });

  it('is met only by a whole interval', async () => {
    expect((await judged(TIME, { ratios: ratios(1.8, 2.2) }, gated)).pass).toBe(true);
    expect(await judged(TIME, { ratios: ratios(1.8, 2.3) }, gated)).toEqual(failing('not shown to be within'));
  });

  it('fails if it names no baseline, gated or not', async () => {
    const limits = { inspect: { ratios: { node: 9 } } };
    expect(await judged(limits, { ratios: ratios(1, 2) }, gated)).toEqual(failing('not measured'));
    expect(await judged(limits, { ratios: ratios(1, 2) })).toEqual(failing('not measured'));
  });

  it('cannot be gated if there is none, or on too few samples', async () => {
    expect(await judged({ inspect: { bytes: 9 } }, { counts: { bytes: 1 } }, gated)).toEqual(failing('--gate-times'));
    await expect(judged(TIME, {}, { ...gated, quick: true })).rejects.toMatchObject({ code: 'portproof_usage' });
  });
});

describe('the shipped files', () => {
  it.each([
    ['mac', 'mac'],
    ['mac', 'mac-real'],
    ['hardwire', 'hardwire'],
  ])('of %s (%s) have budgets only for their workloads', async (suite, shipped) => {
    const { file, budgets } = await readPlan(suite, shipped, {});
    expect(budgets.size).toBeGreaterThan(0);
    expect(file.cases.map(({ id }) => id)).toEqual(expect.arrayContaining([...budgets.keys()]));
  });

  it('cover every family of mac commands, each workload with a budget', async () => {
    const { file, budgets } = await readPlan('mac', 'mac', {});
    const families = (names) => new Set(names.flatMap((name) => name?.split('.')[0] ?? []));
    expect(families(file.cases.map(({ run }) => commandOf(run)))).toEqual(families([...COMMANDS.keys()]));
    expect([...budgets.keys()]).toEqual(file.cases.map(({ id }) => id));
  });
});
