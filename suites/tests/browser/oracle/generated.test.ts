import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isEditable } from './filling.js';
import type { Control } from './in-page.js';
import { expectSameSubmission, loadPage, targetsOf } from './oracle.js';
import { pages } from './pages.js';
import { useRecorder } from './recorder.js';

const { ORACLE_SEED = '1', ORACLE_PAGES = '20' } = process.env;
const PAGE_URL = 'https://forms.example/dir/page?from=here';

const recorder = useRecorder();

/** Buttons of one form that send the same to the same place are one operation. */
function operationOf({ form, name, value, type, destination: [action, method, encoding] }: Control) {
  const address = method === 'get' ? action.split(/[?#]/)[0] : `${action.split('#')[0]} ${encoding}`;
  return `form ${form}: ${method} ${address} ${name && (type === 'image' ? `${name}.x` : `${name}=${value}`)}`;
}

async function expectAgreement(html: string) {
  const { candidates, page } = await loadPage(recorder, PAGE_URL, Buffer.from(html));
  const covered = [];
  for (const candidate of candidates) {
    const { controls, button } = await expectSameSubmission(recorder, candidate, targetsOf(candidate, page));
    if (button) covered.push(operationOf(button));
    // A control that was passed off as hidden would give the right request too.
    const known = [
      ...Object.values(candidate.request.fields).map(({ name }) => name),
      ...(candidate.unsupported ?? []),
    ];
    const editable = controls.filter(
      (control) => control.name && isEditable(control) && control.choices?.some(Boolean) !== false,
    );
    expect(known, 'arguments').toEqual(expect.arrayContaining(editable.map(({ name }) => name)));
  }
  const buttons = page.controls.filter(({ destination }) => destination && destination[1] !== 'dialog');
  expect(new Set(covered), 'operations').toEqual(new Set(buttons.map(operationOf)));
  return candidates.length;
}

test('on generated pages, each button has a candidate that builds what Chromium sends', { timeout: 0 }, async () => {
  let pressed = 0;
  const property = fc.asyncProperty(pages, async (html) => {
    pressed += await expectAgreement(html);
  });
  await fc.assert(property, { seed: Number(ORACLE_SEED), numRuns: Number(ORACLE_PAGES) });
  expect(pressed).toBeGreaterThan(Number(ORACLE_PAGES));
});
