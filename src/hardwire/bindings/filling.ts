import { HardwireError } from '../format/error.js';
import type { SeenControl, SeenField } from './seen.js';
import { fixedParts, type Values } from './template.js';
import type { BoundField, Step } from './types.js';

/**
 * For some of a control's fields, by their place in its list: the text to enter, the values to choose or tick, or a
 * file's name, media type and content in base64.
 */
export type Filling = { field: number; values: string[] }[];

export const DRIFTED = 'hardwire_page_drifted';
export const RECORD_MISSING = 'hardwire_record_missing';

const familyOf = (type: string): string => (/^(checkbox|radio|select|file)$/.test(type) ? type : 'text');
const offers = ({ options = [] }: SeenField): string[] => options.map(({ value }) => value);

function upload(key: string, { name, type, text, base64 }: Record<string, string | undefined>): string[] {
  const isBase64 = base64 === undefined || /^[\w+/\s-]*=?=?\s*$/.test(base64);
  if (!name || (text === undefined) === (base64 === undefined) || !isBase64 || /[^ -~]/.test(type ?? ''))
    throw new HardwireError('hardwire_params_invalid', key, 'must have a name, and either text or base64');
  const bytes = text === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(text);
  return [name, type ?? (text === undefined ? 'application/octet-stream' : 'text/plain'), bytes.toString('base64')];
}

function choose(key: string, field: SeenField, given: unknown, rows: boolean): string[] {
  if (field.type === 'file') return upload(key, given as Record<string, string>);
  if (typeof given === 'boolean') return given ? offers(field) : [];
  const values = [given].flat().map(String);
  const offered = new Set(offers(field));
  const unknown = field.options && values.find((value) => !offered.has(value));
  if (unknown === undefined) return values;
  if (rows) throw new HardwireError(RECORD_MISSING, key, `the page has no row for ${JSON.stringify(unknown)}`);
  throw new HardwireError(DRIFTED, key, `the page does not offer ${JSON.stringify(unknown)}`);
}

/** Boxes whose names hold the records' ids, as `pick[7]`. All but those asked for are cleared. */
function tickByName(key: string, [before = '', after = '']: string[], fields: SeenField[], given: unknown): Filling {
  const wanted = new Set([given].flat().map((id) => `${before}${id}${after}`));
  const filling = fields.flatMap((field, at) => {
    const inList = field.type === 'checkbox' && field.name.startsWith(before) && field.name.endsWith(after);
    return inList ? [{ field: at, values: wanted.delete(field.name) ? offers(field) : [] }] : [];
  });
  if (wanted.size === 0) return filling;
  throw new HardwireError(RECORD_MISSING, key, 'the page has no row for one of these records');
}

/**
 * Puts a call's arguments into a live control's fields.
 *
 * @throws `hardwire_record_missing`, or `hardwire_page_drifted` if a field or a choice is not there.
 */
export function fillingOf({ fields: bound = {}, choice }: Step, args: Values, { fields = [] }: SeenControl): Filling {
  const taken = new Set<number>();
  const fill = (key: string, { name, type, rows }: BoundField): Filling => {
    const [given, parts] = [Object.hasOwn(args, key) ? args[key] : undefined, fixedParts(name, args)];
    if (parts.length > 1) return given === undefined ? [] : tickByName(key, parts, fields, given);
    const free = fields.flatMap((field, at) =>
      field.name === parts[0] && familyOf(field.type) === familyOf(type) && !taken.has(at) ? [at] : [],
    );
    const [first] = free;
    if (first !== undefined) taken.add(first);
    if (given === undefined) return [];
    if (first === undefined)
      throw new HardwireError(
        rows ? RECORD_MISSING : DRIFTED,
        key,
        rows ? 'the page has no row to tick' : 'the form no longer has this field',
      );
    const field = fields[first] as SeenField;
    const oneEach = Array.isArray(given) && field.type !== 'checkbox' && !field.multiple;
    if (!oneEach) return [{ field: first, values: choose(key, field, given, rows === true) }];
    // Items beyond the page's boxes go with the last, as when a script adds lines.
    return free.slice(0, given.length).map((at, item) => ({
      field: at,
      values: choose(key, fields[at] as SeenField, item === free.length - 1 ? given.slice(item) : given[item], false),
    }));
  };
  const filling = Object.entries(bound).flatMap(([key, field]) => fill(key, field));
  if (!choice) return filling;
  const menu = fields.findIndex((field) => field.name === choice.name && offers(field).includes(choice.value));
  if (menu < 0) throw new HardwireError(DRIFTED, '', `the menu ${choice.name} no longer offers ${choice.value}`);
  return [...filling, { field: menu, values: [choice.value] }];
}
