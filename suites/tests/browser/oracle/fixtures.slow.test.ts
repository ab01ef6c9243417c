import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectSameSubmission, expectSameVisit, loadPage, targetsOf } from './oracle.js';
import { useRecorder } from './recorder.js';

const ROOT = 'corpus/fixtures';
/** A JSON-LD search action has nothing to press. */
const UNPRESSABLE = { 'news-json-ld-only': ['https://dailyharbour.example/find'] };

const recorder = useRecorder();

function loadFixture(name: string) {
  const { url } = JSON.parse(readFileSync(`${ROOT}/${name}/case.json`, 'utf8'));
  return loadPage(recorder, url, readFileSync(`${ROOT}/${name}/page.html`));
}

test.each(readdirSync(ROOT))('Chromium sends what each candidate of %s builds', async (name) => {
  const { candidates, page } = await loadFixture(name);
  expect(candidates).not.toEqual([]);
  const unpressed = [];
  for (const candidate of candidates) {
    const targets = targetsOf(candidate, page);
    const link = page.links.find(({ texts }) => texts.includes(candidate.request.submitter?.label));
    if (targets.length > 0) await expectSameSubmission(recorder, candidate, targets);
    else if (link) await expectSameVisit(recorder, candidate, link);
    else unpressed.push(candidate.request.url);
  }
  expect(unpressed).toEqual(UNPRESSABLE[name] ?? []);
});

const DAMAGE = {
  'another method': () => ({ method: 'GET' }),
  'another host': ({ url }) => ({ url: url.replace('trailnotes', 'elsewhere') }),
  'another scheme': ({ url }) => ({ url: url.replace('https', 'http') }),
  'another encoding': () => ({ encoding: 'multipart/form-data' }),
  'a field too few': ({ parts }) => ({ parts: parts.slice(1) }),
  'its fields in another order': ({ parts }) => ({ parts: parts.toReversed() }),
};

test.each(Object.keys(DAMAGE))('the oracle refuses a candidate with %s', async (damage) => {
  const { candidates, page } = await loadFixture('rails-sign-in');
  const sound = candidates.find(({ request }) => request.method === 'POST');
  const damaged = { ...sound, request: { ...sound.request, ...DAMAGE[damage](sound.request) } };
  await expect(expectSameSubmission(recorder, damaged, targetsOf(damaged, page))).rejects.toThrow('to deeply equal');
});
