import { asOption } from '../fields/argument.js';
import type { Field } from '../fields/field.js';
import { attribute, hasAttribute } from '../page/element.js';
import type { Option } from '../page/options.js';
import type { Control } from '../page/scan.js';
import { tidy } from '../page/text.js';
import { toWords } from '../words/lexicon.js';
import { isMutating, isReading } from '../words/verbs.js';
import { type Phrase, phrase } from './phrase.js';

/** A name and the value of it that picks an operation. */
export interface Selection {
  control: Control;
  value: string;
  said: Phrase;
}

/** A select or group of radio buttons whose values are operations, as in a table's bulk actions. */
export interface Menu {
  fields: Field[];
  choices: Selection[];
  /** What it sends while another button is pressed. */
  resting: Option | undefined;
}

const SELECTOR_NAME =
  /^(\w+ )*(action|actions|operation|intent|command|cmd|op|aktion|accion|acao|azione|actie|akcja)( top| bottom| type| name)?$|^(do|act|task|mode|func|function|verb|event|bulk|batch|fuseaction|subaction|formaction|bulkaction|with selected)$/;
const OVERRIDE_NAME = /^(_method|_http_?method|x-http-method-override|__method__?|_?method_?override)$/i;
const HTTP_METHOD = /^(get|post|put|patch|delete)$/i;
/** An identifier that a programmer chose, as against a token, an address or a user's data. */
const ACTION_WORD = /^[\p{L}_][\p{L}_ .:/-]{0,58}\d?[\p{L}_-]{0,20}$/u;
const PLACEHOLDER = /^(-1|0|-+|none|null|noop|)$/i;
const MAX_CHOICES = 64;

export const isSelectorName = (name: string): boolean => name.length < 60 && SELECTOR_NAME.test(toWords(name));

/** The method that a hidden field tells the server to act on instead. */
export function overrideOf({ name, element }: Control): string | undefined {
  if (!OVERRIDE_NAME.test(name) && name !== 'method') return undefined;
  const value = attribute(element, 'value') ?? '';
  return HTTP_METHOD.test(value) ? value.toUpperCase() : undefined;
}

/** The hidden fields whose values name the operation: action fields first, then method overrides. */
export function hiddenSelections(hidden: Control[]): Selection[] {
  const selections: Selection[] = [];
  const overrides: Selection[] = [];
  for (const control of hidden) {
    const value = attribute(control.element, 'value') ?? '';
    if (!ACTION_WORD.test(value) || /[A-Z][a-z]?[A-Z][a-z]?[A-Z][a-z]|:\/\//.test(value)) continue;
    if (overrideOf(control)) overrides.push({ control, value, said: phrase(`the override ${control.name}`, value) });
    else if (isSelectorName(control.name) || control.name === 'method') {
      selections.push({ control, value, said: phrase(`the hidden ${control.name}`, value) });
    }
  }
  return [...selections.slice(0, 4), ...overrides.slice(-1)];
}

function toMenu(fields: [Field, ...Field[]], options: Option[]): Menu | undefined {
  if (options.length > MAX_CHOICES) return undefined;
  const [{ control, labelWords }] = fields;
  const named = isSelectorName(control.name) || /\b(actions?|with selected|with checked)\b/.test(labelWords);
  const said = ({ label, value }: Option): Phrase => phrase('the menu choice', tidy(label, 100) || tidy(value, 100));
  const offered = options.filter(({ value, disabled }) => !disabled && !PLACEHOLDER.test(value));
  // Under any other name, a list is a menu only if it offers to destroy and most of it is verbs.
  if (!named && (offered.length > 12 || !offered.some((option) => said(option).verbs[0] === 'destroy')))
    return undefined;

  const choices = [...new Map(offered.map((option) => [option.value, option])).values()].map((option) => {
    const label = said(option);
    const value = phrase('the menu value', option.value);
    const better = !label.verbs.some(isMutating) && value.verbs.some(isMutating);
    return { control, value: option.value, said: better ? { ...label, verbs: value.verbs } : label };
  });
  const verbal = choices.filter(({ said: { verbs } }) => verbs.some((verb) => isMutating(verb) || isReading(verb)));
  const mutates = choices.some(({ said: { verbs } }) => verbs.some(isMutating));
  const isMenu = named ? mutates || /bulk|batch/i.test(control.name) : verbal.length > Math.max(1, choices.length / 2);
  const resting = options.findLast(({ selected, disabled }) => selected && !disabled);
  return isMenu && choices.length > 0 ? { fields, choices, resting } : undefined;
}

export function findMenus(fields: Field[]): Menu[] {
  const menus: (Menu | undefined)[] = [];
  const radios = new Map<string, [Field, ...Field[]]>();
  for (const field of fields) {
    const { type, name, element } = field.control;
    if (type === 'select' && !hasAttribute(element, 'multiple')) menus.push(toMenu([field], field.options));
    else if (type === 'radio' && !radios.get(name)?.push(field)) radios.set(name, [field]);
  }
  for (const group of radios.values()) menus.push(toMenu(group, group.map(asOption)));
  return menus.filter((menu) => menu !== undefined);
}
