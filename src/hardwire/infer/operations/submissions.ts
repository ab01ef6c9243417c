import { MULTIPART, PLAIN_TEXT, URL_ENCODED } from '../../format/request-body.js';
import { type PageAddress, resolve } from '../page/address.js';
import { attribute } from '../page/element.js';
import { isMutating, isReading } from '../words/verbs.js';
import type { Button } from './button.js';
import type { Form } from './form.js';
import type { Menu, Selection } from './selector.js';
import { type Target, toTarget } from './target.js';

/** One way to send a form: a button, and a menu's choice where there is one. */
export interface Submission {
  form: Form;
  button: Button | undefined;
  choice: Selection | undefined;
  method: 'GET' | 'POST';
  encoding: string;
  target: Target;
}

const says = (button: Button, test: typeof isReading): boolean => button.label.verbs.some(test);

/** A bare "Cancel" beside another button. Alone, or with an address that acts, it cancels something. */
function onlyLeaves({ label, wire, control }: Button, form: Form): boolean {
  if (form.buttons.length < 2 || label.verbs[0] !== 'cancel' || label.verbs.some(isMutating)) return false;
  const elsewhere = attribute(control.element, 'formaction') ?? '';
  const bare =
    label.words.split(' ').length === 1 ||
    !/^(cancel|close|return|abort|dismiss)\w* (?!to |and |edit|change)/.test(label.words);
  return bare && !wire.verbs.includes('destroy') && !/\d\/(cancel|close)/.test(elsewhere);
}

/** The button that carries out a menu's choice: the first after it that has no verb of its own. */
function applierOf(menu: Menu, buttons: Button[]): Button | undefined {
  const position = menu.fields[0]?.control.element.made ?? 0;
  const plain = buttons.filter((button) => !says(button, isMutating) && !says(button, isReading));
  const harmless = buttons.filter((button) => !says(button, isReading) && !button.label.verbs.includes('destroy'));
  const able = [plain, harmless, buttons].find((list) => list.length > 0) ?? [];
  return able.find(({ control }) => control.element.made > position) ?? able.at(-1);
}

/** Each button and choice that makes an operation. */
function pairings(form: Form): [Button | undefined, Selection | undefined][] {
  const buttons = form.buttons.filter((button) => !onlyLeaves(button, form));
  const appliers = new Set<Button | undefined>();
  const offered = new Set<string>();
  const pairs: ReturnType<typeof pairings> = [];
  for (const menu of form.menus) {
    const applier = applierOf(menu, buttons);
    appliers.add(applier);
    // Tables repeat their menu below the last row.
    for (const choice of menu.choices) if (!offered.has(choice.value)) pairs.push([applier, choice]);
    for (const { value } of menu.choices) offered.add(value);
  }
  const applying = new Set([...appliers].map((button) => button?.label.text));
  for (const button of buttons) if (!applying.has(button.label.text)) pairs.push([button, undefined]);
  return pairs;
}

/** Whether a form without a usable button is still meant to be sent, by the Enter key or a script. */
function isSentWithoutButton(form: Form): boolean {
  if (form.buttons.length > 0) return false;
  if (form.fields.length + form.files.length > 0) return true;
  const disabled = form.idleButtons.some(({ control }) => control.disabled);
  return (
    !disabled &&
    form.hidden.length > 0 &&
    (form.hasToken || form.selections.length > 0) &&
    !!attribute(form.element, 'action')
  );
}

/** Lists a form's operations. An address that cannot be parsed is reported to `onBadAddress`. */
export function submissionsOf(form: Form, address: PageAddress, onBadAddress: () => void): Submission[] {
  const pairs = pairings(form);
  if (pairs.length === 0 && isSentWithoutButton(form)) pairs.push([undefined, undefined]);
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

  return pairs.flatMap(([button, choice]): Submission[] => {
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
  });
}
