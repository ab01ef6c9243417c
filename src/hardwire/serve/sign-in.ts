import type { SeenControl } from '../bindings/seen.js';
import type { Binding, Pair } from '../bindings/types.js';
import { HardwireError } from '../format/error.js';
import { SIGNED_OUT } from './outcome.js';
import type { Driver } from './play/driver.js';

/** A sign-in page, and the values for its controls. */
export interface SignIn {
  path: string;
  values: Pair[];
  /** Those that came from the environment, or are for a password. */
  secrets: string[];
}

/** Reads `/login?user=ada&password=$PASSWORD`, where each `$NAME` comes from the environment. */
export function readSignIn(text: string, environment: NodeJS.ProcessEnv): SignIn {
  const refuse = (detail: string): never => {
    throw new HardwireError('hardwire_sign_in_invalid', 'sign-in', detail);
  };
  const [, path = refuse('must be a path with a query, such as /login?user=ada&password=$PASSWORD'), query] =
    /^(\/[^?]*)\?(.+)$/s.exec(text) ?? [];
  const secrets: string[] = [];
  const values = [...new URLSearchParams(query)].map(([name, written]) => {
    const value = written.replace(
      /\$\{?([A-Za-z_]\w*)\}?/g,
      (_, variable: string) => environment[variable] ?? refuse(`needs the environment variable ${variable}`),
    );
    if (/pass|pwd/i.test(name) || (value !== written && !/user|name|mail|log/i.test(name))) secrets.push(value);
    return { name, value };
  });
  return { path, values, secrets };
}

type Drive = <T>(binding: Binding, work: (driver: Driver) => Promise<T>) => Promise<T>;

const ANY_CONTROL = { type: 'form', label: '{*}' } as const;
const asksPassword = ({ fields = [] }: SeenControl): boolean => fields.some(({ type }) => type === 'password');

/** Resolves to false if the page has no such form. */
async function submit(driver: Driver, { path, values, secrets }: SignIn): Promise<boolean> {
  const formAt = async (address: string): Promise<SeenControl | undefined> => {
    await driver.open(address);
    return (await driver.controls(ANY_CONTROL)).find((control) => asksPassword(control) && control.type !== 'link');
  };
  // A parameter may select the page, as `do=login` does. A secret never goes into an address.
  const open = values.filter(({ value }) => !secrets.includes(value)).map(({ name, value }) => [name, value]);
  const form = (await formAt(path)) ?? (await formAt(`${path}?${new URLSearchParams(open)}`));
  if (!form?.fields) return false;
  const filling = form.fields.flatMap(({ name }, field) =>
    values.filter((pair) => pair.name === name).map(({ value }) => ({ field, values: [value] })),
  );
  const landing = await driver.press(form, filling, true);
  const after = await driver.controls(ANY_CONTROL);
  const refused =
    (landing?.status ?? 400) >= 400 || after.some((control) => asksPassword(control) && control.label === form.label);
  if (refused) throw new HardwireError(SIGNED_OUT, '', 'the site did not accept the sign-in');
  return true;
}

/** Signs in by the page's form, in Chromium if only a script draws it. */
export async function signInWith(signIn: SignIn, drive: Drive): Promise<void> {
  const binding: Binding = { kind: 'write', basis: 'reviewed', page: signIn.path, steps: [] };
  const onlyForms = (driver: Driver): Driver => ({
    ...driver,
    controls: async (step) => (await driver.controls(step)).filter(({ method }) => method === 'POST'),
  });
  if (await drive(binding, (driver) => submit(onlyForms(driver), signIn))) return;
  if (await drive({ ...binding, script: true }, (driver) => submit(driver, signIn))) return;
  throw new HardwireError(SIGNED_OUT, '', `${signIn.path} has no form that asks for a password`);
}
