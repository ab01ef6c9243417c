import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { parseReplay } from '../../../../dist/harness/conform/hardwire/property.js';
import { hardwireSuite } from '../../../../dist/harness/conform/hardwire/suite.js';
import { selectCases } from '../../../../dist/harness/conform/index.js';
import faults from '../../mutation/faults.json';
import { libraryAdapter } from '../../mutation/library-adapter.mjs';
import { loadPatched } from '../../mutation/patched-format.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const suite = await hardwireSuite();
const adapterWith = (...patches) => libraryAdapter(loadPatched(scratch, patches));
const faulty = (name) => adapterWith(faults.find(({ fault }) => fault === name).patch);
const sound = adapterWith();

async function firstFailure(cases, adapter) {
  for (const testCase of cases) {
    const outcome = await testCase.run(adapter);
    if (outcome.status !== 'pass') return { testCase, ...outcome };
  }
}

test('there are at least 40 faulty implementations', () => {
  expect(faults.length).toBeGreaterThanOrEqual(40);
});

test.each(faults)('$requirement catches an implementation that $fault', async ({ requirement, patch }) => {
  const cases = selectCases(suite, { level: 'portproof', filter: requirement });
  const failure = await firstFailure(cases, adapterWith(patch));
  expect(failure?.status).toBe('fail');
  // A patch that merely broke the code would fail everything, and prove nothing.
  expect(JSON.stringify(failure.actual)).not.toContain('uncoded_exception');
  expect(await failure.testCase.run(sound)).toEqual({ status: 'pass' });
});

test('no required case depends on which of several faults is reported', async () => {
  const lastProblemWins = adapterWith([
    'panel',
    'export function normalizePanel(input) {',
    'export function normalizePanel(input) { panelProblems(input).reverse().forEach(throwProblem);',
  ]);
  expect(await firstFailure(selectCases(suite, { profile: ['panel'] }), lastProblemWins)).toBeUndefined();
  expect(await firstFailure(selectCases(suite, { level: 'original', filter: 'order' }), lastProblemWins)).toBeDefined();
});

describe('an invariant', () => {
  const invariants = suite.cases.filter(({ id }) => id.startsWith('invariant-'));
  const named = (name, from = suite) => from.cases.find(({ id }) => id === `invariant-${name}`);

  test.each([
    ['no-port-below-its-floor', 'lowers the floor of any reversible port'],
    ['no-secret-in-a-trace', 'does not redact in arrays'],
    ['no-secret-in-argument-errors', 'prints the enum of a secret'],
    ['no-secret-in-trace-errors', 'quotes the value at fault'],
    ['any-edit-breaks-a-trace', 'checks only the form of the digest'],
    ['trace-binds-to-its-panel', 'binds by origin and revision alone'],
  ])('%s alone catches an implementation that %s', async (name, fault) => {
    expect((await named(name).run(faulty(fault))).status).toBe('fail');
  });

  test('shrinks its counterexample, and replays just that', async () => {
    const adapter = faulty('does not redact in arrays');
    const failure = await named('no-secret-in-a-trace').run(adapter);
    expect(JSON.stringify(failure.input.counterexample.value).match(/s3cret-\d+/g)).toEqual(['s3cret-0']);

    const again = named('no-secret-in-a-trace', await hardwireSuite({ ...parseReplay(failure.replay), runs: 25 }));
    expect(await again.run(adapter)).toEqual(failure);
    expect((await again.run(sound)).status).toBe('pass');
  });

  test.each([
    ['refuses everything', { status: 'error', error: { code: 'hardwire_panel_invalid' } }, 'fail'],
    ['answers with nothing', { status: 'result', result: {} }, 'fail'],
    ['supports nothing', { status: 'unsupported' }, 'unsupported'],
  ])('never passes an implementation that %s', async (_name, reply, status) => {
    const statuses = {};
    for (const { id, run } of invariants) statuses[id] = (await run({ call: async () => reply })).status;
    expect(statuses).toEqual(Object.fromEntries(invariants.map(({ id }) => [id, status])));
  });

  test('does not shrink a timeout', async () => {
    let calls = 0;
    const call = async () => ({ status: 'timeout', detail: `call ${++calls}` });
    expect(await named('digest-ignores-order').run({ call })).toMatchObject({ status: 'timeout' });
    expect(calls).toBe(1);
  });
});
