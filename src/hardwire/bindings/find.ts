import { fitsAddress, relativeTo } from './address.js';
import { withoutDigits } from './group.js';
import { isReturnAddress, isToken } from './looks.js';
import type { SeenControl } from './seen.js';
import { fits, fixedParts, spans, type Values } from './template.js';
import type { Step } from './types.js';

/** Counts in a label come and go, as in "Empty trash (3)". */
const plain = (label: string): string =>
  withoutDigits(label)
    .replace(/[\s()]/g, '')
    .toLowerCase();

export function labelTest({ label }: Step): (text: string) => boolean {
  const parts = fixedParts(label, {}).map(plain);
  return (text) => spans(parts, plain(text));
}

/** Whether a live control is the step's, for the record that the arguments name. One that they leave out may be any. */
export function fitsStep(step: Step, args: Values, control: SeenControl, origin: string): boolean {
  const { url, submitter, hidden = [], attributes = {}, row } = step;
  if (control.type !== step.type || control.method !== step.method || !labelTest(step)(control.label)) return false;
  if (url !== undefined && !fitsAddress(url, args, relativeTo(origin, control.url ?? ''))) return false;
  const pressed = control.submitter;
  const sameButton =
    submitter && pressed
      ? fits(submitter.name, args, pressed.name) && fits(submitter.value, args, pressed.value)
      : submitter === pressed;
  return (
    sameButton &&
    hidden.every(({ name, value }) =>
      control.hidden?.some((pair) => pair.name === name && fits(value, args, pair.value)),
    ) &&
    Object.entries(attributes).every(([name, value]) => fits(value, args, control.attributes?.[name] ?? '')) &&
    (row === undefined || !Object.hasOwn(args, row) || (control.row ?? '').includes(String(args[row])))
  );
}

/** What a control sends, but for tokens and the way back. */
function requestOf({ type, method, url = '', hidden = [], submitter }: SeenControl): string {
  const [path, query] = url.split('?');
  const pairs = [...new URLSearchParams(query), ...hidden.map(({ name, value }) => [name, value] as const)];
  const lasting = pairs.filter(([name, value]) => !isToken(name, value) && !isReturnAddress(value));
  return JSON.stringify([type, method, path, lasting, submitter]);
}

/**
 * The controls that a step may mean: none if it is not there, and several if they cannot be told apart. A control
 * that a page repeats counts once.
 */
export function findControls<C extends SeenControl>(step: Step, args: Values, controls: C[], origin: string): C[] {
  const fitting = controls.filter((control) => fitsStep(step, args, control, origin));
  const placed = fitting.filter(({ place }) => place === step.place);
  if (placed.length > 0 || step.type === 'script') return placed.length > 0 ? placed : fitting;
  const names = Object.values(step.fields ?? {}).map(({ name }) => name);
  const filled = ({ fields = [] }: C): number =>
    names.filter((name) => fields.some((field) => fits(name, args, field.name))).length;
  const best = fitting.toSorted(
    (a, b) => filled(b) - filled(a) || Number(a.disabled ?? false) - Number(b.disabled ?? false),
  );
  const requests = new Set<string>();
  return best.filter(
    (control) => filled(control) === filled(best[0] as C) && requests.size < requests.add(requestOf(control)).size,
  );
}

/** A control that was seen before, on a fresh load of its page, where tokens differ and rows may have moved. */
export function findAgain<C extends SeenControl>(seen: SeenControl, controls: C[]): C | undefined {
  const alike = controls.filter(({ type, label }) => type === seen.type && plain(label) === plain(seen.label));
  const score = (control: C): number =>
    4 * Number(requestOf(control) === requestOf(seen)) +
    2 * Number(control.row === seen.row) +
    Number(control.place === seen.place);
  const [best] = alike.toSorted((a, b) => score(b) - score(a));
  // A hidden field may hold a time, so the same row in the same place will do too.
  return best && score(best) >= 3 ? best : undefined;
}
