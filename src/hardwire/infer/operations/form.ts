import { type Field, isTokenName, readField, whyNotAnArgument } from '../fields/field.js';
import { attribute, attributeText, type Element } from '../page/element.js';
import { ownerOf } from '../page/form-owner.js';
import { BUTTON_TYPES, type Control, type Page } from '../page/scan.js';
import type { PageText } from '../page/text.js';
import { mention, type Phrase, SILENCE } from '../words/phrase.js';
import { Button, warningOf } from './button.js';
import { findMenus, type Menu } from './menu.js';
import { hiddenSelections, overrideOf, type Selection } from './selector.js';
import { handlerOf } from './stated.js';

/** A form's controls, sorted by the part that each plays. */
export interface Form {
  element: Element;
  /** Every control that can be sent, in tree order. */
  controls: Control[];
  /** Those that become arguments. */
  fields: Field[];
  /** Visible controls that the page fills in, each with the reason. */
  withheld: Map<Control, string>;
  hidden: Control[];
  files: Control[];
  unnamed: Field[];
  /** Submit buttons that can be pressed. */
  buttons: Button[];
  /** Buttons that are disabled or need a script, which still say what the form is for. */
  idleButtons: Button[];
  menus: Menu[];
  selections: Selection[];
  override: string | undefined;
  hasToken: boolean;
  /** Its id, name and class. */
  identity: Phrase;
  heading: Phrase;
  warning: Phrase;
  /** The start of its text. */
  prose: string;
  /** Where the text that leads up to it starts: after its heading, or after the form before it. */
  leadStart: number;
}

/** With more, they are settings of each row, not menus of the form. */
const MAX_MENUS = 4;
const MAX_IDLE_BUTTONS = 8;
const IDENTITY = ['id', 'name', 'class', 'role', 'aria-label', 'toolname'];

function sortControls(form: Form, controls: Control[], text: PageText): void {
  const visible: Field[] = [];
  for (const control of controls) {
    const { type, name, disabled } = control;
    if (BUTTON_TYPES.has(type)) {
      const submits = (type === 'submit' || type === 'image') && !disabled;
      if (submits) form.controls.push(control);
      if (submits) form.buttons.push(new Button(control, text));
      else if (type !== 'reset' && form.idleButtons.length < MAX_IDLE_BUTTONS)
        form.idleButtons.push(new Button(control, text));
    } else if (!disabled && name) {
      form.controls.push(control);
      if (type === 'hidden') form.hidden.push(control);
      else if (type === 'file') form.files.push(control);
      else visible.push(readField(control, text));
    } else if (!disabled && type !== 'hidden') form.unnamed.push(readField(control, text));
  }
  for (const field of visible) {
    const reason = whyNotAnArgument(field, visible.length === 1);
    if (reason) form.withheld.set(field.control, reason);
    else form.fields.push(field);
  }
}

function readForm(element: Element, controls: Control[], previousEnd: number, { text, forms }: Page): Form {
  // A form opened between a table's rows is empty in the tree, though it owns the controls that follow.
  const textEnd = Math.max(element.textEnd, controls.at(-1)?.element.textEnd ?? 0);
  const heading = forms.get(element);
  const near = heading && heading.textStart >= previousEnd && element.textStart - heading.textEnd < 80;
  const form: Form = {
    element,
    controls: [],
    fields: [],
    withheld: new Map(),
    hidden: [],
    files: [],
    unnamed: [],
    buttons: [],
    idleButtons: [],
    menus: [],
    selections: [],
    override: undefined,
    hasToken: false,
    identity: mention("the form's markup", `${attributeText(element, IDENTITY)} ${handlerOf(element) ?? ''}`.trim()),
    heading: mention('the heading', near ? text.of(heading).slice(0, 100) : ''),
    warning: warningOf(element),
    prose: text.between(element.textStart, textEnd),
    leadStart: near ? heading.textStart : Math.max(previousEnd, element.textStart - 8),
  };
  sortControls(form, controls, text);
  form.selections = hiddenSelections(form.hidden);
  form.override =
    form.hidden.map(overrideOf).findLast(Boolean) ??
    /[?&]_method=(put|patch|delete)\b/i.exec(attributeText(element, ['action']))?.[1]?.toUpperCase();
  form.hasToken = form.hidden.some(({ name, element }) => isTokenName(name) && attribute(element, 'value') !== '');

  const menus = findMenus(form.fields, form.buttons);
  if (menus.length <= MAX_MENUS) form.menus = menus;
  const inMenus = new Set(form.menus.flatMap(({ fields }) => fields));
  if (inMenus.size > 0) form.fields = form.fields.filter((field) => !inMenus.has(field));
  return form;
}

/** The form of a control that is sent alone. It holds the control if that is a field, and nothing else. */
export function formAround(control: Control, isField: boolean, page: Page): Form {
  return {
    ...readForm(control.element, isField ? [control] : [], control.element.textStart, page),
    identity: SILENCE,
    prose: '',
  };
}

export function readForms(page: Page): Form[] {
  const owned = new Map<Element | undefined, Control[]>([...page.forms.keys()].map((form) => [form, []]));
  for (const control of page.controls) owned.get(ownerOf(control, page))?.push(control);
  const elements = [...page.forms.keys()];
  return elements.map((element, at) =>
    readForm(element, owned.get(element) ?? [], elements[at - 1]?.textEnd ?? 0, page),
  );
}
