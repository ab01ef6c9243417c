import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { applyBaseline, gateReasons, readBaseline, updateBaseline } from '../../../../src/harness/gate/baseline.js';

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
    expect.stringMatching(/^6 cases .*: a, b, c, d, e, \.\.\.$/),
    expect.stringMatching(/--update-baseline.*: f$/),
  ]);
});

test('an update keeps written reasons and cases that did not run, and drops what passes', async () => {
  const path = join(scratch, 'new', 'baseline.json');
  const previous = listing({ z: { reason: 'skipped' }, b: { reason: 'written' }, c: { reason: 'fixed' } });
  await updateBaseline(path, 'toy', [failed('b', ['x']), passed('c'), failed('a')], previous);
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
