import type { Json, Schema } from '../../../../hardwire/format/types.js';
import { type Findings, type Given, isMembers, RESERVED } from './findings.js';
import { isOfType } from './schema.js';
import { isWithinLimits } from './text.js';

export const MARK = '[redacted]';

function declared({ properties = {} }: Schema, name: string): Schema | undefined {
  return Object.hasOwn(properties, name) ? properties[name] : undefined;
}

function judgeValue(schema: Schema, value: Given, path: string, findings: Findings): void {
  const need = (holds: boolean, rule: number, at = ''): boolean =>
    findings.need(holds, `ARGS-${rule}`, 'params_invalid', path + at);
  if (!need(isOfType(value, schema.type), path === '' ? 2 : 3)) return;
  need(schema.enum?.some((member) => member === value) ?? true, 5);
  const { items, required = [], additionalProperties } = schema;
  if (Array.isArray(value) && items) {
    for (const [index, item] of value.entries()) judgeValue(items, item, `${path}[${index}]`, findings);
  }
  if (!isMembers(value)) return;
  for (const name of required) need(Object.hasOwn(value, name), 6, `.${name}`);
  for (const [name, member] of Object.entries(value)) {
    const inner = declared(schema, name);
    if (inner) judgeValue(inner, member, `${path}.${name}`, findings);
    else if (need(!RESERVED.includes(name), 8, `.${name}`)) need(additionalProperties === true, 7, `.${name}`);
  }
}

export function judgeArguments(parameters: Schema, params: Given, findings: Findings): void {
  if (params === undefined || !isWithinLimits(params)) findings.undecided = true;
  else judgeValue(parameters, params, '', findings);
}

/** TRACE-8. */
export function redacted(schema: Schema | undefined, value: Json): Json {
  if (!schema) return value;
  if (schema.writeOnly) return MARK;
  if (Array.isArray(value)) return value.map((item) => redacted(schema.items, item));
  if (!isMembers(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [name, redacted(declared(schema, name), member)]),
  );
}

/** BIND-3: the schema that stored arguments meet. */
export function onceRedacted(schema: Schema): Schema {
  const { writeOnly, items, properties = {} } = schema;
  if (writeOnly) return { type: 'string', enum: [MARK] };
  const inner = Object.entries(properties).map(([name, each]) => [name, onceRedacted(each)]);
  return { ...schema, items: items && onceRedacted(items), properties: Object.fromEntries(inner) };
}
