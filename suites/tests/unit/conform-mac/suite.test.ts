import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { suiteFaults } from '../../../../src/harness/conform/index.js';
import { MOVES } from '../../../../src/harness/conform/mac/moves.js';
import { loadMacSuite, needsHost } from '../../../../src/harness/conform/mac/scenario.js';
import { ADDITIONS, COMMANDS, commandOf } from '../../../../src/harness/station/contract.js';
import { OPERATORS } from '../../../../src/harness/station/pattern.js';
import { packagePath } from '../../../../src/platform/package.js';

const suite = await loadMacSuite();
const stepsAt = (...levels: string[]) =>
  suite.cases.filter(({ level }) => levels.includes(level)).flatMap(({ steps = [] }) => steps);

test('every scenario names a documented requirement, and every requirement has a scenario', () => {
  expect(suiteFaults(suite)).toEqual([]);
  expect(suite.cases.filter(({ level }) => level === 'required').length).toBeGreaterThanOrEqual(120);
});

test("a requirement's mark agrees with the levels of its scenarios", () => {
  for (const { id, text } of suite.requirements.filter(({ excluded }) => !excluded)) {
    const levels = suite.cases.flatMap((one) => (one.requirement === id ? (one.superseded ? 'Quirk' : one.level) : []));
    const mark = /^_\((\w+)\)_/.exec(text)?.[1]?.replace('Portproof', 'portproof');
    if (mark) expect([...new Set(levels)], id).toEqual([mark]);
    else expect(levels, id).toContain('required');
  }
});

test('the required level sees every command succeed', () => {
  const succeeding = stepsAt('required').filter(({ expect: ending = 'ok' }) => /ok|text/.test(String(ending)));
  const covered = new Set(succeeding.map(({ run = [] }) => commandOf(run)));
  expect([...COMMANDS.keys()].filter((name) => !covered.has(name))).toEqual(ADDITIONS);
});

test('every error code that is not reserved is the one expected ending of some step', () => {
  const schema = JSON.parse(readFileSync(packagePath('schemas/mac-envelope.schema.json'), 'utf8'));
  const codes: string[] = schema.$defs.error.properties.code.enum;
  const endings = stepsAt('required', 'portproof').map((step) => step.expect);
  expect(codes).toHaveLength(21);
  expect(codes.filter((code) => !endings.includes(code)).sort()).toEqual([
    'APP_NOT_FOUND',
    'PERMISSION_DENIED',
    'SESSION_CONFLICT',
    'SESSION_EXPIRED',
  ]);
});

test('a portable scenario uses no simulated app, and expects no mutation to succeed', () => {
  const portable = suite.cases.filter((one) => one.portable);
  expect(portable.length).toBeGreaterThan(20);
  for (const { id, app = 'com.apple.finder', model, steps = [] } of portable) {
    expect([app, model], id).toEqual(['com.apple.finder', undefined]);
    for (const step of steps) {
      const simulated = ['user', 'reset', 'configure', 'inject', 'effects', 'state', 'pick', 'script'];
      expect(
        simulated.filter((key) => key in step),
        id,
      ).toEqual([]);
      const safety = COMMANDS.get(commandOf(step.run ?? []) ?? '') ?? 'SAFE';
      if (safety !== 'SAFE') expect(step.expect, id).toMatch(/^[A-Z_]+$/);
    }
  }
});

test('scenarios use only operators and moves that exist', () => {
  const keys = Array.from(JSON.stringify(suite.cases).matchAll(/"(\$\w+)":/g), ([, key]) => key);
  expect(new Set(keys)).toEqual(new Set(Object.keys(OPERATORS)));
  expect(new Set(suite.cases.flatMap(({ model }) => model?.moves ?? []))).toEqual(new Set(Object.keys(MOVES)));
});

test('a scenario needs the host if a command could reach it', () => {
  const needs = (id: string) => suite.cases.some((one) => one.id === id && needsHost(one));
  expect(['app/terminate', 'app/menu-item', 'safety/replay-obeys-the-flag'].map(needs)).toEqual([true, true, true]);
  expect(['safety/terminate-is-blocked', 'locator/id'].map(needs)).toEqual([false, false]);
});
