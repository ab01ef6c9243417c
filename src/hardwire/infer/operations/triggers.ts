import { attribute, attributeText, type Element, hasAttribute, isElement, parentOf } from '../page/element.js';
import { Lexicon } from '../words/lexicon.js';
import { is } from '../words/phrase.js';
import { isMutating, isReading, isTelling, VERBS } from '../words/verbs.js';
import type { Button } from './button.js';
import type { Form } from './form.js';
import type { Menu } from './menu.js';
import type { Selection } from './selector.js';

/** What sets an operation off: a button, and a menu's choice where there is one. */
export interface Trigger {
  button?: Button | undefined;
  choice?: Selection;
}

/** What may follow "Save and" without making it another operation: where the user is taken afterwards. */
const AFTERWARDS = new Lexicon({
  navigation: `continue*, add another, create another, add new, new, next, insert next, close, exit, return, back, stay
    edit, view, list, weiter*, neu*, schließen, zurück, continuer, ajouter un nouveau, fermer, continuar, añadir otro
    agregar otro, cerrar, adicionar outro, continua, aggiungi un altro, chiudi, nieuwe, opnieuw bewerken, sluiten
    kontynuuj, dodaj nowy, продолжить, добавить другой, закрыть, продовжити, додати інше, devam*, başka, fortsätt
    lägg till ny, 続け, もう一つ, 继续, 另一个, 계속, 다른`,
  nothing: 'new version, new revision, new copy',
});

/** "Cancel order" and "Close issue" act on something. "Cancel editing" and "Back to list" do not. */
const ACTS_ON_SOMETHING = /^(cancel|close|return|abort|dismiss) (?!to |and |edit|change|window|dialog)/;

const says = ({ label }: Button, test: typeof isReading): boolean => label.verbs.some(test);

/** "No" is an answer where it is sent under the same name as "Yes", unless the question is whether to delete. */
function isAnswer({ label, control }: Button, { buttons, prose, heading, element }: Form): boolean {
  if (label.words === 'close') return /status|state/i.test(control.name);
  if (!/^(no|nein|non|nao|nee|nie|нет)$/.test(label.words) || !control.name) return false;
  const question = `${prose} ${heading.text} ${attribute(element, 'action')?.slice(0, 200)}`;
  return (
    buttons.length === 2 &&
    buttons[0]?.control.name === buttons[1]?.control.name &&
    !/confirm|sure/i.test(control.name) &&
    !VERBS.find(question).includes('destroy')
  );
}

function onlyLeaves({ label, wire, control }: Button): boolean {
  if (label.verbs[0] !== 'cancel' || label.verbs.some(isMutating) || ACTS_ON_SOMETHING.test(label.words)) return false;
  const elsewhere = attribute(control.element, 'formaction') ?? '';
  return (
    !wire.verbs.includes('destroy') &&
    !/cancel (order|subscription|booking)/.test(wire.words) &&
    !/\d\/(cancel|close)/.test(elsewhere) &&
    !VERBS.find(elsewhere.slice(-60)).includes('destroy')
  );
}

/** Whether a button is "Save and continue editing" beside a plain "Save". */
function isVariantOf({ label, control }: Button, plain: Button): boolean {
  if (!label.verbs.includes('and') || !label.words.startsWith(plain.label.words)) return false;
  const sameAddress = attribute(control.element, 'formaction') === attribute(plain.control.element, 'formaction');
  return sameAddress && AFTERWARDS.inWords(label.words.slice(plain.label.words.length)).length > 0;
}

const isPlainSearch = ({ label, control }: Button): boolean =>
  label.verbs[0] === 'search' && !hasAttribute(control.element, 'formaction');

const sendsOnlyForm = ({ control }: Button): boolean =>
  !control.name && !control.element.attrs.some(({ name }) => /^(form(action|method)|hx-)/.test(name));

