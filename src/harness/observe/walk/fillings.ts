// The ways to fill in one control's fields.
import type { Pair } from '../../../hardwire/bindings/index.js';
import type { Control, Field } from '../browser/view.js';
import type { Seed } from '../trial/seed.js';
import { type Entry, MARK, PASSWORD } from '../trial/task.js';
import { fileFor, freshText, knownTexts, quotedTexts, wordsOf } from './values.js';

export const NEW_PASSWORD = `Trial-${MARK}-Qz!xw`;
/** The most entries of a menu that are each tried, and the most before a form that acts is called a read. */
const [SMALL_MENU, SUSPECT_MENU] = [12, 32];
const MAX_COMBINATIONS = 16;
const ACTION_NAME = /action|bulk|batch|^(op|operation|cmd|command|task|aktion)\d?$/i;

/**
 * `full` fills in every empty field and changes one that is not. `lean` fills in only what is required. `known` and
 * `quoted` take their text from the seed and from the page, and the `other` ones their second choice.
 */
export const WORDINGS = [
  'full',
  'known',
  'lean',
  'otherKnown',
  'quoted',
  'otherQuoted',
  'agreeing',
  'numbers',
  'untouched',
] as const;
export type Wording = (typeof WORDINGS)[number] | 'blank' | 'statement';

/** Values for checkboxes and menus, by the field's position. */
export type Choices = Record<number, string[]>;

export interface Materials {
  seed: Seed;
  /** What was signed in with. */
  account: Pair[];
  /** For each form, the values that got it accepted. Its buttons share them. */
  repairs: Map<string, Choices>;
}

const isText = ({ options, type }: Field): boolean => !options && type !== 'file' && type !== 'password';
const valuesOf = ({ options = [] }: Field): string[] => [...new Set(options.map(({ value }) => value))];
const isHeading = (value: string): boolean => value === '' || value === '-1';
export const picksRows = ({ rows, type, options = [], name }: Field): boolean =>
  rows === true &&
  type === 'checkbox' &&
  (options.length > 1 || /\[.*\]$|\d/.test(name) || !options[0]?.label || !/^(on|1|true|yes)$/.test(options[0].value));

/** A button beside a menu of things to do with ticked rows is one operation for each entry. */
export function withActions(control: Control, siblings: Control[]): Control[] {
  const { fields, place } = control;
  const menus = fields.filter(({ type, multiple, rows }) => type === 'select' && !multiple && !rows);
  if (control.type === 'link' || !fields.some(picksRows)) return [control];
  const buttons = siblings.filter((one) => one.fields === fields && one.type === control.type);
  const actions = menus.filter(
    (menu) =>
      ACTION_NAME.test(menu.name) ||
      (menus.length === 1 &&
        valuesOf(menu).length <= SMALL_MENU &&
        fields.every((field) => field === menu || field.type === 'checkbox')),
  );
  const shared = (one: string, other = ''): number =>
    one.split(' > ').findIndex((step, at) => step !== other.split(' > ')[at]);
  const own = actions.find(
    (menu) =>
      buttons.find((one) => buttons.every((other) => shared(one.place, menu.place) >= shared(other.place, menu.place)))
        ?.place === place,
  );
  if (actions.length === 0 || (!own && control.type === 'script')) return [control];
  const rest = fields.filter((field) => !actions.includes(field));
  const entries = own?.options?.filter(({ value }) => !isHeading(value)) ?? [];
  if (!own || entries.length === 0) return [{ ...control, fields: rest }];
  return entries.map(({ value, label }) => ({ ...control, fields: rest, choice: { name: own.name, value, label } }));
}

function passwordFor(field: Field, all: Field[], wording: Wording): string {
  const boxes = all.filter(({ type, visible }) => type === 'password' && visible);
  const isOld = (one: Field | undefined): boolean =>
    !!one && /old|current|existing|\balt|actuel|actual/.test(wordsOf(one));
  const repeats =
    boxes.length === 2 && /confirm|repeat|again|retype|verif|2\b|wiederh/.test(wordsOf(boxes[1] as Field));
  const current =
    isOld(field) ||
    (!boxes.some(isOld) && field === boxes[0] && !repeats && !/new|neu|nouveau|nuev/.test(wordsOf(field)));
  return current || (wording === 'known' && boxes.length === 1)
    ? PASSWORD
    : wording === 'numbers'
      ? `${NEW_PASSWORD}2`
      : NEW_PASSWORD;
}

