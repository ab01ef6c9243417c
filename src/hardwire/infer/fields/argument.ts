import type { RequestField, RequestPart } from '../../bindings/candidate.js';
import { PANEL_LIMITS, type Schema } from '../../format/types.js';
import { attribute, hasAttribute } from '../page/element.js';
import { groupLabelOf } from '../page/labels.js';
import { type Option, sentValues } from '../page/options.js';
import { type PageText, tidy } from '../page/text.js';
import { allowsFractions, constraintsOf, describeConstraints, initialValue } from './constraints.js';
import type { Field } from './field.js';

/** The controls of one name and sort, which make one argument. */
export interface FieldGroup {
  fields: [Field, ...Field[]];
  secret: boolean;
}

export interface Argument {
  schema: Schema;
  wire: RequestField;
  /** For each of the group's controls, what it sends, if anything. */
  parts: (RequestPart | undefined)[];
}

interface Shape extends Argument {
  label: string;
  remarks: string[];
}

type Shaper = (group: FieldGroup, key: string, text: PageText) => Shape;

const MAX_NAMED_OPTIONS = 24;

const isList = ({ fields }: FieldGroup): boolean => fields.length > 1 || fields[0].control.name.endsWith('[]');
const wireOf = ({ control }: Field): RequestField => ({ name: control.name, control: control.type });
const arrayOf = (items: Schema): Schema => ({ type: 'array', items });

/** A radio button or checkbox as the option that it is. */
export function asOption({ control: { element }, label }: Field): Option {
  const value = attribute(element, 'value') ?? 'on';
  return { value, label, disabled: false, selected: hasAttribute(element, 'checked') };
}

/** An enum where one fits, and words for the values that do not speak for themselves. */
function choiceOf(options: Option[]): { schema: Schema; values: string[]; remarks: string[] } {
  const offered = options.filter(({ value, disabled }) => value !== '' && !disabled);
  const values = [...new Set(offered.map(({ value }) => value))];
  const fits = values.length > 0 && values.length <= PANEL_LIMITS.enum;
  const glossary = offered
    .slice(0, fits ? MAX_NAMED_OPTIONS : 3)
    .map(({ value, label }) => ({ value: value.slice(0, 60), label: tidy(label, 60) }))
    .filter(({ value, label }) => !fits || (label && label.toLowerCase() !== value.toLowerCase()))
    .map(({ value, label }) => `${value} (${label})`)
    .join(', ');
  const remarks = glossary
    ? [fits ? `Values: ${glossary}.` : `One of ${values.length} values, such as ${glossary}.`]
    : [];
  return { schema: fits ? { type: 'string', enum: values } : { type: 'string' }, values, remarks };
}

const itemParts = ({ fields }: FieldGroup, argument: string): RequestPart[] =>
  fields.map((_, item) => (item === fields.length - 1 ? { argument, item, last: true } : { argument, item }));

const selectShape: Shaper = (group, argument) => {
  const { fields } = group;
  const [first] = fields;
  const { schema, values, remarks } = choiceOf(fields.flatMap(({ options }) => options));
  const sent = fields.flatMap(({ options }) => sentValues(options));
  const multiple = hasAttribute(first.control.element, 'multiple');
  const list = multiple || fields.length > 1;
  const wire = wireOf(first);
  if (sent.length > 0) wire.default = list ? sent : sent[0];
  if (multiple || values.length > PANEL_LIMITS.enum) wire.options = values;
  const parts = fields.length > 1 ? itemParts(group, argument) : [{ argument }];
  return { schema: list ? arrayOf(schema) : schema, wire, parts, label: first.label, remarks };
};

const checkableShape: Shaper = (group, argument, text) => {
  const [first] = group.fields;
  const options = group.fields.map(asOption);
  const checked = sentValues(options);
  // Of controls with one value, one is checked.
  const seen = new Set<string>();
  const parts = options.map(({ value }) =>
    seen.has(value) || !seen.add(value) ? undefined : { argument, checks: value },
  );
  const wire = wireOf(first);
  const radio = first.control.type === 'radio';
  if (!radio && !isList(group)) {
    if (checked.length > 0) wire.default = true;
    return { schema: { type: 'boolean' }, wire, parts, label: first.label, remarks: [] };
  }
  const { schema, values, remarks } = choiceOf(options);
  if (checked.length > 0) wire.default = radio ? checked.at(-1) : checked;
  if (values.length > PANEL_LIMITS.enum) wire.options = values;
  return { schema: radio ? schema : arrayOf(schema), wire, parts, label: groupLabelOf(first.control, text), remarks };
};

const boxShape: Shaper = (group, argument) => {
  const [first] = group.fields;
  const { control } = first;
  const constraints = constraintsOf(control);
  // Only a string can be writeOnly.
  const numeric = !group.secret && group.fields.every(({ control: { type } }) => type === 'number' || type === 'range');
  const schema: Schema = { type: !numeric ? 'string' : allowsFractions(control.element) ? 'number' : 'integer' };
  const list = !group.secret && isList(group);
  const initial = group.fields.map((field) => initialValue(field.control));
  const wire = Object.assign(wireOf(first), constraints);
  if (initial.some(Boolean)) wire.default = list ? initial : initial[0];
  const parts = list ? itemParts(group, argument) : [{ argument, item: 0 }];
  return {
    schema: list ? arrayOf(schema) : schema,
    wire,
    parts,
    label: first.label,
    remarks: describeConstraints(constraints),
  };
};

const SHAPERS: Readonly<Record<string, Shaper>> = {
  select: selectShape,
  radio: checkableShape,
  checkbox: checkableShape,
};

export const familyOf = ({ control }: Field): string => (control.type in SHAPERS ? control.type : 'box');

function describe({ label, remarks }: Shape, first: Field): string {
  const stated = attribute(first.control.element, 'toolparamdescription') || label;
  if (remarks.length === 0 || !stated) return tidy(stated || remarks.join(' '), PANEL_LIMITS.description);
  return tidy(`${stated}${/[.!?。…]$/.test(stated) ? '' : '.'} ${remarks.join(' ')}`, PANEL_LIMITS.description);
}

export function toArgument(group: FieldGroup, key: string, text: PageText): Argument {
  const [first] = group.fields;
  const shape = (SHAPERS[first.control.type] ?? boxShape)(group, key, text);
  const description = describe(shape, first);
  if (description) shape.schema.description = description;
  if (group.secret) {
    (shape.schema.items ?? shape.schema).writeOnly = true;
    if (first.control.type !== 'select') delete shape.wire.default;
  }
  return shape;
}
