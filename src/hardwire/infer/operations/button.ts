import { attribute, attributeText, type Element, parentOf } from '../page/element.js';
import { buttonLabel, iconText, labelOf } from '../page/labels.js';
import { type Control, isFieldControl } from '../page/scan.js';
import type { PageText } from '../page/text.js';
import { mention, type Phrase, phrase, SILENCE } from '../words/phrase.js';
import { handlerOf } from './stated.js';

const CONFIRM_ATTRIBUTES = [
  'data-confirm',
  'data-turbo-confirm',
  'hx-confirm',
  'wire:confirm',
  'data-confirm-message',
  'data-modal-confirm',
  'up-confirm',
];

/** htmx takes its question from any element around the control. */
function inheritedQuestion(element: Element): string | undefined {
  let at = element.attrs.some(({ name }) => /^hx-(post|put|patch|delete)/.test(name)) ? parentOf(element) : undefined;
  while (at && attribute(at, 'hx-confirm') === undefined) at = parentOf(at);
  return at && attribute(at, 'hx-confirm');
}

/** The text of a confirmation that an element's attributes or inline handler would show. */
export function warningOf(element: Element): Phrase {
  if (
    !element.attrs.some(
      ({ name, value }) => /confirm|hx-/.test(name) || (name.startsWith('on') && /confirm/i.test(value)),
    )
  )
    return SILENCE;
  const asked = /confirm\w*\s*\(.*/is.exec(attributeText(element, ['onclick', 'onsubmit']))?.[0] ?? '';
  const text = (
    attributeText(element, CONFIRM_ATTRIBUTES) ||
    inheritedQuestion(element) ||
    asked.replace(/^confirm\s*\(|\)[;\s]*$/g, '')
  ).trim();
  return text ? phrase('the confirmation', text) : SILENCE;
}

const BIN = /🗑|\b(del|trash)\.(gif|png|svg|jpe?g)/iu;

function lookOf(element: Element, label: string): Phrase {
  const picture = attribute(element, 'src')?.slice(-60).replace(/^.*\//, '') ?? '';
  // A handler may point the form at another address.
  const redirect = /\.action\s*=[^;]*/.exec(attributeText(element, ['onclick']))?.[0] ?? '';
  const own = attributeText(element, ['id', 'class', 'title', 'aria-label', 'data-url']) + redirect;
  const markup = `${own} ${picture}${iconText(element, ['class', 'href', 'src', 'data-icon'])}`.trim();
  const look = mention("the button's markup", markup || label);
  return BIN.test(label + markup) ? { ...look, verbs: ['trash'] } : markup ? look : SILENCE;
}

/** Anything that can be pressed. Most turn out to only work the page, so its markup is read when it is asked for. */
export class Button {
  readonly label: Phrase;
  /** The question that it asks before it acts. */
  readonly warning: Phrase;
  #wire: Phrase | undefined;
  #look: Phrase | undefined;

  constructor(
    readonly control: Control,
    text: PageText,
  ) {
    const label = isFieldControl(control) ? labelOf(control, text) : buttonLabel(control, text);
    this.label = phrase(control.type === 'link' ? 'the link' : 'the button', label);
    this.warning = warningOf(control.element);
  }

  /** What it sends under its name. */
  get value(): string {
    const { element, type } = this.control;
    return attribute(element, 'value') ?? (element.tagName === 'input' && type === 'submit' ? 'Submit' : '');
  }

  /** Its name and value, which the server reads, or else its handler. */
  get wire(): Phrase {
    const { control, value } = this;
    if (!control.name || isFieldControl(control))
      this.#wire ??= mention('its handler', handlerOf(control.element) ?? '');
    // Only the end of a name like ctl00$SearchPanel$btnSave is the button's own.
    const ownName = (): string => control.name.slice(-100).replace(/^.*[$:](?=.)/, '');
    this.#wire ??= phrase(
      "the button's name or value",
      value === this.label.text ? ownName() : `${ownName()} ${value.slice(0, 100)}`,
    );
    return this.#wire;
  }

  /** Its id, class and icon. */
  get look(): Phrase {
    this.#look ??= lookOf(this.control.element, this.label.text);
    return this.#look;
  }
}
