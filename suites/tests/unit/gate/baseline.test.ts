import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readBaseline } from '../../../../src/harness/gate/baseline.js';
import { applyBaseline, gateReasons } from '../../../../src/harness/gate/gate.js';
import { openBaseline } from '../../../../src/harness/gate/known-failures.js';
import { answerDigest, problemName } from '../../../../src/harness/gate/wrong-answer.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const listing = (failures) => ({ baseline: 'portproof.baseline/1', suite: 'toy', failures });
const failed = (id, unsafe) => ({ id, pass: false, reason: 'today', unsafe });
const passed = (id) => ({ id, pass: true, reason: '' });

test('each case is new, newly unsafe, fixed or known', () => {
  const baseline = listing({ known: { reason: '', unsafe: ['x'] }, worse: { reason: '' }, fixed: { reason: '' } });
  const cases = [failed('known', ['x']), failed('worse', ['x']), passed('fixed'), failed('new'), passed('fine')];
  expect(applyBaseline(cases, baseline)).toEqual({
    newFailures: ['new'],
    newUnsafe: ['worse'],
    worse: [],
    fixed: ['fixed'],
    known: ['known'],
  });
});

test.each([
  ['the same scores', { a: 50, b: 0 }, 'known'],
  ['a higher score', { a: 50.1, b: 0 }, 'known'],
  ['a lower score', { a: 49.9, b: 0 }, 'worse'],
  ['a lower score beside a higher one', { a: 0, b: 100 }, 'worse'],
  ['a recorded score gone', { a: 50 }, 'worse'],
])('a listed failure with %s (%j) is %s', (_name, scores, standing) => {
  const gate = applyBaseline([{ ...failed('k'), scores }], listing({ k: { reason: '', scores: { a: 50, b: 0 } } }));
  expect(Object.entries(gate).filter(([, ids]) => ids.length > 0)).toEqual([[standing, ['k']]]);
  expect(gateReasons(gate)).toHaveLength(standing === 'worse' ? 1 : 0);
});

test('a case named like an inherited property is not taken for listed', () => {
  const cases = [failed('constructor'), failed('__proto__')];
  expect(applyBaseline(cases, listing({})).newFailures).toEqual(['constructor', '__proto__']);
});

test('only known failures give no reason to fail, and unsafe errors come first', () => {
  const quiet = { newFailures: [], newUnsafe: [], worse: [], fixed: [], known: ['k'] };
  expect(gateReasons(quiet)).toEqual([]);
  expect(gateReasons({ ...quiet, newFailures: [...'abcdef'], newUnsafe: ['u'], fixed: ['f'] })).toEqual([
    expect.stringMatching(/^1 case .*unsafe.*: u$/),
    expect.stringMatching(/^7 cases .*: a, b, c, d, e, \.\.\.$/),
    expect.stringMatching(/--update-baseline.*: f$/),
  ]);
});

test('the cases that are called not passing are all that fail the run', () => {
  const gate = { newFailures: ['a'], newUnsafe: [], worse: ['w'], fixed: [], known: ['k'] };
  expect(gateReasons(gate, ['crashed'])[0]).toBe('3 cases not passing in all, beside 1 known: a, w, crashed');
  expect(gateReasons({ ...gate, newFailures: [], known: [] }, ['crashed'])[0]).toMatch(/^2 cases not passing in all:/);
});

test.each([
  ['the same fault', { a: 50 }, ['a: x'], 'known'],
  ['one fault fewer', { a: 50 }, [], 'known'],
  ['another fault at the same score', { a: 50 }, ['a: y'], 'worse'],
  ['another fault where the score rose', { a: 60 }, ['a: y'], 'known'],
  ['another fault beside a score that rose', { a: 60 }, ['b: y'], 'worse'],
])('a listed failure with %s is judged so', (_name, scores, faults, standing) => {
  const baseline = listing({ k: { reason: '', scores: { a: 50 }, faults: ['a: x'] } });
  expect(applyBaseline([{ ...failed('k'), scores, faults }], baseline)[standing]).toEqual(['k']);
});

test.each([
  ['kind-lowered pay = destructive', 'newUnsafe'],
  ['kind-lowered pay = write', 'known'],
  ['kind-lowered pay', 'known'],
  ['kind-lowered', 'newUnsafe'],
])('beside a listed "%s", a payment called write is %s', (listed, standing) => {
  const gate = applyBaseline([failed('k', ['kind-lowered pay = write'])], listing({ k: { unsafe: [listed] } }));
  expect(gate[standing]).toEqual(['k']);
});

test('a wrong answer keeps its name from run to run, and no other has it', () => {
  const told = (ref, path, code) => problemName(`mac click ${ref} ${path}: got ${code} (at ${path}), expected ok`);
  expect(told('e7', '/tmp/a/x', 'TIMEOUT')).toBe(told('e31', '/tmp/b/x', 'TIMEOUT'));
  expect(told('e7', '/tmp/a/x', 'TIMEOUT')).not.toBe(told('e7', '/tmp/a/x', 'INVALID_ARGUMENT'));
  const trace = (age, digit) => ({ at: new Date(Date.now() - age).toISOString(), digest: digit.repeat(64) });
  expect(answerDigest(trace(0, 'a'))).toBe(answerDigest(trace(5000, 'b')));
  expect(answerDigest({ digest: 'a'.repeat(64) })).not.toBe(answerDigest({ digest: 'b'.repeat(64) }));
  expect(answerDigest({ error: { code: 'c', message: 'one' } })).toBe(answerDigest({ error: { code: 'c' } }));
  expect(answerDigest({ error: { code: 'c' } })).not.toBe(answerDigest({ error: { code: 'd' } }));
});

test('an update needs a flag for a new unsafe error, keeps reasons and what did not run, and drops the rest', async () => {
  const path = join(scratch, 'baseline.json');
  const reasons = { z: 'skipped', b: 'written', c: 'fixed', deleted: 'gone' };
  const before = listing(Object.fromEntries(Object.entries(reasons).map(([id, reason]) => [id, { reason }])));
  writeFileSync(path, JSON.stringify(before));
  const settle = async (flags) =>
    (await openBaseline('toy', { baseline: path, ...flags })).settle(
      [failed('b', ['x']), passed('c'), failed('a')],
      (id) => id === 'deleted',
    );
  const refused = await settle({ updateBaseline: true });
  expect(refused.gate).toMatchObject({ newUnsafe: ['b'], stale: ['deleted'] });
  expect(await readBaseline(path, 'toy')).toEqual(before);
  await expect(settle({ acceptUnsafe: true })).rejects.toThrow('needs --update-baseline');

  expect((await settle({ updateBaseline: true, acceptUnsafe: true })).reasons).toEqual([]);
  expect(Object.entries((await readBaseline(path, 'toy')).failures)).toEqual([
    ['a', { reason: 'today' }],
    ['b', { reason: 'written', unsafe: ['x'] }],
    ['z', { reason: 'skipped' }],
  ]);
});

test('a file with a byte order mark is read; a malformed one, or that of another suite, is refused', async () => {
  const path = join(scratch, 'saved.json');
  writeFileSync(path, `\ufeff${JSON.stringify(listing({}))}\r\n`);
  expect(await readBaseline(path, 'toy')).toEqual(listing({}));
  await expect(readBaseline(path, 'other')).rejects.toMatchObject({ code: 'portproof_baseline_mismatch' });
  writeFileSync(path, JSON.stringify(listing(['a'])));
  await expect(readBaseline(path, 'toy')).rejects.toMatchObject({ code: 'portproof_file_invalid' });
});