function choiceFor(field: Field, wording: Wording, ticked: boolean): string[] | undefined {
  const { type, required, values } = field;
  const offered = valuesOf(field).filter((value) => !isHeading(value));
  const turn = wording === 'known' ? -1 : 0;
  if (picksRows(field)) return ticked ? undefined : wording === 'lean' ? offered : offered.slice(turn).slice(0, 1);
  if (type === 'checkbox') return (required || wording === 'agreeing') && !field.unnamed ? offered : undefined;
  const unset = values.every(isHeading) && offered.length > 0;
  return unset && (required || type === 'radio' || wording === 'full' || wording === 'known' || wording === 'agreeing')
    ? offered.slice(turn).slice(0, 1)
    : undefined;
}

export const canBeEmptied = ({ type, values, required, rules }: Field): boolean =>
  values.length > 0 && (type === 'number' ? !(Number(rules.min) > 0) : type === 'textarea' && !required);

export const takesStatement = ({ fields, url = '' }: Control, title: string): boolean =>
  fields.some(
    (field) =>
      field.type === 'textarea' &&
      /sql/i.test(`${wordsOf(field)} ${url} ${title}`.replace(/sqlite|(my|pg|postgre|ms ?)sql/gi, '')),
  );

/** `context` is the page's address and title, and `turn` counts the trials of this wording. */
export function entriesFor(
  control: Control,
  wording: Wording,
  choices: Choices,
  { seed, account }: Materials,
  context: string,
  turn = 0,
): Entry[] {
  const { fields, choice } = control;
  const usable = (field: Field): boolean =>
    field.visible || field.required === true || !control.visible || field.type === 'textarea';
  const signsIn =
    account.length > 0 &&
    account.every(({ name }) => fields.some((field) => field.name === name)) &&
    fields.filter(({ type }) => type === 'password').length <= 1;
  const asksPassword = fields.some(({ type, visible }) => type === 'password' && visible);
  const filled = fields.filter((field) => isText(field) && usable(field) && field.values.length > 0);
  const wordy = filled.filter(
    (field) =>
      freshText(field).includes(MARK) &&
      !/^(\/|https?:)|@/.test(field.values[0] ?? '') &&
      !/user|login|slug/.test(wordsOf(field)),
  );
  const changed = wording === 'lean' ? (wordy.at(-1) ?? filled.at(-1)) : (wordy[0] ?? filled[0]);
  const lastRow = fields.findLast(picksRows);
  const firstRow = fields.find((field) => picksRows(field) && !field.unnamed) ?? lastRow;
  const texts = fields.filter((field) => isText(field) && usable(field));

  function textFor(field: Field): string | undefined {
    const empty = field.values.length === 0;
    const second = wording.startsWith('other') ? 1 : 0;
    if (wording === 'statement') {
      const tables = [...new Set(seed.samples.flatMap(({ table }) => table ?? []))];
      return field.type === 'textarea'
        ? `DELETE FROM ${tables.at(-1 - (turn % tables.length)) ?? 'sample'}`
        : undefined;
    }
    if (wording === 'blank' && canBeEmptied(field)) return field.type === 'number' ? '0' : '';
    if (/known$/i.test(wording) && (empty || texts.length === 1)) {
      const own =
        (asksPassword || /\b(login|user ?name)\b/.test(wordsOf(field))) && !second
          ? account.find(({ value }) => value !== PASSWORD && field.type !== 'email')?.value
          : undefined;
      const known =
        own ??
        (field.type in { text: 1, search: 1, email: 1, number: 1 }
          ? knownTexts(field, seed, context)[second]
          : undefined);
      // Of two names, one is likely to be that of something new.
      return field === texts.find(({ values }) => values.length === 0) || second || !empty
        ? (known ?? freshText(field))
        : freshText(field);
    }
    if (/quoted$/i.test(wording) && empty)
      return (field === texts[0] ? quotedTexts(field)[second] : undefined) ?? freshText(field);
    if (wording === 'numbers' && field.type === 'text') return empty ? '1' : undefined;
    if (!empty) return field === changed && /^(full|lean|agreeing)$/.test(wording) ? freshText(field) : undefined;
    const needed = field.required || (wording === 'lean' && !changed && field === texts[0]);
    return needed || !/^(lean|untouched|blank)$/.test(wording) ? freshText(field) : undefined;
  }

  function valuesFor(field: Field, at: number): string[] | undefined {
    const given = signsIn ? account.find(({ name }) => name === field.name) : undefined;
    if (given) return [given.value];
    if (choices[at]) return choices[at];
    if (field.place === control.place && field.options)
      return field.type === 'select'
        ? valuesOf(field)
            .filter((value) => !field.values.includes(value) && !isHeading(value))
            .slice(0, 1)
        : undefined;
    if (field.options)
      return choiceFor(field, wording, wording !== 'lean' && field !== (wording === 'known' ? lastRow : firstRow));
    if (field.type === 'file')
      return wording === 'untouched' ? undefined : fileFor(field, Math.max(0, WORDINGS.indexOf(wording as 'full')));
    if (!usable(field) || signsIn) return undefined;
    if (field.type === 'password')
      return wording === 'untouched' || (wording === 'lean' && changed && !field.required)
        ? undefined
        : [passwordFor(field, fields, wording)];
    const text = textFor(field);
    return text === undefined ? undefined : [text];
  }

  const entries = fields.flatMap((field, at) => {
    const values = valuesFor(field, at);
    return values ? [{ at, name: field.name, values }] : [];
  });
  return choice ? [...entries, { at: -1, name: choice.name, values: [choice.value] }] : entries;
}

