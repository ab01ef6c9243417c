import { withoutTokens } from '../../../platform/url-tokens.js';
import { attribute, attributeText, type Element, hasAttribute, parentOf } from '../page/element.js';
import { labelOf } from '../page/labels.js';
import { type Option, optionsOf } from '../page/options.js';
import type { Control } from '../page/scan.js';
import type { PageText } from '../page/text.js';
import { FIELD_NOUNS, type FieldNoun } from '../words/nouns.js';
import { toWords } from '../words/plain.js';

/** A named control that a user can fill in. */
export interface Field {
  control: Control;
  label: string;
  /** The name and the label as plain words. */
  nameWords: string;
  labelWords: string;
  /** What the name and id say it holds, and what the label says. */
  named: FieldNoun[];
  labelled: FieldNoun[];
  options: Option[];
}

const FREE_TEXT = new Set(['text', 'search', 'email', 'url', 'tel', 'password', 'number', 'textarea']);
const CONCEALING_STYLE =
  /display\s*:\s*none|visibility\s*:\s*hidden|(left|top|indent)\s*:\s*-\d{3,}|opacity\s*:\s*0\s*(;|!|$)|(^|[;\s])(height|width)\s*:\s*0(px)?\s*(;|!|$)/i;
const CONCEALING_CLASS = /(^|\s)(hidden|hide|d-none|is-hidden|visually-?hidden|sr-only|off-?screen)(\s|$)/i;
const TRAP_CLASS = /honey-?pot|(^|[\s_-])(hp|ohnohoney)([\s_-]|$)/i;
const TOKEN_NAME = /csrf|xsrf|nonce|authenticity|verification_?token|viewstate|captcha[-_]response|^_?token$/i;
/** Names that bait a robot into filling them in. */
const BAIT_NAME = /\b(url|website|web site|homepage|fax|nickname|blank|trap|spam|bot)\b/;

export const takesText = ({ type }: Control): boolean => FREE_TEXT.has(type);
export const isTokenName = (name: string): boolean => TOKEN_NAME.test(name);
export const holds = (field: Field, noun: FieldNoun): boolean =>
  field.named.includes(noun) || field.labelled.includes(noun);

/** A list that jumps to a page has addresses for values, and these carry the session as links do. */
const withoutSession = (option: Option): Option =>
  /[?;].*=/.test(option.value) ? { ...option, value: withoutTokens(option.value) } : option;

export function readField(control: Control, text: PageText): Field {
  const label = labelOf(control, text);
  // Frameworks prefix a name with its form's, as in `password_reset[email]`: the last part is the field's own.
  const ownName =
    control.name
      .slice(-100)
      .split(/[[\]$:.]/)
      .findLast((part) => /\D/.test(part)) ?? '';
  const nameWords = toWords(ownName);
  const labelWords = toWords(label.slice(0, 120));
  // "Word 3" and "Block 2" are parts of what their group is called.
  const whole = control.legend && /^\S+ \d+$/.test(label) ? toWords(text.of(control.legend)) : '';
  return {
    control,
    label,
    nameWords,
    labelWords,
    named: FIELD_NOUNS.inWords(nameWords),
    labelled: FIELD_NOUNS.inWords(whole || labelWords),
    options: control.type === 'select' ? optionsOf(control.element).map(withoutSession) : [],
  };
}

function isConcealed(element: Element): boolean {
  return element.attrs.some(
    ({ name, value }) =>
      name === 'hidden' ||
      (name === 'aria-hidden' && value === 'true') ||
      (name === 'style' && CONCEALING_STYLE.test(value.slice(0, 400))) ||
      (name === 'class' && CONCEALING_CLASS.test(value.slice(0, 400))),
  );
}

/** The control and its wrappers of at most so many fields. A hidden panel of more is only folded away. */
function withWrappers(element: Element, fields: number): Element[] {
  const chain = [element];
  for (let at = parentOf(element); at && at.fields <= fields && chain.length < 4; at = parentOf(at)) {
    if (at.tagName === 'form') break;
    chain.push(at);
  }
  return chain;
}

/** Whether a field is there to catch robots, so that filling it in gets the request thrown away. */
function isHoneypot(field: Field, alone: boolean): boolean {
  const { element, type } = field.control;
  if (alone || type === 'select' || type === 'radio' || hasAttribute(element, 'required')) return false;
  if (field.labelled.includes('trap') && field.labelWords.length > 6) return true;
  const chain = withWrappers(element, 1);
  const concealed = chain.some(isConcealed);
  const skipped = attribute(element, 'tabindex') === '-1';
  if (field.named.includes('trap'))
    return concealed || skipped || /honey ?pot|bot|gotcha/.test(field.nameWords) || !field.label;
  if (chain.some((at) => TRAP_CLASS.test(attributeText(at, ['class', 'id']))))
    return concealed || skipped || !field.label || BAIT_NAME.test(field.nameWords);
  if (skipped && attribute(element, 'autocomplete') === 'off' && BAIT_NAME.test(field.nameWords)) return true;
  if (skipped && takesText(field.control) && withWrappers(element, 3).some(isConcealed)) return true;
  // Styled checkboxes, rich-text editors and password boxes with a stand-in hide the real control too.
  if (!concealed || type === 'password' || !takesText(field.control)) return false;
  return (
    skipped ||
    BAIT_NAME.test(field.nameWords) ||
    (type !== 'textarea' && !/\b(other|specify)\b/.test(`${field.nameWords} ${field.labelWords}`))
  );
}

/** Pages also mark a box read-only to keep browsers from filling it in, or to have a date picked for it. */
function isReadOnly({ element, type }: Control): boolean {
  if (!hasAttribute(element, 'readonly')) return false;
  if (attribute(element, 'value')) return true;
  const hints = attributeText(element, ['name', 'id', 'class', 'onfocus']);
  return type !== 'password' && !/readonly['"]\)|picker|(?<!up)date/i.test(hints);
}

/** Why the page, and not the caller, supplies a field's value, if it does. */
export function whyNotAnArgument(field: Field, alone: boolean): string | undefined {
  const { element, name, type } = field.control;
  if (isTokenName(name) && (attribute(element, 'value') || !field.label) && !alone) return 'a token';
  const editable = type === 'select' || type === 'checkbox' || type === 'radio' || type === 'range' || type === 'color';
  if (!editable && isReadOnly(field.control)) return 'read-only';
  return isHoneypot(field, alone) ? 'a honeypot' : undefined;
}
