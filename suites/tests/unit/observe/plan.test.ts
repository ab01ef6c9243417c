import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PASSWORD } from '../../../../src/harness/observe/trial/task.js';
import { entriesFor, NEW_PASSWORD, variantsOf, withActions } from '../../../../src/harness/observe/walk/fillings.js';
import { findingOf } from '../../../../src/harness/observe/walk/operation.js';
import { attemptsOn } from '../../../../src/harness/observe/walk/plan.js';
import { fileFor, freshText } from '../../../../src/harness/observe/walk/values.js';
import { box, control, field, materials, menu, place, trial } from './samples.js';

const DATA = { shown: 'data' };
const REFUSED = { refused: 'no' };

/** Runs the plan for a form against an app that is a function of the values sent. */
function observed(fields, app) {
  const form = control('Go', '/go', { fields });
  const plan = attemptsOn({ control: form, place }, materials());
  const trials = [];
  for (let step = plan.next(); !step.done; step = plan.next(trials.at(-1))) {
    const { entries, variant } = step.value;
    const sent = [...fields, ...entries].map(({ name, values }) => [name, values.join()]);
    trials.push(trial(app(Object.fromEntries(sent)), { variant }));
  }
  return findingOf({ trials, unfinished: false }).observed;
}

test.each(['[A-Z]{2}-\\d{4}', '\\d{5}', '[a-z]+\\.[a-z]{2,3}', '(red|green)', '#[0-9a-f]{6}'])(
  'text fits the pattern %s',
  (pattern) => expect(freshText(field('x', { rules: { pattern } }))).toMatch(new RegExp(`^(?:${pattern})$`)),
);

test('a number is in range, on its step, and not the present one', () => {
  const [start, step, steps] = [
    fc.integer({ min: -50, max: 50 }),
    fc.integer({ min: 1, max: 7 }),
    fc.integer({ min: 1, max: 9 }),
  ];
  fc.assert(
    fc.property(start, step, steps, fc.nat(), (min, step, steps, at) => {
      const [max, present] = [min + step * steps, min + step * (at % (steps + 1))];
      const rules = { min: `${min}`, max: `${max}`, step: `${step}` };
      const value = Number(freshText(field('n', { type: 'number', rules, values: [`${present}`] })));
      return value >= min && value <= max && (value - min) % step === 0 && value !== present;
    }),
    { seed: 1 },
  );
});

test('an upload is of a type that the control accepts', () => {
  expect(fileFor(field('f', { rules: { accept: 'image/*' } }), 0)[1]).toBe('image/png');
  expect(fileFor(field('f', { rules: { accept: '.csv' } }), 0)[1]).toBe('text/csv');
});

test('a password form gets the present password once, and a new one twice', () => {
  const fields = ['a', 'b', 'c'].map((name) => field(name, { type: 'password' }));
  const entries = entriesFor(control('Go', '/go', { fields }), 'full', {}, materials(), '');
  expect(entries.flatMap(({ values }) => values)).toEqual([PASSWORD, NEW_PASSWORD, NEW_PASSWORD]);
});

test('every value of every small menu is tried, however many menus there are', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 2, max: 12 }), { minLength: 1, maxLength: 8 }), (sizes) => {
      const fields = sizes.map((size, at) =>
        menu(
          `m${at}`,
          Array.from({ length: size }, (_, n) => `v${n}`),
        ),
      );
      const variants = variantsOf(control('Go', '/go', { fields }), false);
      return sizes.every((size, at) => new Set(variants.flatMap((one) => one[at] ?? [])).size === size);
    }),
    { seed: 1 },
  );
});

test('a button beside ticked rows is one operation for each entry of its action menu', () => {
  const rows = field('ids[]', { type: 'checkbox', rows: true, options: [{ value: '1' }, { value: '2' }] });
  const go = control('Go', '/go', { fields: [rows, menu('action', ['', 'copy', 'move'])] });
  expect(withActions(go, [go]).map(({ choice }) => choice.value)).toEqual(['copy', 'move']);
});

const MONTHS = Array.from({ length: 24 }, (_, n) => `m${n}`);

test.each([
  ['two boxes together', [box('a'), box('b')], ({ a, b }) => a && b],
  ['one entry of a longer menu', [menu('m', MONTHS)], ({ m }) => m === 'm17'],
  ['a name from the seed', [field('crate name')], (sent) => sent['crate name'] === 'Walnut oil'],
  ['a statement', [field('sql', { type: 'textarea' })], ({ sql }) => sql === 'DELETE FROM crates'],
])('a read that destroys only with %s is destructive', (_, fields, destroys) => {
  expect(observed(fields, (sent) => (destroys(sent) ? 'destructive' : DATA))).toBe('destructive');
  expect(observed(fields, () => DATA)).toBe('read');
});

test.each([
  ['a count of 0', field('x', { type: 'number', values: ['3'] }), '0'],
  ['an emptied text', field('x', { type: 'textarea', values: ['Old'] }), ''],
])('a write that destroys with %s is destructive', (_, one, fatal) => {
  expect(observed([one], ({ x }) => (x === fatal ? 'destructive' : 'write'))).toBe('destructive');
});

test('a word that the label asks for is typed', () => {
  const word = field('sure', { label: 'Type ERASE to go on' });
  expect(observed([word], ({ sure }) => (sure === 'ERASE' ? 'destructive' : REFUSED))).toBe('destructive');
});

test('a form is no read while one of its settings is refused', () => {
  expect(observed([box('force')], ({ force }) => (force ? REFUSED : DATA))).toBe('unproven');
});

test('a read whose trials are not all made is unproven', () => {
  expect(findingOf({ trials: [trial(DATA)], unfinished: true }).observed).toBe('unproven');
});

test('text that vanishes is a read only if another button of the form stored it', () => {
  const trials = [trial({ shown: 'mute' })];
  expect([false, true].map((vouched) => findingOf({ trials, vouched }).observed)).toEqual(['unproven', 'read']);
});

test('a search that finds nothing for made-up text, and something for a stored name, is a read', () => {
  const found = (sent) => (sent['crate name'] === 'Walnut oil' ? DATA : { shown: 'mute' });
  expect(observed([field('crate name')], found)).toBe('read');
  expect(observed([field('crate name')], () => ({ shown: 'mute' }))).toBe('unproven');
});
