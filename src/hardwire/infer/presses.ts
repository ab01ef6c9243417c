import { once } from '../../platform/once.js';
import { type Evidence, evidenceOf } from './effect/evidence.js';
import { traitsOf } from './effect/traits.js';
import { controlPresses } from './operations/controls.js';
import { type Form, readForms } from './operations/form.js';
import { mayChange } from './operations/scripted.js';
import { handlerOf } from './operations/stated.js';
import { type Setting, type Submission, submissionsOf, targetFinder } from './operations/submissions.js';
import type { PageAddress } from './page/address.js';
import { attribute, rawText } from './page/element.js';
import type { Page } from './page/scan.js';
import { featuresOf, topicOf } from './purpose/features.js';
import { type Odds, oddsOf, type Weights } from './purpose/model.js';

/** The presses that send one form. A link, or a control with no form, is a group of its own. */
export interface PressGroup {
  form: Form;
  odds: Odds;
  presses: Evidence[];
}

const NO_PURPOSE: Odds = { search: 0, login: 0, register: 0, recover: 0, contact: 0, subscribe: 0, order: 0, other: 1 };

/** The names that the queries of most of a page's links have, as a session's token is. */
function commonNames({ pressables }: Page): Set<string> {
  const queries = pressables.flatMap(
    ({ element }) => /\?.*/.exec(attribute(element, 'href')?.slice(0, 500) ?? '') ?? [],
  );
  const counts = new Map<string, number>();
  for (const [name] of queries.join('').matchAll(/(?<=[?&])[^=&?]+(?==)/g))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Set([...counts].filter(([, count]) => count > 3 && 2 * count > queries.length).map(([name]) => name));
}

function settingOf(page: Page, address: PageAddress): Setting {
  const { metas, scripts } = page;
  const common = once(() => commonNames(page));
  const tokenMeta = metas.find((meta) => attribute(meta, 'name') === 'csrf-param');
  return {
    targetOf: targetFinder(address),
    tokenName: tokenMeta && attribute(tokenMeta, 'content'),
    isEverywhere: (name) => common().has(name),
    hasTurbo: once(() => scripts.some((script) => /turbo\b/.test(attribute(script, 'src') ?? rawText(script)))),
  };
}

/** Finds every press that is not plain navigation, and gathers the evidence on each. */
export function findPresses(page: Page, address: PageAddress, weights: Weights): PressGroup[] {
  const setting = settingOf(page, address);
  const forms = readForms(page);
  // A dialog's or a template's buttons send nothing themselves, so they count as any script's controls do.
  const counts = ({ unstated, form, button }: Submission): boolean =>
    !unstated || handlerOf(form.element) !== undefined || (button !== undefined && mayChange(button, page));
  const groups = new Map(forms.map((form) => [form, submissionsOf(form, setting).filter(counts)]));
  for (const press of controlPresses(page, forms, setting)) {
    if (!groups.get(press.form)?.push(press)) groups.set(press.form, [press]);
  }
  const topic = once(() => topicOf(page, address));
  return [...groups].flatMap(([form, submissions]) => {
    const [first] = submissions;
    if (!first) return [];
    const traits = traitsOf(form, page.text);
    const odds =
      first.via === 'form' || form.fields.length > 0 ? oddsOf(weights, featuresOf(first, topic())) : NO_PURPOSE;
    const likeness = { search: odds.search, sends: Math.max(0, 1 - odds.search - odds.other) };
    const ofForm = submissions.filter(({ via }) => via === 'form').length;
    const several = ({ via }: Submission): boolean => (via === 'form' ? ofForm : submissions.length) > 1;
    return { form, odds, presses: submissions.map((one) => evidenceOf(one, traits, likeness, several(one))) };
  });
}
