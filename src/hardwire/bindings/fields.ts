import { PANEL_LIMITS, type Schema } from '../format/types.js';
import { groupBy, withoutDigits } from './group.js';
import { isIdName, isSecretName, looksLikeId } from './looks.js';
import type { SeenControl, SeenField } from './seen.js';
import { LIVE, literal } from './template.js';
import type { BoundField } from './types.js';

/** A field with the schema of its argument. */
export interface FieldArgument {
  /** What the argument's key is made from. */
  name: string;
  bound: BoundField;
  schema: Schema;
  required: boolean;
}

const MAX_NAMED_OPTIONS = 24;

export const described = (text: string): Pick<Schema, 'description'> =>
  text.trim() ? { description: text.trim().slice(0, PANEL_LIMITS.description) } : {};

/** Boxes in rows pick records if their values are ids or a menu acts on them. Otherwise they are a table of settings. */
export function picksRecords({ rows, name, options = [] }: SeenField, { choice }: SeenControl): boolean {
  if (!rows) return false;
  const unlabelled = options.every(({ label }) => !label);
  if (options.length === 1 && /^(on|true|yes|0|1)$/i.test(options[0]?.value ?? '')) {
    return name.endsWith('[]') || (unlabelled && choice !== undefined);
  }
  return choice !== undefined || unlabelled || options.every(({ value }) => looksLikeId(value));
}

/** The name of a row's checkbox as a template, where it holds the record's id: `pick_7`, or `delete[bob]`. */
export function tickName({ rows, type, name, label, options }: SeenField): string | undefined {
  if (!rows || type !== 'checkbox' || options?.length !== 1) return undefined;
  if (/^\D+\d+\D*$/.test(name)) return literal(name).replace(/\d+/, LIVE);
  const unlabelled = !label && /^(on|1)$/.test(options[0]?.value ?? '');
  return unlabelled && /^(del|remove|sel|check|mark|pick)\w*\[[^\]]+\]$/i.test(name)
    ? literal(name).replace(/\[.*/, `[${LIVE}]`)
    : undefined;
}

/** A menu that names ids by titles lists records, and the live app has others. Each call checks the live menu. */
function listsRecords({ type, name, options = [] }: SeenField): boolean {
  const offered = options.filter(({ value }) => value !== '');
  const titled = offered.filter(({ value, label }) => looksLikeId(value) && !label.includes(value));
  return offered.length > 0 && (isIdName(name) || (type === 'select' && titled.length > offered.length / 2));
}

function choiceSchema({ label = '', options = [] }: SeenField, open: boolean): Schema {
  const offered = options.filter(({ value }) => value !== '');
  const values = [...new Set(offered.map(({ value }) => value))];
  const closed = !open && values.length > 0 && values.length <= PANEL_LIMITS.enum;
  const glossary = offered
    .slice(0, MAX_NAMED_OPTIONS)
    .filter((option) => !closed || (option.label && option.label.toLowerCase() !== option.value.toLowerCase()))
    .map((option) => `${option.value} (${option.label})`)
    .join(', ');
  return {
    type: 'string',
    ...(closed && { enum: values }),
    ...described(`${label} ${glossary && `Values: ${glossary}.`}`),
  };
}

/** The content comes with the call: no file of the server's machine is ever read. */
const uploadSchema = (label: string): Schema => ({
  type: 'object',
  ...described(`${label} (a file to upload, with its content as text or base64)`),
  properties: {
    name: { type: 'string' },
    type: { type: 'string', description: 'Its media type.' },
    text: { type: 'string' },
    base64: { type: 'string' },
  },
  required: ['name'],
});

function schemaOf(field: SeenField, repeated: boolean, open: boolean): Schema {
  const { type, name, label = '', multiple, options = [] } = field;
  const list = (schema: Schema): Schema => {
    const { description, ...items } = schema;
    return { type: 'array', items, ...described(description ?? '') };
  };
  if (type === 'file') return uploadSchema(label);
  if (type === 'checkbox' && options.length <= 1 && !name.endsWith('[]'))
    return { type: 'boolean', ...described(label) };
  if (type === 'checkbox' || type === 'radio' || type === 'select') {
    const schema = choiceSchema(type === 'select' ? field : { ...field, label: '' }, open);
    return type === 'checkbox' || multiple || repeated ? list(schema) : schema;
  }
  const secret =
    type === 'password' || (type !== 'textarea' && type !== 'email' && isSecretName(name.replace(/^.*\[(?=.)/, '')));
  const format = /^(text|textarea|password|search|number|range)$/.test(type) ? '' : ` (${type})`;
  const numeric = !secret && (type === 'number' || type === 'range');
  const schema: Schema = {
    type: numeric ? 'number' : 'string',
    ...(secret && { writeOnly: true }),
    ...described(label + format),
  };
  return repeated ? list(schema) : schema;
}

function ticks(name: string, type: string, required: boolean): Omit<FieldArgument, 'name'> {
  const schema: Schema =
    type === 'radio'
      ? { type: 'string', description: 'The id of the record to choose.' }
      : { type: 'array', items: { type: 'string' }, description: 'The ids of the records to tick.' };
  return { bound: { name, type, rows: true }, schema, required };
}

/**
 * The arguments of a control's fields. `others` are the same control elsewhere: a list whose entries differ there
 * has no enum. `template` writes a name with the record's id taken out.
 */
export function fieldArguments(
  control: SeenControl,
  others: SeenControl[],
  script: boolean,
  template: (name: string) => string,
): FieldArgument[] {
  // Above rows whose boxes have names, one without only ticks them all.
  const named = control.fields?.some(({ rows, unnamed }) => rows && !unnamed);
  const usable = (control.fields ?? []).filter(({ unnamed, rows }) => !unnamed || (script && !(rows && named)));
  const entriesOf = ({ options = [] }: SeenField): string => options.map(({ value }) => value).join('\n');
  const lists = groupBy(new Set(others.flatMap(({ fields = [] }) => fields)), ({ name }) => name);
  const open = new Set(lists.filter((same) => new Set(same.map(entriesOf)).size > 1).map((same) => same[0]?.name));
  const sortOf = (field: SeenField): string =>
    field.argument?.key ??
    (field.type === 'password' ? `${field.place}` : `${field.type} ${tickName(field) ?? field.name}`);

  return groupBy(usable, sortOf).map((group): FieldArgument => {
    const field = group[0] as SeenField;
    const { name, type, argument, required = false } = field;
    const acted = control.choice !== undefined;
    const tick = tickName(field);
    if (tick && (group.length > 1 || acted || !field.label))
      return { name: tick.replace(LIVE, ''), ...ticks(tick, type, acted) };
    if (picksRecords(field, control)) return { name: argument?.key ?? name, ...ticks(literal(name), type, acted) };
    const bound = { name: template(name), type };
    const own = bound.name === literal(name);
    const isOpen = open.has(name) || listsRecords(field);
    const schema = argument && !isOpen ? argument.schema : schemaOf(field, group.length > 1, isOpen);
    return { name: own ? (argument?.key ?? name) : withoutDigits(name), bound, schema, required };
  });
}
