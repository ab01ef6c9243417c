import { once } from '../../../platform/once.js';
import { judge } from '../effect/kind.js';
import { signalsOf } from '../effect/signals.js';
import { traitsOf } from '../effect/traits.js';
import { percent } from '../effect/verdict.js';
import { type Arguments, toArguments } from '../fields/arguments.js';
import { formNaming } from '../naming.js';
import { endpointOf, type PageAddress } from '../page/address.js';
import { charsetOf } from '../page/charset.js';
import { attribute } from '../page/element.js';
import type { Page } from '../page/scan.js';
import { tidy } from '../page/text.js';
import { featuresOf, topicOf } from '../purpose/features.js';
import { likeliest, oddsOf, type Weights } from '../purpose/model.js';
import { purposeOf } from '../purpose/purpose.js';
import { type Form, readForms } from './form.js';
import { formRequest } from './form-request.js';
import { type Details, type Operation, sizeOf } from './operation.js';
import { type Submission, submissionsOf } from './submissions.js';

const MAX_REMARKS = 8;

function remarksOn({ form, button }: Submission): string[] {
  const remarks: string[] = [];
  for (const [{ name }, reason] of form.withheld) {
    if (remarks.push(`${tidy(name, 80)} is ${reason}, so it is no argument`) === MAX_REMARKS) break;
  }
  if (form.unnamed.length > 0)
    remarks.push(`${form.unnamed.length} of its controls have no name, so only a script can send them`);
  if (!button) remarks.push('it has no submit button that can be pressed');
  return remarks;
}

function detailsOf(submission: Submission, args: Arguments, address: PageAddress, guess: string): Details {
  const { form, method, target } = submission;
  const unsupported = [...new Set([...form.files.map(({ name }) => name), ...args.overflow])];
  return {
    evidence: [
      `a ${method} form${form.override ? ` that acts as ${form.override}` : ''}`,
      guess,
      ...remarksOn(submission),
    ],
    ...(unsupported.length > 0 && { unsupported }),
    parameters: args.parameters,
    endpoint: endpointOf(target.href, address),
    request: formRequest(submission, args, charsetOf(form.element, address.charset), []),
  };
}

/** Gives equal texts equal numbers, so that a long text is compared once, not once a button. */
function numbering(): (text: string) => number {
  const numbers = new Map<string, number>();
  return (text) => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
}

/** What a form asks for. Rows that ask the same and differ only in a hidden value are one operation. */
function signatureOf({ controls, selections, fields, hidden, buttons }: Form): string {
  const names = controls.map(({ name, type }) => (type === 'submit' || type === 'image' ? '' : `${type} ${name}\n`));
  const choices = fields.map(({ control, options }) =>
    control.type === 'radio' ? attribute(control.element, 'value') : options.map(({ value }) => value),
  );
  // Hidden values can make one request "Publish" in this form and "Archive" in the next. Only the labels show it.
  const labels = hidden.length > 0 ? buttons.map(({ label }) => label.words.split(' ')[0]) : [];
  return `${names.join('')}${selections.map(({ value }) => value)}\n${choices}\n${labels}`;
}

export function formOperations(page: Page, address: PageAddress, weights: Weights, notes: Set<string>): Operation[] {
  const numberOf = numbering();
  const topic = once(() => topicOf(page, address));
  const onBadAddress = (): void => void notes.add('A form whose address a browser could not use was left out.');
  return readForms(page).flatMap((form) => {
    const submissions = submissionsOf(form, address, onBadAddress);
    if (!submissions[0]) return [];
    const traits = traitsOf(form, page.text);
    const odds = oddsOf(weights, featuresOf(submissions[0], topic()));
    const likely = likeliest(odds);
    const guess = `the model's likeliest purpose for the form is ${likely} (${percent(odds[likely])})`;
    const signature = signatureOf(form);
    const [exact, folded] = [numberOf(signature), numberOf(signature.replace(/\d+/g, ''))];
    const args = once(() => toArguments(form.fields, page.text));
    const size = once(() => sizeOf(args().parameters, form.controls.length));

    return submissions.map((submission): Operation => {
      const { button, choice, method, target } = submission;
      const signals = signalsOf(submission, traits, odds, submissions.length > 1);
      const verdict = judge(signals);
      const purpose = purposeOf(signals, verdict.kind);
      // Long forms repeat their buttons, as save_top and save_bottom, or apply and apply2.
      const name = button?.control.name.replace(form.menus.length > 1 ? /2$/ : /[-_]?(top|bottom)$/i, '');
      const pressed = name ? `${name}=${button?.value}` : '';
      return {
        verdict,
        purpose,
        identity: `${exact} ${method} ${numberOf(target.url.href)} ${submission.encoding} ${choice?.value}\n${pressed}`,
        shape: `${folded} ${verdict.kind} ${signals.verb ? `${signals.verb} ${signals.label.words.split(' ')[0]}` : signals.label.words}`,
        naming: () => formNaming(signals, purpose, verdict.kind),
        size,
        details: () => detailsOf(submission, args(), address, guess),
      };
    });
  });
}
