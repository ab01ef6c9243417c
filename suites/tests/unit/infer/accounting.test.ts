// Small model-labelled pages: helpers, frameworks, links, options that delete, secrets and tokens.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toPanelDraft } from '../../../../src/hardwire/infer/index.js';
import { infer, ORIGIN } from './pages.js';

const pages = readFileSync(new URL('hard-pages.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const having = (key: string) => pages.filter((page) => key in page);

test.each(having('noRead'))('nothing is a read: $name', ({ html }) => {
  expect(infer(html).candidates.map(({ kind }) => kind)).not.toContain('read');
});

test.each(having('offers'))('the operation is sent as its markup says: $name', ({ html, offers }) => {
  const found = infer(html).candidates.map(({ kind, purpose, request }) => ({
    kinds: [kind],
    purpose,
    label: request.submitter?.label,
    method: request.method,
    target: request.url.replace(ORIGIN, ''),
    controls: Object.values(request.fields).map(({ name }) => name),
  }));
  for (const offer of offers) expect(found).toContainEqual(expect.objectContaining(offer));
});

test.each(having('accounted'))('a mutation is a candidate or is uncovered: $name', ({ html, accounted }) => {
  const { candidates, uncovered } = infer(html);
  const mutating = candidates.filter(({ kind }) => kind !== 'read').map(({ request }) => request.submitter);
  expect([...mutating, ...uncovered].map((one) => one?.label)).toEqual(expect.arrayContaining(accounted));
});

test.each(having('secrets'))('a secret is writeOnly: $name', ({ html, secrets }) => {
  const hidden = infer(html).candidates.flatMap(({ parameters, request }) =>
    Object.entries(request.fields).flatMap(([key, { name }]) => (parameters.properties[key]?.writeOnly ? name : [])),
  );
  expect(hidden).toEqual(expect.arrayContaining(secrets));
});

test.each(having('absent'))('no token or key is printed: $name', ({ html, absent }) => {
  const report = infer(html);
  const printed = JSON.stringify([report, report.candidates.length > 0 && toPanelDraft(report)]);
  for (const value of absent) expect(printed).not.toContain(value);
});

test.each(having('quiet'))('plain navigation is in neither list: $name', ({ html }) => {
  expect(infer(html)).toMatchObject({ candidates: [], uncovered: [] });
});
