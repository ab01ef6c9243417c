import { PortproofError } from '../../../platform/error.js';
import { type Button, type Document, type Form, findForms, isButton, readDocument } from './form.js';
import type { Page } from './session.js';
import { type FormLabel, type OperationLabel, splitPair, type Truth } from './truth.js';

/** A label, joined to the form and button that it is about. */
export interface Operation {
  id: string;
  label: OperationLabel;
  /** The selector that found the form. */
  where: string;
  formLabel: FormLabel;
  form: Form;
  button: Button;
  selector?: { name: string; value: string };
}

function stale(message: string): PortproofError {
  return new PortproofError('portproof_truth_stale', message);
}

function presses({ button }: OperationLabel, candidate: Button): boolean {
  return button === undefined || [button].flat().some((wanted) => isButton(candidate, wanted));
}

/** The buttons and menu entries of a form that no label accounts for. */
function unlabelledParts(form: Form, { none, operations = {}, inert = {} }: FormLabel): string[] {
  if (none !== undefined) return [];
  const labels = Object.values(operations);
  const excused = Object.keys(inert);
  const selectors = labels.flatMap(({ selector }) => selector ?? []);
  const buttons = form.buttons
    .filter((button) => !labels.some((label) => presses(label, button)))
    .filter((button) => !excused.some((wanted) => isButton(button, wanted)));
  const entries = form.controls
    .filter(({ name }) => selectors.some((selector) => splitPair(selector).name === name))
    .flatMap(({ name, offered }) => offered.filter(Boolean).map((value) => `${name}=${value}`))
    .filter((entry) => ![...selectors, ...excused].includes(entry));
  return [...buttons.map(({ label }) => `button "${label}"`), ...entries.map((entry) => `menu entry ${entry}`)];
}

function needsLabel({ element, controls }: Form, tokens: readonly string[]): boolean {
  if (element.tagName === 'form' || element.attribs['data-method'] !== undefined) return true;
  return controls.some(({ name, held }) => tokens.includes(name) && held.some(Boolean));
}

/** A gap in the labels would count against whoever finds the operation, so it is an error. */
function checkCoverage(document: Document, labels: [string, FormLabel][], tokens: readonly string[]): void {
  const labelled = new Map(labels.flatMap(([where, label]) => findForms(document, where).map((form) => [form, label])));
  const gaps = document.forms.flatMap((form) => {
    const label = labelled.get(form) ?? (needsLabel(form, tokens) ? {} : undefined);
    const parts = label ? unlabelledParts(form, label) : [];
    return parts.length > 0 ? `${parts.join(', ')} (to ${form.buttons[0]?.url})` : [];
  });
  if (gaps.length > 0) throw stale(`no label for ${gaps.join('; ')}`);
}

function locate(id: string, label: OperationLabel, form: Form): Pick<Operation, 'button' | 'selector'> {
  const [wanted] = [label.button].flat();
  const button = form.buttons.find((candidate) => wanted === undefined || isButton(candidate, wanted));
  if (!button) throw stale(`${id}: the form has no button ${label.button}`);
  if (label.selector === undefined) return { button };
  const { name, value } = splitPair(label.selector);
  if (
    !form.controls.some((control) => control.name === name && [...control.offered, ...control.held].includes(value))
  ) {
    throw stale(`${id}: the form does not offer ${label.selector}`);
  }
  return { button, selector: { name, value } };
}

/** Every operation of a page. Throws unless the labels and the page match both ways. */
export function findOperations(truth: Truth, name: string, page: Page): Operation[] {
  const document = readDocument(page);
  const shared = Object.entries(truth.everywhere ?? {}).filter(([where]) => findForms(document, where).length > 0);
  const labels = [...shared, ...Object.entries(truth.pages[name]?.forms ?? {})];
  const operations = labels.flatMap(([where, formLabel]) => {
    const [form] = findForms(document, where);
    if (!form) throw stale(`nothing matches ${where}`);
    const labelled = Object.entries(formLabel.operations ?? {});
    return labelled.map(([id, label]) => ({ id, label, where, formLabel, form, ...locate(id, label, form) }));
  });
  checkCoverage(document, labels, truth.tokens ?? []);
  return operations;
}
