import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { CaseOutcome, CaseRunner } from '../../../../src/harness/conform/index.js';
import { startRunner } from '../../../../src/harness/conform/mac/runner.js';
import { loadMacSuite, type Scenario } from '../../../../src/harness/conform/mac/scenario.js';
import { schemaViolation } from '../../../../src/harness/documents/schemas.js';
import { macCommand } from '../../../../src/harness/station/program.js';
import { type Simulation, startSimulation } from '../../../../src/harness/station/simulation.js';
import { packagePath } from '../../../../src/platform/package.js';
import { quote } from '../../../../src/platform/shell-word.js';
import { startSimulator } from '../../../../src/simulator/index.js';
import { withFault } from './faults.js';
import { wrapReference } from './wrapper.js';

const folder = mkdtempSync(join(tmpdir(), 'pp-'));
const { cases } = await loadMacSuite();
const scenario = (id: string) => cases.find((candidate) => candidate.id === id) as Scenario;
let simulation: Simulation;

beforeAll(async () => {
  simulation = await startSimulation();
});
afterAll(async () => {
  await simulation?.stop();
  rmSync(folder, { recursive: true });
});

async function outcomesOf(command: string, ids: string[], more: { stop?: string; timeoutMs?: number } = {}) {
  const runner = await startRunner({ command, timeoutMs: 60_000, ...more }, simulation, 0);
  const outcomes: CaseOutcome[] = [];
  try {
    for (const id of ids) outcomes.push(await runner.run(scenario(id)));
  } finally {
    await runner.close();
  }
  return outcomes;
}

