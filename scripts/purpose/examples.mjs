import { readForms } from '../../dist/hardwire/infer/operations/form.js';
import { submissionsOf } from '../../dist/hardwire/infer/operations/submissions.js';
import { pageAddress, withBase } from '../../dist/hardwire/infer/page/address.js';
import { scanPage } from '../../dist/hardwire/infer/page/scan.js';
import { featuresOf, topicOf } from '../../dist/hardwire/infer/purpose/features.js';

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

/** The form whose visible controls' names overlap most with a label's. */
function labelledForm(label, forms) {
  const wanted = new Set(Object.keys(label.fields));
  let best = { overlap: 0.25 };
  for (const form of forms) {
    const names = new Set(form.controls.filter(({ type, name }) => name && type !== 'hidden').map(({ name }) => name));
    const shared = [...wanted].filter((name) => names.has(name)).length;
    const overlap = shared / (wanted.size + names.size - shared);
    if (overlap > best.overlap) best = { form, overlap };
  }
  return best.form;
}

/** A labelled page's forms as `{features, purpose}`, read by the very code that inference uses. */
export function examplesOf({ page: { html, origin, url }, forms: labels }) {
  const page = scanPage(html);
  const address = withBase(pageAddress(origin, url), page.base);
  const forms = readForms(page);
  return labels.flatMap((label) => {
    const form = labelledForm(label, forms);
    const [submission] = form ? submissionsOf(form, address, () => {}) : [];
    return submission
      ? [{ features: featuresOf(submission, topicOf(page, address)), purpose: PURPOSE_OF.get(label.type) ?? 'other' }]
      : [];
  });
}
