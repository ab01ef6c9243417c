// Puts what the walk saw in the terms of hardwire's bindings.
import { gunzipSync } from 'node:zlib';
import type { FoundOperation, Sighting } from '../../../hardwire/bindings/index.js';
import { type Control, ORIGIN } from '../browser/view.js';
import { MARK } from '../trial/task.js';
import type { Finding, Instance, Operation, Place, Trial } from '../walk/operation.js';
import { fold } from '../walk/sorts.js';
import type { Target } from './report.js';

/** A case or a page, with what its port would be made of. */
export interface Bindable<T extends Target = Target> {
  target: T;
  /** Absent if it sends nothing, or if no panel can say it. */
  operation?: FoundOperation;
  /** The walk's keys of what it was folded from. */
  courses: string[];
  instances: Instance[];
  /** The trial that shows its kind. */
  trial?: Trial;
}

export const unpacked = (html: string): string => gunzipSync(Buffer.from(html, 'base64')).toString();

/** Whether the app serves this text, or a script adds it. Undefined if the page was not kept. */
export function isServed({ capture }: Place, text: string): boolean | undefined {
  const [word = ''] = text.match(/[A-Za-z\d]+/g)?.sort((a, b) => b.length - a.length) ?? [];
  return (
    capture &&
    unpacked(capture.served)
      .replace(/<(script|template)[\s\S]*?<\/\1>/gi, '')
      .includes(word)
  );
}

/** Whether a script filled a hidden field, or moved a menu that the trial left alone. */
function rewrites({ hidden = [], fields }: Control, trial: Finding['trial']): boolean {
  const untouched = fields.filter(
    ({ type, name }) => type === 'select' && !trial?.entries.some((entry) => entry.name === name),
  );
  return (trial?.outcome.request?.values ?? []).some(({ name, value }) => {
    const own = [...hidden.map((pair) => ({ ...pair, values: [pair.value] })), ...fields].filter(
      (one) => one.name === name,
    );
    const [only] = own;
    if (!only || own.length > 1 || only.values.length !== 1 || only.values[0] === value) return false;
    return 'value' in only ? only.value === '' || value.includes(MARK) : untouched.includes(only);
  });
}

function needsScript({ place, control }: Instance, { trial }: Finding): boolean {
  const { request, scripted } = trial?.outcome ?? {};
  const pathOf = (url = ORIGIN): string => fold(new URL(url).pathname);
  const known = new Set(
    [...(control.hidden ?? []), ...control.fields, control.submitter, control.choice].map((one) => one?.name),
  );
  // The menus that an action menu is twinned with are no fields of it.
  const adds =
    !control.choice && !control.fields.some(({ rows }) => rows) && request?.values.some(({ name }) => !known.has(name));
  const differs = request && (request.method !== control.method || pathOf(request.url) !== pathOf(control.url) || adds);
  const [first = control] = place.openers;
  const served = place.openers.length > 0 ? !place.scripted : (isServed(place, first.label) ?? !place.scripted);
  return Boolean(
    scripted ||
      differs ||
      rewrites(control, trial) ||
      !served ||
      [...place.openers, control].some(({ type }) => type === 'script'),
  );
}

const sightingOf = ({ place, control }: Instance): Sighting => ({
  page: place.page,
  steps: [...place.openers, control],
});

/** The instance that stands for an operation: the one that proved it, or one like it that needs less to reach. */
export function modelOf({ instances }: Operation, { trial }: Finding): Instance {
  return trial?.instance ?? instances.find(({ control }) => control.visible) ?? (instances[0] as Instance);
}

export function foundOperation(operation: Operation, finding: Finding): FoundOperation {
  const model = modelOf(operation, finding);
  const pathOf = (controls: Control[]): string => controls.map(({ type }) => type).join();
  const depthOf = ({ place }: Instance): number => place.page.split(/[/?&]/).length;
  const alike = operation.instances.filter(
    (one) =>
      one !== model && pathOf(one.place.openers) === pathOf(model.place.openers) && depthOf(one) === depthOf(model),
  );
  const script = needsScript(model, finding);
  const sightings = [model, ...alike].map((instance) => {
    const tried = instance === model ? finding.trial : operation.trials.find((trial) => trial.instance === instance);
    return { ...sightingOf(instance), ...(script && tried?.outcome.request && { sent: tried.outcome.request }) };
  });
  const proven = finding.observed !== 'unproven';
  return {
    kind: finding.observed === 'unproven' ? 'write' : finding.observed,
    basis: proven ? 'observed' : 'guessed',
    script,
    ...(finding.trial?.outcome.session === 'signed out' && { signsOut: true }),
    sightings,
    ...(model.place.guest && { guest: true }),
  };
}
