import { looksRandom } from '../../platform/url-tokens.js';
import type { CandidateRequest, RequestPart, Submitter } from '../bindings/candidate.js';
import { UTF_8 } from '../bindings/request-body.js';
import type { Arguments } from './fields/arguments.js';
import { isTokenName } from './fields/field.js';
import type { Button } from './operations/button.js';
import { isSelectorName } from './operations/selector.js';
import type { Submission } from './operations/submissions.js';
import { attribute, hasAttribute } from './page/element.js';
import { BUTTON_TYPES, type Control } from './page/scan.js';

const submitterOf = ({ label, control: { name, type }, value }: Button): Submitter => ({
  label: label.text,
  ...(name && BUTTON_TYPES.has(type) && { name, ...(!isTokenName(name) && { value }) }),
});

function submitterParts({ control: { name, type }, value }: Button): RequestPart[] {
  if (isTokenName(name)) return [{ hidden: name }];
  if (type !== 'image') return name ? [{ name, value }] : [];
  return ['x', 'y'].map((axis) => ({ name: name ? `${name}.${axis}` : axis, value: '0' }));
}

/** What the form's menus send: the operation's choice, and for every other menu whatever it rests on. */
function menuParts({ form, choice }: Submission): Map<Control, RequestPart[]> {
  const parts = new Map<Control, RequestPart[]>();
  for (const { fields, choices, resting } of form.menus) {
    const value = choice && choices.includes(choice) ? choice.value : resting?.value;
    const sender = fields.find(({ control }) => attribute(control.element, 'value') === value) ?? fields[0];
    for (const { control } of fields) {
      parts.set(control, control === sender?.control && value !== undefined ? [{ name: control.name, value }] : []);
    }
  }
  return parts;
}

/** A control that is no argument, and whose value therefore comes from the live page. */
function livePart({ name, type, element }: Control, charset: string): RequestPart {
  if (type === 'file') return { file: name };
  if (type === 'hidden') return name.toLowerCase() === '_charset_' ? { name, value: charset } : { hidden: name };
  if (type !== 'checkbox' && type !== 'radio') return { hidden: name, otherwise: [''] };
  return { hidden: name, otherwise: hasAttribute(element, 'checked') ? [attribute(element, 'value') ?? 'on'] : [] };
}

function partsOf(submission: Submission, args: Arguments, charset: string): RequestPart[] {
  const { form, button } = submission;
  const fixed = menuParts(submission);
  if (button && BUTTON_TYPES.has(button.control.type)) fixed.set(button.control, submitterParts(button));
  const [selection] = form.selections;
  // A value may be fixed only if no other hidden field shares its name, or the live values would shift.
  if (selection && form.hidden.filter(({ name }) => name === selection.control.name).length === 1) {
    fixed.set(selection.control, [{ name: selection.control.name, value: selection.value }]);
  }
  const parts: RequestPart[] = [];
  for (const control of form.controls) {
    const own = fixed.get(control);
    if (own) parts.push(...own);
    else if (control.type !== 'submit' && control.type !== 'image') {
      parts.push(...(args.parts.get(control) ?? [livePart(control, charset)]));
      const direction = control.type === 'select' ? undefined : attribute(control.element, 'dirname');
      if (direction)
        parts.push({ name: direction, value: attribute(control.element, 'dir') === 'rtl' ? 'rtl' : 'ltr' });
    }
  }
  if (button && submission.via === 'script' && button.control.type === 'button') parts.push(...submitterParts(button));
  return parts;
}

/** What a framework adds. Only a value that says what to do is shown: any other is as private as a hidden field's. */
function extraParts({ extras = [] }: Submission): RequestPart[] {
  const selects = (name: string, value: string): boolean =>
    /^(_method$|__EVENT)/.test(name) || (isSelectorName(name) && !looksRandom(value));
  return extras.map(([name, value]) =>
    value !== undefined && selects(name, value) ? { name, value } : { hidden: name },
  );
}

function selectorOf({ form, choice, via, target }: Submission, extras: RequestPart[]): CandidateRequest['selector'] {
  const selection = choice ?? form.selections[0];
  const [name, value] = (via === 'link' && [...target.url.searchParams].find(([key]) => isSelectorName(key))) || [];
  if (name && value) return { name, value };
  return (
    extras.find((part) => 'value' in part) ?? (selection && { name: selection.control.name, value: selection.value })
  );
}

/** How to put a press on the wire. `rows` are the same press on the form's other rows. */
export function requestOf(
  submission: Submission,
  args: Arguments,
  charset: string,
  rows: Submission[],
): CandidateRequest {
  const { form, button, method, encoding, target, first } = submission;
  const extras = extraParts(submission);
  const nameOf = (part: RequestPart): string | undefined =>
    'hidden' in part ? part.hidden : 'name' in part ? part.name : undefined;
  const replaced = new Set(extras.map(nameOf));
  const parts = [...partsOf(submission, args, charset).filter((part) => !replaced.has(nameOf(part))), ...extras];
  const live = parts.filter((part) => 'hidden' in part).map((part) => part.hidden);
  const selector = selectorOf(submission, extras);
  const sendsOther =
    first?.target !== target || first.method !== method || first.button?.control.name || button?.control.name;
  const entered = first?.button &&
    first.button !== button &&
    sendsOther && { ...submitterOf(first.button), method: first.method, url: first.target.href };
  const rowOf = (row: Submission): Submitter => ({
    ...submitterOf(row.button as Button),
    ...(row.target !== target && { url: row.target.href }),
  });
  return {
    method,
    url: target.href,
    ...(target.address && { address: target.address }),
    encoding,
    ...(charset !== UTF_8 && { charset }),
    ...(submission.via === 'link' && { link: true }),
    ...(button && { submitter: submitterOf(button) }),
    ...(rows.length > 0 && { rows: rows.map(rowOf) }),
    ...(entered && { defaultButton: entered }),
    ...(selector && { selector }),
    fields: args.fields,
    hidden: [
      ...new Set([
        ...form.hidden.map(({ name }) => name).filter((name) => !replaced.has(name)),
        ...live,
        ...target.tokens,
      ]),
    ],
    parts,
  };
}
