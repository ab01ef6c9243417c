import { asOption } from '../fields/argument.js';
import type { Field } from '../fields/field.js';
import { hasAttribute } from '../page/element.js';
import type { Option } from '../page/options.js';
import { tidy } from '../page/text.js';
import { isMutating, isReading, isTelling } from '../words/verbs.js';
import type { Button } from './button.js';
import { phrase } from './phrase.js';
import { isSelectorName, type Selection } from './selector.js';

/** A select or group of radio buttons whose values are operations, as in a table's bulk actions. */
export interface Menu {
  fields: Field[];
  choices: Selection[];
  /** What it sends while another button is pressed. */
  resting: Option | undefined;
}

/** What the rest of the form suggests. */
interface Setting {
  /** It has checkboxes, which may pick the rows to act on. */
  ticks: boolean;
  /** Every button says that it only reads. */
  onlyReads: boolean;
  /** Several buttons each name their own operation, so none is left to carry out a choice. */
  spokenFor: boolean;
}

const PLACEHOLDER = /^(-1|0|-+|none|null|noop|)$/i;
const PROMPT = /:$|^--|^(choose|select|please|with selected)\b|actions?$/i;
const MENU_LABEL = /\b(actions?|with selected|with checked)\b/;
const MAX_CHOICES = 64;
const MAX_UNNAMED_CHOICES = 12;

function toChoice({ control }: Field, { label, value }: Option): Selection {
  const shown = phrase('the menu choice', tidy(label, 100) || tidy(value, 100));
  const { verbs } = shown.verbs.some(isMutating) ? shown : phrase('', value);
  return { control, value, said: verbs.some(isMutating) ? { ...shown, verbs } : shown };
}

function toMenu(fields: [Field, ...Field[]], options: Option[], setting: Setting): Menu | undefined {
  const [first] = fields;
  const named = isSelectorName(first.control.name) || MENU_LABEL.test(first.labelWords);
  if (options.length > (named ? MAX_CHOICES : MAX_UNNAMED_CHOICES)) return undefined;
  if (!named && (setting.onlyReads || setting.spokenFor)) return undefined;
  const offered = options.filter(
    ({ value, label, disabled }, at) =>
      !disabled && !PLACEHOLDER.test(value) && !(at === 0 && PROMPT.test(label.slice(0, 100).trim())),
  );
  const resting = options.findLast(({ selected, disabled }) => selected && !disabled);
  // A log's filter lists "delete" among the actions to look for.
  if (setting.onlyReads && !setting.ticks && resting && /^(all|any|)$/i.test(resting.value)) return undefined;

  const choices = [...new Map(offered.map((option) => [option.value, toChoice(first, option)])).values()];
  const count = (test: typeof isTelling): number => choices.filter(({ said }) => said.verbs.some(test)).length;
  const destroys = choices.some(({ said }) => said.verbs[0] === 'destroy');
  const mostlyVerbs = 2 * count(isTelling) > choices.length;
  const bulk = setting.ticks && (count(isMutating) > 0 || /action|bulk|batch/i.test(first.control.name));
  const isMenu = named
    ? destroys || bulk || (mostlyVerbs && count(isMutating) > 0)
    : destroys && mostlyVerbs && (choices.length > 1 || setting.ticks);
  return isMenu && choices.length > 0 ? { fields, choices, resting } : undefined;
}

export function findMenus(fields: Field[], buttons: Button[]): Menu[] {
  const lists: [Field, ...Field[]][] = [];
  const radios = new Map<string, [Field, ...Field[]]>();
  for (const field of fields) {
    const { type, name, element } = field.control;
    if (type === 'select' && !hasAttribute(element, 'multiple')) lists.push([field]);
    else if (type === 'radio' && !radios.get(name)?.push(field)) radios.set(name, [field]);
  }
  if (lists.length + radios.size === 0) return [];
  const setting: Setting = {
    ticks: fields.some(({ control }) => control.type === 'checkbox'),
    onlyReads: buttons.length > 0 && buttons.every(({ label }) => label.verbs.some(isReading)),
    spokenFor: buttons.length > 1 && buttons.every(({ label }) => label.verbs.some(isTelling)),
  };
  return [
    ...lists.map((list) => toMenu(list, list[0].options, setting)),
    ...[...radios.values()].map((group) => toMenu(group, group.map(asOption), setting)),
  ].filter((menu) => menu !== undefined);
}
