import { attribute, attributeText, type Element } from '../page/element.js';
import { buttonLabel, iconText, labelOf } from '../page/labels.js';
import { BUTTON_TYPES, type Control } from '../page/scan.js';
import type { PageText } from '../page/text.js';
import { mention, type Phrase, phrase, SILENCE } from '../words/phrase.js';
import { handlerOf } from './stated.js';

export interface Button {
  control: Control;
  /** What it sends under its name. */
  value: string;
  label: Phrase;
  /** Its name and value, which the server reads, or else its handler. */
  wire: Phrase;
  /** Its id, class and icon. */
  look: Phrase;
  /** The question that it asks before it acts. */
  warning: Phrase;
}

const CONFIRM_ATTRIBUTES = [
  'data-confirm',
  'data-turbo-confirm',
  'hx-confirm',
  'wire:confirm',
  'data-confirm-message',
  'data-modal-confirm',
  'up-confirm',
];

/** The text of a confirmation that an element's attributes or inline handler would show. */
export function warningOf(element: Element): Phrase {
  const asked = /confirm\w*\s*\(.*/is.exec(attributeText(element, ['onclick', 'onsubmit']))?.[0] ?? '';
  const text = (attributeText(element, CONFIRM_ATTRIBUTES) || asked.replace(/^confirm\s*\(|\)[;\s]*$/g, '')).trim();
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

export function readButton(control: Control, text: PageText): Button {
  const { element, name, type } = control;
  const value = attribute(element, 'value') ?? (element.tagName === 'input' && type === 'submit' ? 'Submit' : '');
  // Only the end of a name like ctl00$SearchPanel$btnSave is the button's own.
  const ownName = name.slice(-100).replace(/^.*[$:](?=.)/, '');
  const isField = name !== '' && !BUTTON_TYPES.has(type);
  const label = isField || element.tagName === 'select' ? labelOf(control, text) : buttonLabel(control, text);
  const handler = (): Phrase => mention('its handler', handlerOf(element) ?? '');
  return {
    control,
    value,
    label: phrase(type === 'link' ? 'the link' : 'the button', label),
    wire:
      name && !isField
        ? phrase("the button's name or value", value === label ? ownName : `${ownName} ${value.slice(0, 100)}`)
        : handler(),
    look: lookOf(element, label),
    warning: warningOf(element),
  };
}
