import { argumentKeys } from '../../bindings/argument-keys.js';
import type { Candidate, RequestField, RequestPart } from '../../bindings/candidate.js';
import { PANEL_LIMITS } from '../../format/types.js';
import { hasAttribute } from '../page/element.js';
import type { Control } from '../page/scan.js';
import type { PageText } from '../page/text.js';
import { type FieldGroup, familyOf, toArgument } from './argument.js';
import type { Field } from './field.js';
import { secretFields } from './secrets.js';

/** More would make a tool that no model can use, and a panel too large to digest. */
const MAX_ARGUMENTS = 2000;

export interface Arguments {
  parameters: Candidate['parameters'];
  fields: Record<string, RequestField>;
  /** How each control that stands behind an argument is sent. */
  parts: Map<Control, RequestPart[]>;
  /** The names of controls beyond the most that one port takes. */
  overflow: string[];
}

/** Groups controls by name and sort. Each secret stands alone, so that its own schema is `writeOnly`. */
function groupFields(fields: Field[], about: string): FieldGroup[] {
  const secrets = new Set([...secretFields(fields, about)].map(({ control }) => control.name));
  const groups = new Map<unknown, FieldGroup>();
  for (const field of fields) {
    const family = familyOf(field);
    const secret = (family === 'box' || family === 'select') && secrets.has(field.control.name);
    const alone = secret || (family === 'select' && hasAttribute(field.control.element, 'multiple'));
    const key = alone ? field : `${family} ${field.control.name}`;
    const group = groups.get(key);
    if (group) group.fields.push(field);
    else groups.set(key, { fields: [field], secret });
  }
  return [...groups.values()];
}

export function toArguments(fields: Field[], text: PageText, about: string): Arguments {
  const groups = groupFields(fields, about);
  const nameOf = (group: FieldGroup): string => group.fields[0].control.name;
  const overflow = groups.splice(MAX_ARGUMENTS).map(nameOf);
  const result: Arguments = {
    parameters: { type: 'object', properties: {}, required: [] },
    fields: {},
    parts: new Map(),
    overflow,
  };
  const { properties, required } = result.parameters;
  argumentKeys(groups.map(nameOf)).forEach((key, index) => {
    const group = groups[index] as FieldGroup;
    const { schema, wire, parts } = toArgument(group, key, text);
    properties[key] = schema;
    result.fields[key] = wire;
    for (const [at, { control }] of group.fields.entries()) result.parts.set(control, parts[at] ? [parts[at]] : []);
    const demanded = group.fields.some(({ control }) => hasAttribute(control.element, 'required'));
    if (demanded && required.length < PANEL_LIMITS.required) required.push(key);
  });
  required.sort();
  return result;
}
