import { PortproofError } from '../../../platform/error.js';
import { fillIn, press, readDocument } from './form.js';
import type { Session } from './session.js';

/** Follows a recipe's `signIn` with scripts off. A pair that names no control, as `do=login`, is part of the address. */
export async function signIn(session: Session, address: string, password: string): Promise<void> {
  const [path = '', query] = address.split('?');
  const pairs = [...new URLSearchParams(query)];
  const plain = pairs.filter(([, value]) => !value.includes('$PASSWORD'));
  const secret = pairs.find((pair) => !plain.includes(pair))?.[0];
  for (const url of [path, `${path}?${new URLSearchParams(plain)}`]) {
    const page = await session.open(url);
    const form = readDocument(page).forms.find(({ controls }) => controls.some(({ name }) => name === secret));
    if (!form?.buttons[0]) continue;
    const values = pairs
      .filter(([key]) => form.controls.some(({ name, editable }) => name === key && editable))
      .map(([key, value]) => [key, value.replaceAll('$PASSWORD', password)]);
    await session.send(press(form.buttons[0], fillIn(form, Object.fromEntries(values))), page.url);
    return;
  }
  throw new PortproofError('portproof_app_failed', `${path} has no form for the password`);
}
