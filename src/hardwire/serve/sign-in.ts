import type { SeenControl } from '../bindings/seen.js';
import { positionOf, readingsOf, type SignIn } from '../bindings/sign-in.js';
import type { Binding, Pair } from '../bindings/types.js';
import { HardwireError } from '../format/error.js';
import { SIGNED_OUT } from './outcome.js';
import type { Driver } from './play/driver.js';

export type Drive = <T>(binding: Binding, work: (driver: Driver) => Promise<T>) => Promise<T>;
type Attempt = 'accepted' | 'refused' | 'no form';

const ANY_CONTROL = { type: 'form', label: '{*}' } as const;
const asksPassword = ({ fields = [] }: SeenControl): boolean => fields.some(({ type }) => type === 'password');
const takenBy = (control: SeenControl, pairs: Pair[]): Pair[] =>
  pairs.filter(({ name }) => positionOf(control, name) >= 0);

/** The button whose form takes the most of these pairs. */
function formFor(controls: SeenControl[], pairs: Pair[]): SeenControl | undefined {
  const rank = (control: SeenControl): number =>
    4 * takenBy(control, pairs).length +
    2 * Number(control.type === 'form') +
    Number(/(log|sign).?(in|on)/i.test(control.label) && control.type === 'script');
  return controls.filter((control) => takenBy(control, pairs).length > 0).sort((a, b) => rank(b) - rank(a))[0];
}

/** Fills the form in and submits it, on as many pages as it takes. */
async function attempt(driver: Driver, signIn: SignIn, script: boolean): Promise<Attempt> {
  // Without its script, a form with no method would put the password into an address.
  const controls = async (): Promise<SeenControl[]> =>
    (await driver.controls(ANY_CONTROL)).filter(({ method }) => script || method === 'POST');
  for (const { path, pairs } of readingsOf(signIn)) {
    await driver.open(path);
    let left = pairs;
    let form = formFor(await controls(), left);
    if (!form) continue;
    while (form) {
      const control = form;
      const taken = takenBy(control, left);
      const filling = taken.map(({ name, value }) => ({ field: positionOf(control, name), values: [value] }));
      const landing = await driver.press(control, filling, true);
      const after = await controls();
      const again = after.some(
        (other) => asksPassword(other) && asksPassword(control) && other.label === control.label,
      );
      if ((landing?.status ?? 400) >= 400 || again) return 'refused';
      left = left.filter((pair) => !taken.includes(pair));
      form = left.some(({ secret }) => secret) ? formFor(after, left) : undefined;
    }
    return left.some(({ secret }) => secret) ? 'no form' : 'accepted';
  }
  return 'no form';
}

interface Circumstances {
  /** Some of the app's operations need a browser, and so its sign-in may. */
  scripted: boolean;
  /** The last session may still hold, in which case the page need not offer its form. */
  mayBeIn: boolean;
}

/** Signs in by the page's form, in Chromium if that fails without. */
export async function signInWith(signIn: SignIn, { scripted, mayBeIn }: Circumstances, drive: Drive): Promise<void> {
  const binding: Binding = { kind: 'write', basis: 'reviewed', page: signIn.path, steps: [] };
  let ended = await drive(binding, (driver) => attempt(driver, signIn, false));
  if (ended !== 'accepted' && (scripted || (ended === 'no form' && !mayBeIn)))
    ended = await drive({ ...binding, script: true }, (driver) => attempt(driver, signIn, true));
  if (ended === 'accepted' || (ended === 'no form' && mayBeIn)) return;
  const names = signIn.pairs.map(({ name }) => name).join(', ');
  const detail =
    ended === 'refused' ? 'the site did not accept the sign-in' : `${signIn.path} has no form for ${names}`;
  throw new HardwireError(SIGNED_OUT, '', detail);
}
