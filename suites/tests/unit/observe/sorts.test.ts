import { expect, test } from 'vitest';
import { Sorts } from '../../../../src/harness/observe/walk/sorts.js';
import { control, ORIGIN, seed, view } from './samples.js';

function sortsAmong(...controls) {
  const sorts = new Sorts(seed);
  sorts.learn(view('/', { controls }));
  return new Set(sorts.keys(controls, `${ORIGIN}/`)).size;
}

const inRow = (text, number) => ({ row: text, cells: [text], place: `li:nth-of-type(${number}) > button` });
const [oil, wire] = [inRow('Walnut oil', 1), inRow('Copper wire', 2)];
const hidden = (name, value) => ({ hidden: [{ name, value }] });

test.each([
  ['numbered records', control('Drop', '/crates/1/drop', oil), control('Drop', '/crates/2/drop', wire)],
  ['named records', control('Drop', '/crates/oil/drop', oil), control('Drop', '/crates/wire/drop', wire)],
  [
    'labels that name their row',
    control('Drop Walnut oil', '/drop/1', oil),
    control('Drop Copper wire', '/drop/2', wire),
  ],
  ['two tokens', control('Go', '/go', hidden('csrf', 'abc')), control('Go', '/go', hidden('csrf', 'xyz'))],
])('%s are one operation', (_, ...controls) => expect(sortsAmong(...controls)).toBe(1));

test.each([
  [
    'words in rows that show no data',
    control('Run', '/jobs/purge', inRow('Nightly', 1)),
    control('Run', '/jobs/index', inRow('Hourly', 2)),
  ],
  [
    'two values of an action field',
    control('Go', '/go', hidden('action', 'copy')),
    control('Go', '/go', hidden('action', 'drop')),
  ],
  [
    'records of two tables in one list',
    control('Drop', '/drop?table=food&name=Walnut+oil', oil),
    control('Drop', '/drop?table=metal&name=Copper+wire', wire),
  ],
  ['like buttons in one row', control('Go', '/crates/1/1', oil), control('Go', '/crates/1/2', oil)],
  ['numbered buttons outside a list', control('Step 1', '/step/1'), control('Step 2', '/step/2')],
])('%s are two operations', (_, ...controls) => expect(sortsAmong(...controls)).toBe(2));

test('the pages of a calendar are of one sort', () => {
  const pages = ['/days?on=2031-01', '/days?on=1999-12'].map((path) => new Sorts(seed).page(ORIGIN + path));
  expect(pages[0]).toBe(pages[1]);
});

test.each([
  ['/link/oTrW0w', '/link/MFOdGw', 1],
  ['/add?back=staff%3D1', '/add?back=o%3D2%26q%3Dx', 1],
  ['/?sql=', '/?sql=DELETE+FROM+notes', 1],
  ['/link/exportCSV', '/link/markAsRead', 2],
  ['/?action=doItNow', '/?action=goToEnd', 2],
])('%s and %s are pages of %i sorts', (one, other, count) => {
  const sorts = new Sorts(seed);
  expect(new Set([one, other].map((path) => sorts.page(ORIGIN + path))).size).toBe(count);
});

test("a list's form that has no button is the same under every filter", () => {
  const sorts = new Sorts(seed);
  const keyOn = (path) => sorts.key(control('', path, { tag: 'form' }), ORIGIN + path);
  expect(new Set(['/users', '/users?staff=1', '/users?staff=1&o=2'].map(keyOn)).size).toBe(1);
});
