import { HIDDEN } from '../../../effects/index.js';
import { relativeTo } from '../../../hardwire/bindings/address.js';
import { isSecretName, isToken } from '../../../hardwire/bindings/looks.js';
import { withoutTokens } from '../../../platform/url-tokens.js';
import { type Control, ORIGIN } from '../browser/view.js';
import { type Entry, PASSWORD } from '../trial/task.js';
import type { Trial } from '../walk/operation.js';
import type { TrialEvidence } from './report.js';

/** A report's input is enough to make the call again, unless a text is longer than this. */
const MAX_INPUT = 20_000;

/** An address of the app as a report shows it. */
export const shownAddress = (url: string): string => withoutTokens(relativeTo(ORIGIN, url));

const isSecret = ({ fields }: Control, name: string): boolean =>
  isSecretName(name) || fields.some((field) => field.name === name && field.type === 'password');

function inputOf(control: Control, entries: Entry[]): [string, string | string[]][] {
  return entries.map(({ at, name, values }) => {
    const { type, multiple } = control.fields[at] ?? {};
    if (values.includes(PASSWORD) || (isSecret(control, name) && type !== 'checkbox')) return [name, HIDDEN];
    return [name, type === 'checkbox' || multiple ? values : (values[0] ?? '').slice(0, MAX_INPUT)];
  });
}

export function evidenceOf({ instance: { control, place }, route, entries, outcome }: Trial): TrialEvidence {
  const { effects, request, status, session, asked = [] } = outcome;
  // A confirmation acts on what was filled in before it.
  const earlier = place.openers.flatMap((opener) => {
    const step = place.route.findLast(
      (one) => 'press' in one && one.press.place === opener.place && one.press.label === opener.label,
    );
    return step && 'press' in step ? inputOf(opener, step.entries) : [];
  });
  const input = [...earlier, ...inputOf(control, entries)];
  const url = request && new URL(request.url);
  for (const name of [...(url?.searchParams.keys() ?? [])]) if (isSecret(control, name)) url?.searchParams.delete(name);
  const values = (request?.values ?? [])
    .slice(0, 200)
    .map(({ name, value }) => ({ name, value: isSecret(control, name) || isToken(name, value) ? HIDDEN : value }));
  return {
    steps: route.slice(0, -1).flatMap((step) => ('press' in step ? step.press.label : [])),
    input: Object.fromEntries(input),
    ...(request && url && { request: { method: request.method, url: shownAddress(url.href), values }, status }),
    ...(session && { session }),
    ...(asked.length > 0 && { asked }),
    changes: effects.changes,
    omitted: effects.omitted,
    sent: effects.sent,
  };
}