/** It has no name, and its markup hands it to a script. Without that script it sends what the form's Save does. */
export const isScriptsOwn = (button: Button, { buttons }: Form): boolean =>
  isHandedOver(button) &&
  buttons.slice(0, 8).some((other) => says(other, is('adjust', 'change')) && !isHandedOver(other));

const isHandedOver = (button: Button): boolean =>
  sendsOnlyForm(button) &&
  button.control.element.attrs.some(
    ({ name, value }) => /^data-(url|modal)$/.test(name) || (/^data-.*toggle$/.test(name) && value === 'modal'),
  );

/** The buttons that each do something of their own. A lone "Cancel" does: it cancels what the form is about. */
function actingButtons(form: Form): Button[] {
  const { buttons } = form;
  const staying = buttons.filter((button) => !onlyLeaves(button) || isAnswer(button, form));
  if (staying.length === 0) return buttons;
  const save = staying.find(
    ({ label }) => label.verbs.length === 1 && label.verbs[0] === 'change' && !label.words.includes(' '),
  );
  // "Filter" beside a nameless "Search" sends the same fields to the same place.
  const search = staying.find((button) => isPlainSearch(button) && !button.control.name);
  // A blank button, put there to catch the Enter key, must not offer a nameless "Delete" as a mere write.
  const deletes = staying.some((button) => sendsOnlyForm(button) && says(button, (verb) => verb === 'destroy'));
  return staying.filter(
    (button) =>
      !isScriptsOwn(button, form) &&
      !(deletes && sendsOnlyForm(button) && !button.label.text && button.look.verbs.length === 0) &&
      !(save && isVariantOf(button, save)) &&
      !(search && button !== search && isPlainSearch(button) && /^filter\w*$/.test(button.label.words)),
  );
}

/** The button that carries out a menu's choice: the first after it that has no verb of its own. */
function applierOf(menu: Menu, buttons: Button[]): Button | undefined {
  const position = menu.fields[0]?.control.element.made ?? 0;
  const plain = buttons.filter((button) => !says(button, isTelling));
  const harmless = buttons.filter((button) => !says(button, isReading) && !button.label.verbs.includes('destroy'));
  const able = [plain, harmless, buttons].find((list) => list.length > 0) ?? [];
  return able.find(({ control }) => control.element.made > position) ?? able.at(-1);
}

/** Whether a form without a usable button is still meant to be sent, by the Enter key or a script. */
function isSentWithoutButton({ fields, files, unnamed, hidden, idleButtons, identity, element }: Form): boolean {
  if (fields.length + files.length + unnamed.length > 0) return true;
  if (idleButtons.some(({ control }) => control.disabled)) return false;
  return identity.verbs.includes('search') || (hidden.length > 0 && Boolean(attribute(element, 'action')));
}

const isConcealed = (element: Element | undefined): boolean =>
  element !== undefined && /display:\s*none/i.test(attributeText(element, ['style']));

/** Markup that a script copies or reads: out of sight, with no address to go to, and not posted. */
export function isTemplate({ element, hasToken }: Form): boolean {
  if (hasAttribute(element, 'action') || /^post$/i.test(attribute(element, 'method') ?? '')) return false;
  const [first, second] = element.childNodes.filter(isElement);
  return (!second && isConcealed(first) && (first?.fields ?? 0) > 1) || (hasToken && isConcealed(parentOf(element)));
}

export function triggersOf(form: Form): Trigger[] {
  const buttons = actingButtons(form);
  const triggers: Trigger[] = [];
  const applying = new Set<string | undefined>();
  const offered = new Set<string>();
  for (const menu of form.menus) {
    const button = applierOf(menu, buttons);
    // Tables repeat their menu, and its button, below the last row.
    for (const choice of menu.choices) if (!offered.has(choice.value)) triggers.push({ button, choice });
    for (const { value } of menu.choices) offered.add(value);
    applying.add(button?.label.text);
  }
  for (const button of buttons) if (!applying.has(button.label.text)) triggers.push({ button });
  return triggers.length === 0 && isSentWithoutButton(form) ? [{}] : triggers;
}
