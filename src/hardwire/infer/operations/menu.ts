import { asOption } from '../fields/argument.js';
import { type Field, holds } from '../fields/field.js';
import { hasAttribute } from '../page/element.js';
import type { Option } from '../page/options.js';
import { tidy } from '../page/text.js';
import { phrase } from '../words/phrase.js';
import { isMutating, isReading, isTelling } from '../words/verbs.js';
import type { Button } from './button.js';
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
  /** It saves several values of one record, so a list in it is most likely one more of them. */
  edits: boolean;
}

const PLACEHOLDER = /^(-1|0|-+|none|null|noop|__\w+__|)$/i;
const PROMPT = /:$|^--|^(choose|select|please|with selected)\b|actions?$/i;
const MENU_LABEL = /\b(actions?|with selected|with checked)\b/;
/** Names and values that leave no doubt, even in a form that edits a record. */
const PLAIN_MENU_NAME = /^_?(action|do|op|operation|cmd|task)$|bulk|batch/i;
const PLAIN_DELETION = /^(delete|destroy|remove|purge)/i;
const COMPARISON = /^(!?=|[<>]=?)$/;
const MIN_EDITED_FIELDS = 4;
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
  if (options.some(({ value }) => COMPARISON.test(value))) return undefined;
  // A scale of numbered radio buttons in each row, as of permissions, holds that row's value.
  const perRow = !named && first.control.name.endsWith(']') && options.every(({ value }) => /^-?\d*$/.test(value));
  const isPlain = PLAIN_MENU_NAME.test(first.control.name) || options.some(({ value }) => PLAIN_DELETION.test(value));
  if ((perRow && fields.length > 3) || (setting.edits && !isPlain)) return undefined;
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

const isEdited = (field: Field): boolean =>
  !/^(checkbox|radio)$/.test(field.control.type) && !holds(field, 'query') && !holds(field, 'listing');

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
    edits:
      buttons.some(({ label }) => label.verbs[0] === 'change') &&
      // A "Go" would be there to carry a choice out.
      !buttons.some(({ label }) => label.verbs.includes('proceed')) &&
      fields.filter(isEdited).length >= MIN_EDITED_FIELDS,
  };
  return [
    ...lists.map((list) => toMenu(list, list[0].options, setting)),
    ...[...radios.values()].map((group) => toMenu(group, group.map(asOption), setting)),
  ].filter((menu) => menu !== undefined);
}