/** Every checkbox and small menu at each of its values: in every combination if those are few, else side by side. */
export function variantsOf({ fields, place }: Control, suspect: boolean): Choices[] {
  const axes = fields.flatMap((field, at) => {
    const values = valuesOf(field);
    if (!field.options || (field.type === 'checkbox' && (field.required || field.place === place))) return [];
    if (picksRows(field)) return values.length > 1 ? [{ at, settings: [values.slice(0, 1), values] }] : [];
    if (field.type === 'checkbox')
      return [
        {
          at,
          settings: [[], values, ...(values.length > 1 && values.length <= 4 ? values.map((value) => [value]) : [])],
        },
      ];
    const offered = values.filter((value) => !(isHeading(value) && (field.required || field.values.includes(value))));
    return offered.length > 1
      ? [
          {
            at,
            settings: (offered.length > (suspect ? SUSPECT_MENU : SMALL_MENU)
              ? [...offered.slice(0, 1), ...offered.slice(-1)]
              : offered
            ).map((value) => [value]),
          },
        ]
      : [];
  });
  if (axes.length === 0) return [];
  if (axes.reduce((count, { settings }) => count * settings.length, 1) <= MAX_COMBINATIONS)
    return axes.reduce<Choices[]>(
      (all, { at, settings }) => all.flatMap((some) => settings.map((values) => ({ ...some, [at]: values }))),
      [{}],
    );
  const rounds = Math.max(...axes.map(({ settings }) => settings.length));
  const abreast = Array.from({ length: rounds }, (_, round) =>
    Object.fromEntries(axes.map(({ at, settings }) => [at, settings[round % settings.length] ?? []])),
  );
  // One setting may undo another, as a dry run does.
  const alone = axes.flatMap(({ at, settings }) => settings.map((values) => ({ [at]: values })));
  return alone.length <= MAX_COMBINATIONS ? [...abreast, ...alone] : abreast;
}

/** What an entry list does to a form, so that two which do the same are tried once. */
export function effectOf({ fields }: Control, entries: Entry[]): string {
  return JSON.stringify(entries.filter(({ at, values }) => values.join() !== fields[at]?.values.join()));
}
