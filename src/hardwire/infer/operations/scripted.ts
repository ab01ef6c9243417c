import { attributeText, type Element, parentOf } from '../page/element.js';
import { BUTTON_TYPES, type Control, isFieldControl, type Page } from '../page/scan.js';
import { INTERFACE } from '../words/interface.js';
import { acts, is } from '../words/phrase.js';
import { toWords } from '../words/plain.js';
import { isMutating, isReading, VERBS } from '../words/verbs.js';
import type { Button } from './button.js';
import { isGrave, OPENS_FORM, ordered } from './links.js';
import { handlerOf, REMOTE_HANDLER } from './stated.js';

const SENDS = /\b(submit|requestSubmit|fetch|post|ajax)\s*\(/;
/** Attributes of controls that show or hide a part of the page. */
const SHOWS =
  /^(aria-(expanded|controls|haspopup|selected)|data-(\w+-)?(toggle|dismiss|modal|tab|slide)\b|popovertarget|command)/;
/** Handlers that do no more than that. */
const ARRANGES =
  /(?<![a-z])(toggle(?!\(\s*['"]?\d)|show|hide|open|close|pop|expand|collapse|scroll|alert)\w*\(|location\b/i;
const FOLDS = /^aria-expanded|dismiss|toggle=(?!modal)/;
const TAB = /(^|\s)tab(\s|$)/;
const ENDS_SOMETHING =
  /^((cancel|clear|reset|abort) (?!edit|change)|(close|end) (my |this )?(account|issue|ticket|poll|session))/;
const invites = is('login', 'register', 'contact', 'recover');
const commits = is('send', 'confirm', 'run');

/** The address that a control hands to its script. */
export const dataAddress = ({ attrs }: Element): string =>
  attrs
    .find(
      ({ name, value }) =>
        /^data-(.*(url|href)|action|endpoint|path)$/.test(name) && (/url|href/.test(name) || value.startsWith('/')),
    )
    ?.value.slice(0, 200) ?? '';

/** Whether it opens a dialog that has a form of its own, which is then the operation. */
function opensForm({ element, scope }: Control, { forms }: Page): boolean {
  const id = /[\w-]+$/.exec(
    attributeText(element, ['data-modal', 'data-target', 'data-bs-target', 'aria-controls', 'commandfor']),
  );
  const dialog = id && scope.ids.get(id[0]);
  const holds = (at: Element): boolean =>
    forms.has(at) || at.childNodes.some((child) => 'tagName' in child && holds(child as Element));
  return Boolean(dialog && dialog.textEnd - dialog.textStart < 400 && holds(dialog));
}

function isInToolbar(element: Element | undefined, levels = 7): boolean {
  if (!element || levels === 0) return false;
  return (
    /toolbar|tablist|popover/.test(element.tagName + attributeText(element, ['role', 'class'])) ||
    isInToolbar(parentOf(element), levels - 1)
  );
}

/** Whether the words on a control, or for want of any its icon, order a change. Undefined if they do not say. */
function ordersChange(button: Button, page: Page): boolean | undefined {
  const {
    control: { element, type },
    label,
  } = button;
  if (!label.words) return button.look.verbs.some(is('trash', 'cart')) || undefined;
  const said = ordered(label);
  const [first = ''] = label.words.split(' ');
  const leads =
    /^(submit|update)$/.test(first) || VERBS.inWords(first).some((verb) => isMutating(verb) || commits(verb));
  // In "Save settings" the page's word is only the object. An editor's toolbar has "Insert" and "Undo" beside its "Save".
  if (INTERFACE.inWords(label.words).length > 0 || isInToolbar(element))
    return (
      leads && INTERFACE.inWords(first).length === 0 && !OPENS_FORM.test(first) && !/^(remove|unlink)$/.test(first)
    );
  // A link that says "Sign in" opens a form, unless its boxes are here already.
  if (said.length > 0 && said.every(invites) && !BUTTON_TYPES.has(type) && !element.tagName.includes('-'))
    return page.hasLoosePassword === true && said.includes('login');
  if (leads || said.some(isMutating) || ENDS_SOMETHING.test(label.words)) return true;
  return said.some((verb) => isReading(verb) || is('cancel', 'edit', 'onward')(verb)) ? false : undefined;
}

/** Whether a control that only a script gives a meaning may change something. */
export function mayChange(button: Button, page: Page): boolean {
  const { control, label, warning } = button;
  const { element, type } = control;
  if (element.attrs.some(({ name }) => REMOTE_HANDLER.test(name)) || warning.text) return true;
  if (INTERFACE.inWords(label.words).includes('draft') || TAB.test(attributeText(element, ['role', 'class'])))
    return false;
  const handler = (handlerOf(element) ?? '') + attributeText(element, ['onclick', 'onchange', 'href', 'data-action']);
  const sends = SENDS.test(handler);
  const shows = !sends && (ARRANGES.test(handler) || element.attrs.some(({ name }) => SHOWS.test(name)));
  const said = label.words ? ordered(label) : shows ? [] : button.look.verbs;
  // An editor's toolbar has "Remove link", which only changes the text being written.
  if (said.some(isGrave) && !(label.words.startsWith('remove ') && isInToolbar(element)))
    return dataAddress(element) !== '' || !opensForm(control, page);
  if (shows) {
    // "Follow" may call toggleFollow(4), and a dialog with no form of its own leaves the work to a script.
    const mayAct =
      dataAddress(element) !== '' ||
      (BUTTON_TYPES.has(type) && !element.attrs.some(({ name, value }) => FOLDS.test(`${name}=${value}`)));
    return mayAct && ordersChange(button, page) === true && !opensForm(control, page);
  }
  // A disabled "Continue" waits for its form to be filled in. With no fields, it is a pager's.
  if (
    control.disabled &&
    type === 'submit' &&
    control.form?.fields &&
    INTERFACE.inWords(label.words).length === 0 &&
    page.text.of(element) + attributeText(element, ['value']) !== ''
  )
    return !said.some((verb) => isReading(verb) || verb === 'cancel');
  const ordersOne = ordersChange(button, page);
  if (ordersOne !== undefined) return ordersOne;
  // Only the name of the first function counts, since the rest is seldom more than analytics.
  const called = toWords(/[\w$]+(?=\()/.exec(handler)?.[0] ?? handler);
  const [verb] = VERBS.inWords(called.split(' ')[0] ?? '');
  if (sends || (verb && (isGrave(verb) || acts(verb))) || VERBS.find(dataAddress(element)).some(isGrave)) return true;
  if (isFieldControl(control)) return verb === 'adjust' || dataAddress(element) !== '';
  // A function that is called by the control's own words, for one record, is that control's operation.
  const isOwnCall = called !== '' && label.words.startsWith(called) && /\(\s*['"]?\d/.test(handler);
  if (!BUTTON_TYPES.has(type))
    return (
      label.words !== '' &&
      (isOwnCall ||
        (/\b(btn|button)\b/.test(attributeText(element, ['class'])) &&
          button.look.verbs.some(is('change', 'adjust', 'retract'))))
    );
  return label.words.length > 1 && (element.tagName === 'input' || page.text.of(element) !== '');
}
