// The reference shows that the rules of level portproof hold together. A small mac does so for the two other levels.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { benchMac } from '../../../../src/harness/bench/mac/run.js';
import { startRunner } from '../../../../src/harness/conform/mac/runner.js';
import { loadMacSuite } from '../../../../src/harness/conform/mac/scenario.js';
import { selectCases } from '../../../../src/harness/conform/suite.js';
import { type Simulation, startSimulation } from '../../../../src/harness/station/simulation.js';
import { startSmallMac } from './small-mac/daemon.js';

const suite = await loadMacSuite();
/** Scenarios of level portproof that the small mac must fail, and why. */
const DEPARTURES = Object.entries({
  'invocation/relative-paths-follow-the-caller': /got INVALID_ARGUMENT/,
  'check/scrolled-away-is-not-visible': /got ok, expected ASSERTION_FAILED/,
  'check/screenshot-keeps-another-file': /got ok, expected INVALID_ARGUMENT/,
  'snapshot/nothing-is-cut-off': /count is 200/,
  'snapshot/closed-menus-and-the-touch-bar-are-left-out': /expected .*TextView/,
  'snapshot/old-ref-after-the-list-shifts': /"target":"Delete [^3]/,
  'action/right-click-on-a-text-view': /effects is \[\]|got ELEMENT_NOT_ACTIONABLE/,
  'action/in-the-touch-bar': /got ok, expected ELEMENT_NOT_ACTIONABLE/,
  'action/prompt-is-left-to-the-user': /"action":"answer"/,
  'action/prompt-is-left-after-a-switch': /"action":"(answer|terminate)"/,
  'locator/several-hits-need-a-choice': /got ok, expected ELEMENT_AMBIGUOUS/,
  'locator/every-locator-counts': /got ok, expected ELEMENT_NOT_FOUND/,
  'locator/flag-given-twice': /exit is 0, expected 2/,
  'session/ending-restores-the-choice': /session_id is/,
  'typing/a-label-takes-no-text': /expected ELEMENT_NOT_ACTIONABLE/,
  'typing/a-copied-file-survives': /pasteboard/,
  'typing/a-secret-is-not-pasted-at-the-focus': /"action":"clipboard"/,
});
let simulation: Simulation;

beforeAll(async () => {
  simulation = await startSimulation();
});
afterAll(() => simulation?.stop());

// Level original has every scenario of level required. So the mac without quirks runs only where it differs most.
describe.each([
  { level: 'required', profile: ['snapshot', 'locator', 'session'], departures: [] },
  { level: 'original', profile: undefined, departures: DEPARTURES },
])('one that follows level $level and no more', ({ level, profile, departures }) => {
  let [mac, runner] = [];
  beforeAll(async () => {
    mac = await startSmallMac(level);
    runner = await startRunner({ ...mac, timeoutMs: 60_000 }, simulation, 0);
  });
  afterAll(async () => {
    await runner?.close();
    mac?.close();
  });

  test.each(selectCases(suite, { level, profile }))('passes $id', async (scenario) => {
    const { status, detail = status } = await runner.run(scenario);
    expect(detail).toBe('pass');
  });

  for (const [id, reason] of departures) {
    test(`fails ${id}`, async () => {
      const outcome = await runner.run(suite.cases.find((scenario) => scenario.id === id));
      expect(`${outcome.status}: ${outcome.detail}`).toMatch(new RegExp(`^fail: .*(${reason.source})`, 's'));
    });
  }
});

test('bench mac --contract-only asks for no departure', async () => {
  const { command, stop, close } = await startSmallMac('original');
  const options = { impl: [command], stop: [stop], reference: false, budgets: false, quick: true };
  const { cases, verdict } = await benchMac({ ...options, contractOnly: true }).finally(close);
  expect(cases.filter(({ status }) => status !== 'pass')).toEqual([]);
  expect([verdict.pass, cases.length > 20]).toEqual([true, true]);
});
