import type { Pair } from '../../../hardwire/bindings/index.js';
import { positionOf, readingsOf, readSignIn, type SignIn } from '../../../hardwire/bindings/sign-in.js';
import { PortproofError } from '../../../platform/error.js';
import type { Tab } from '../browser/tab.js';
import { type Control, ORIGIN, type View } from '../browser/view.js';

export type { SignIn };

/** Where the form was found, and the pairs that go into it. The others are part of that address. */
export interface SignInForm {
  url: string;
  pairs: SignIn['pairs'];
}

export const signInFailure = (problem: string, hint?: string): PortproofError =>
  new PortproofError('portproof_sign_in_failed', `cannot sign in: ${problem}`, hint === undefined ? {} : { hint });

export const parseSignIn = (text: string, environment: NodeJS.ProcessEnv): SignIn =>
  readSignIn(text, environment, (problem) => {
    throw new PortproofError('portproof_usage', `--sign-in ${problem}`);
  });

/** The control that takes the most of these pairs, with the first of a form's buttons standing for it. */
export function formFor({ controls }: View, pairs: Pair[]): { position: number; taken: Pair[] } {
  const rank = ({ visible, type, tag }: Control): number =>
    Number(visible) + 2 * Number(type === 'form') + Number(tag === 'button');
  const [best] = controls
    .map((control, position) => ({
      control,
      position,
      taken: pairs.filter(({ name }) => positionOf(control, name) >= 0),
    }))
    .sort(
      (a, b) =>
        b.taken.length - a.taken.length ||
        (a.control.type === 'form' && b.control.type === 'form'
          ? Number(b.control.visible) - Number(a.control.visible)
          : rank(b.control) - rank(a.control)),
    );
  return best ?? { position: -1, taken: [] };
}

export async function findSignInForm(tab: Tab, { path, pairs }: SignIn): Promise<SignInForm> {
  const names = new Set<string>();
  let partial: SignInForm | undefined;
  for (const reading of readingsOf({ path, pairs })) {
    const form = { url: ORIGIN + reading.path, pairs: reading.pairs };
    await tab.open(form.url);
    const view = await tab.survey();
    const { taken } = formFor(view, form.pairs);
    const hidden = new Set(view.controls.flatMap((control) => control.hidden ?? []).map(({ name }) => name));
    const needed = form.pairs.filter((pair) => taken.includes(pair) || pair.secret || !hidden.has(pair.name));
    if (taken.length === needed.length) return { ...form, pairs: needed };
    // It may ask for the name first and the password next.
    const asksPassword = view.controls.some(({ fields }) => fields.some(({ type }) => type === 'password'));
    if (taken.length > 0 && !asksPassword) partial ??= form;
    for (const { name } of view.controls.flatMap(({ fields }) => fields)) names.add(name);
  }
  if (partial) return partial;
  const wanted = pairs.map(({ name }) => name).join(', ');
  throw signInFailure(
    `no form at ${path} has the controls ${wanted}`,
    `Its controls: ${[...names].join(', ') || 'none'}.`,
  );
}

/** Fills the form in and submits it, on as many pages as it takes. */
export async function submitSignIn(tab: Tab, { url, pairs }: SignInForm): Promise<void> {
  await tab.open(url);
  for (let left: Pair[] = pairs; left.length > 0; ) {
    const view = await tab.survey();
    const { position, taken } = formFor(view, left);
    const control = view.controls[position];
    if (!control || taken.length === 0)
      throw signInFailure(`no form asked for ${left.map(({ name }) => name).join(', ')}`);
    await tab.fill(position, Object.fromEntries(taken.map(({ name, value }) => [positionOf(control, name), [value]])));
    await tab.press(position);
    left = left.filter((pair) => !taken.includes(pair));
  }
}
