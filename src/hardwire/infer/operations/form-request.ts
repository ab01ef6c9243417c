import type { CandidateRequest, RequestPart, Submitter } from '../../bindings/candidate.js';
import { UTF_8 } from '../../bindings/request-body.js';
import type { Arguments } from '../fields/arguments.js';
import { attribute, hasAttribute } from '../page/element.js';
import type { Control } from '../page/scan.js';
import type { Button } from './button.js';
import type { Submission } from './submissions.js';

const submitterOf = ({ label, control: { name }, value }: Button): Submitter => ({
  label: label.text,
  ...(name && { name, value }),
});

function submitterParts({ control: { name, type }, value }: Button): RequestPart[] {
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
  if (button) fixed.set(button.control, submitterParts(button));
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
  return parts;
}

export function formRequest(
  submission: Submission,
  args: Arguments,
  charset: string,
  rows: Submission[],
): CandidateRequest {
  const { form, button, choice, method, encoding, target, first } = submission;
  const parts = partsOf(submission, args, charset);
  const selection = choice ?? form.selections[0];
  const differs =
    first?.button !== button &&
    (first?.target !== target || Boolean(first.button?.control.name) || Boolean(button?.control.name));
  const live = parts.filter((part) => 'hidden' in part).map((part) => part.hidden);
  const hidden = new Set([...form.hidden.map((control) => control.name), ...live, ...target.tokens]);
  return {
    method,
    url: target.href,
    ...(target.address && { address: target.address }),
    encoding,
    ...(charset !== UTF_8 && { charset }),
    ...(button && { submitter: submitterOf(button) }),
    ...(rows.length > 0 && {
      rows: rows.map((row) => ({
        ...submitterOf(row.button as Button),
        ...(row.target.href !== target.href && { url: row.target.href }),
      })),
    }),
    ...(first?.button &&
      differs && { defaultButton: { ...submitterOf(first.button), method: first.method, url: first.target.href } }),
    ...(selection && { selector: { name: selection.control.name, value: selection.value } }),
    fields: args.fields,
    hidden: [...hidden],
    parts,
  };
}