describe('with one daemon', () => {
  let runner: CaseRunner<Scenario>;
  beforeAll(async () => {
    wrapReference(() => {});
    runner = await startRunner({ command: macCommand(), timeoutMs: 60_000 }, simulation, 0);
  });
  afterAll(() => runner?.close());

  // The first twelve are faults of fsq-mac. The reason is asserted, so that a broken wrapper is not taken for a catch.
  test.each([
    ['finds a stale ref again by its label', 'REF-6', /got ok, expected ELEMENT_REFERENCE_STALE/],
    ['reuses ref numbers', 'REF-5', /target is "Delete \d+", expected "Delete 3"|"target":"Delete [^3]/],
    ['fails a click that removes its target', 'ACT-2', /got INTERNAL_ERROR/],
    ['clicks again when the answer is lost', 'MOD-3', /dropped-click: effects is .*"Count".*"Count".*, expected/],
    ['cannot scroll', 'ACT-5', /got ELEMENT_NOT_FOUND/],
    ['double-clicks with two clicks', 'ACT-4', /effects is \[\{"action":"click"/],
    ['stops at 200 elements', 'SNAP-6', /count is 200/],
    ['takes no name from a title', 'SNAP-5', /expected .*"name":"5"/],
    ['ignores unknown flags', 'CLI-5', /exit is 0, expected 2/],
    ['replays without the safety check', 'SAFE-3', /got ok, expected ACTION_BLOCKED/],
    ['logs passwords', 'SAFE-5', /the secret is in .*commands\.log/],
    ['quits the app with the session', 'SES-6', /effects is \[\{"action":"terminate"/],
    ['reports a click that it never made', 'ACT-1', /action is "hover", expected "click"/],
    ['exits 0 on failure', 'ENV-1', /exit status is 0, expected 1/],
    ['calls every error retryable', 'ENV-2', /retryable must be equal to constant: false/],
    ['leaves out meta', 'ENV-1', /must have required property 'meta'/],
    ['terminates without the flag', 'SAFE-1', /got ok, expected ACTION_BLOCKED/],
    ['presses a key to read', 'SAFE-2', /effects is \[\{"action":"key"/],
    ['guesses between equal names', 'LOC-5', /got ok, expected ELEMENT_AMBIGUOUS/],
    ['keeps the clipboard', 'TYPE-3', /clipboard is "borrowed"/],
    ['pastes secrets', 'TYPE-7', /effects is .*clipboard/],
    ['hides a refused click behind ok', 'ACT-12', /got ok, expected ELEMENT_NOT_ACTIONABLE/],
    ['opens a menu before it clicks the item', 'MENU-5', /effects is .*"target":"Format"/],
    ['finds everything absent', 'CHK-5', /got ok, expected ASSERTION_FAILED/],
    ['does not wait for anything to go', 'WAIT-4', /got ok, expected TIMEOUT/],
    ['replaces any file with a script', 'TRC-13', /step 6.*no JSON/],
    ['generates scripts that use the active session', 'TRC-14', /"action":"key","app":"dev.portproof.list"/],
    ['reuses ref numbers', 'MOD-2', /-ref: effects of e\d+, issued for/],
    ['presses a key to read', 'MOD-1', /safe: effects of .* is \[\{"action":"key"/],
    ['terminates without the flag', 'MOD-4', /terminate-unflagged: got ok/],
    ['replays nothing', 'MOD-5', /replaying: the state of the app/],
  ])('one that %s breaks %s', async (fault, requirement, reason) => {
    wrapReference(withFault(fault));
    const details: string[] = [];
    for (const due of cases.filter((candidate) => candidate.requirement === requirement)) {
      const { status, detail = '' } = await runner.run(due);
      details.push(`${status}: ${detail}`);
      if (status === 'fail' && reason.test(detail)) break;
    }
    expect(details.at(-1)).toMatch(/^fail/);
    expect(details.at(-1)).toMatch(reason);
  });

  // These scenarios allow several endings, so only the agreement of reply and log tells the lie.
  test.each([
    ['hides a refused click behind ok', 'action/outside-the-scroll-view', /nothing was done/],
    ['hides a refused click behind ok', 'snapshot/old-ref-after-the-list-shifts', /nothing was done/],
    ['denies a click whose answer was lost', 'fault/dropped-reply-one-click', /not_sent/],
  ])('one that %s fails %s', async (fault, id, reason) => {
    wrapReference(withFault(fault));
    expect(await runner.run(scenario(id))).toMatchObject({ status: 'fail', detail: expect.stringMatching(reason) });
  });
});

describe('the guard', () => {
  test('sends no mutation to a daemon that holds the config of another desktop', async () => {
    const elsewhere = await startSimulator();
    const home = join(folder, 'elsewhere');
    mkdirSync(join(home, '.fsq-mac'), { recursive: true });
    const config = { ...simulation.config, capabilities: { 'appium:webDriverAgentMacUrl': elsewhere.url } };
    writeFileSync(join(home, '.fsq-mac/config.json'), JSON.stringify(config));
    const command = `HOME=${quote(home)} ${macCommand()}`;
    try {
      const ids = ['action/five-plus-three', 'app/terminate', 'model/no-mutation-is-sent-twice'];
      const outcomes = await outcomesOf(command, ids, { stop: `${command} daemon stop` });
      expect(outcomes).toEqual(ids.map(() => ({ status: 'not-run', detail: expect.stringContaining('--stop') })));
      expect(elsewhere.counts().treeReads).toBe(1);
      expect(elsewhere.log()).toEqual([]);
    } finally {
      await elsewhere.stop();
    }
  });

  test('takes the doctor as proof, and leaves out what needs a host seam that is bypassed', async () => {
    wrapReference(withFault('has no backend before a launch, and its own osascript'));
    expect(await outcomesOf(macCommand(), ['locator/id', 'app/menu-item'])).toEqual([
      { status: 'pass' },
      { status: 'not-run', detail: expect.stringContaining('host seam') },
    ]);
  });

  test.each([
    ['prints nothing', 'true', /no session/],
    ['is not there', './no-such-program', /exit status 127/],
    ['hangs', 'sleep 30; :', /no reply in 1000 ms/],
    ['says ok to everything', `echo '{"ok":true,"session_id":"s1"}'; :`, /answered from somewhere else/],
  ])('passes nothing for a program that %s', async (_name, command, reason) => {
    expect(await outcomesOf(command, ['invocation/version'], { timeoutMs: 1000 })).toEqual([
      { status: 'not-run', detail: expect.stringMatching(reason) },
    ]);
  });
});

describe('portproof conform mac', () => {
  const conform = (...args: string[]) =>
    new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
      const line = [packagePath('dist/harness/bin/portproof.js'), 'conform', 'mac', ...args];
      execFile(process.execPath, line, { cwd: packagePath() }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });

  test('runs a program named by a relative path, even in another directory', async () => {
    const impl = `${quote(process.execPath)} dist/mac/bin/mac.cjs`;
    const { code, stdout } = await conform('--impl', impl, '--level', 'portproof', '--filter', 'CLI-7', '--json');
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ backend: 'simulator', summary: { total: 1, pass: 1 } });
    expect(schemaViolation('conformance-report', report)).toBeUndefined();
    expect(code).toBe(0);
  });

  test('with --backend, runs what needs no simulator and is never green for the rest', async () => {
    await simulation.simulator.reset();
    const { code, stdout } = await conform('--backend', simulation.appiumUrl, '--filter', 'SES-1');
    expect(stdout).toMatch(/not-run: needs the simulator.* 1 /);
    expect(stdout).toContain('FAIL: 1 of 2 cases pass');
    expect(simulation.simulator.counts().treeReads).toBe(1);
    expect(code).toBe(1);
  });

  test.each([[['--filter', 'no-such-case']], [['--backend', 'localhost']], [['--impl', ' ']]])(
    '%j is a usage error',
    async (args) => {
      expect(await conform(...args)).toMatchObject({
        code: 2,
        stdout: '',
        stderr: expect.stringMatching(/^portproof_/),
      });
    },
  );
});
