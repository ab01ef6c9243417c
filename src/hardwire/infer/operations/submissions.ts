import { MULTIPART, PLAIN_TEXT, URL_ENCODED } from '../../bindings/request-body.js';
import { type PageAddress, resolve } from '../page/address.js';
import { attribute } from '../page/element.js';

import type { Form } from './form.js';
import { type Target, toTarget } from './target.js';
import { type Trigger, triggersOf } from './triggers.js';

/** One way to send a form. */
export interface Submission extends Trigger {
  form: Form;
  method: 'GET' | 'POST';
  encoding: string;
  target: Target;
  /** What the Enter key sends. */
  first?: Submission | undefined;
}

/** Lists a form's operations. An address that cannot be parsed is reported to `onBadAddress`. */
export function submissionsOf(form: Form, address: PageAddress, onBadAddress: () => void): Submission[] {
  const targets = new Map<string, Target | undefined>();
  const targetOf = (method: string, action: string): Target | undefined => {
    const key = method + action.slice(0, 20_000);
    if (!targets.has(key)) {
      const url = action.trim() ? resolve(action, address) : new URL(address.url);
      if (url && method === 'GET' && url.search) url.search = '';
      targets.set(key, url ? toTarget(url, /^\s*(#|$)/.test(action)) : undefined);
    }
    return targets.get(key);
  };

  const submissionOf = ({ button, choice }: Trigger): Submission[] => {
    const setting = (name: string): string =>
      (button && attribute(button.control.element, `form${name}`)) ?? attribute(form.element, name) ?? '';
    // A dialog form closes its dialog and sends nothing.
    if (/^dialog$/i.test(setting('method'))) return [];
    const method = /^post$/i.test(setting('method')) ? 'POST' : 'GET';
    const target = targetOf(method, setting('action'));
    if (!target) {
      onBadAddress();
      return [];
    }
    const declared = method === 'POST' ? setting('enctype').slice(0, 40).toLowerCase() : '';
    const encoding = declared === MULTIPART || declared === PLAIN_TEXT ? declared : URL_ENCODED;
    return [{ form, button, choice, method, encoding, target }];
  };
  const [first] = form.buttons[0] && form.fields.length > 0 ? submissionOf({ button: form.buttons[0] }) : [];
  return triggersOf(form)
    .flatMap(submissionOf)
    .map((submission) => ({ ...submission, first }));
}
