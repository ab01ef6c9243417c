import { readFileSync } from 'node:fs';
import { degreesOf, veto } from '../../dist/hardwire/infer/effect/judge.js';
import { pageAddress, withBase } from '../../dist/hardwire/infer/page/address.js';
import { scanPage } from '../../dist/hardwire/infer/page/scan.js';
import { findPresses } from '../../dist/hardwire/infer/presses.js';
import { featuresOf, topicOf } from '../../dist/hardwire/infer/purpose/features.js';
import { inferWith } from '../../dist/hardwire/infer/report.js';
import { isReading } from '../../dist/hardwire/infer/words/verbs.js';
import { LABELS, LAST, labelled, ONLY } from '../../suites/tests/unit/infer/kind-cases.mjs';

/** Formasaurus' form types. Every other type has the purpose `other`. */
const PURPOSE_OF = new Map([
  ['search', 'search'],
  ['login', 'login'],
  ['registration', 'register'],
  ['password/login recovery', 'recover'],
  ['contact/comment', 'contact'],
  ['join mailing list', 'subscribe'],
  ['order/add to cart', 'order'],
]);

/** The first press of the form whose visible controls' names overlap most with a label's. */
function labelledPress(label, groups) {
  const wanted = new Set(Object.keys(label.fields));
  let best = { overlap: 0.25 };
  for (const { form, presses } of groups) {
    const names = new Set(form.controls.filter(({ type, name }) => name && type !== 'hidden').map(({ name }) => name));
    const shared = [...wanted].filter((name) => names.has(name)).length;
    const overlap = shared / (wanted.size + names.size - shared);
    if (overlap > best.overlap) best = { press: presses[0], overlap };
  }
  return best.press;
}

/** A labelled page's forms as `{press, features, purpose}`, read by the very code that inference uses. */
export function formsOf({ page: { html, origin, url }, forms: labels }, purposeWeights) {
  const page = scanPage(html);
  const address = withBase(pageAddress(origin, url), page.base);
  const groups = findPresses(page, address, purposeWeights);
  return labels.flatMap((label) => {
    const press = labelledPress(label, groups);
    const purpose = PURPOSE_OF.get(label.type) ?? 'other';
    return press ? [{ press, features: featuresOf(press, topicOf(page, address)), purpose }] : [];
  });
}

/** A press that a veto decides is never put to the model, so it teaches little, and nothing if its label misleads. */
export function effectExample(press, reads, weight) {
  const share = !veto(press) ? 1 : press.label.verbs.some(isReading) ? 0 : 0.1;
  return { degrees: degreesOf(press), reads, weight: weight * share };
}

/** The cases of caution that the unit tests hold. There are few of each sort, so they weigh much. */
export function cautionExamples(purpose) {
  const pages = [ONLY, LAST].flatMap((table) =>
    Object.entries(table).flatMap(([kind, cases]) => Object.values(cases).map((html) => [kind, html])),
  );
  const labels = Object.entries(LABELS).flatMap(([kind, all]) => all.map((label) => [kind, labelled(label)]));
  const hard = readFileSync(new URL('../../suites/tests/unit/infer/hard-pages.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .flatMap(({ noRead, html }) => (noRead ? [['write', html]] : []));
  return [...pages, ...labels, ...hard].flatMap(([kind, html]) => {
    const { chosen: operations } = inferWith({ purpose, effect: {} }, html, {
      origin: 'https://site.example',
      url: '/page',
    });
    const { press } = operations.at(-1) ?? {};
    return press ? effectExample(press, kind === 'read', 4) : [];
  });
}
