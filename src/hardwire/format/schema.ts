import { type Complain, checkChoice, checkKeys, checkText } from './problems.js';
import { type ObjectSchema, PANEL_LIMITS, SCHEMA_TYPES, type Schema, type SchemaType } from './types.js';
import { isObject, isReserved, sortedKeys, sortedSet } from './values.js';

const INVALID = 'hardwire_schema_invalid';
const KEYWORDS = [
  'type',
  'description',
  'enum',
  'items',
  'properties',
  'required',
  'additionalProperties',
  'writeOnly',
];
const OBJECTS_ONLY = 'is allowed only on type object';
/** Stands in for a schema that was refused, while checking goes on. */
const UNUSABLE = {} as Schema;
const NAME = /^[A-Za-z_][A-Za-z0-9_]*$/;

export const HAS_TYPE: Readonly<Record<SchemaType, (value: unknown) => boolean>> = {
  string: (value) => typeof value === 'string',
  number: Number.isFinite,
  integer: Number.isInteger,
  boolean: (value) => typeof value === 'boolean',
  array: Array.isArray,
  object: isObject,
  null: (value) => value === null,
};

function isEnumOf(type: SchemaType, values: unknown): values is NonNullable<Schema['enum']> {
  return (
    type !== 'array' &&
    type !== 'object' &&
    Array.isArray(values) &&
    values.length > 0 &&
    values.length <= PANEL_LIMITS.enum &&
    [...values].every(HAS_TYPE[type]) &&
    new Set(values).size === values.length
  );
}

function checkProperties(input: unknown, path: string, depth: number, complain: Complain): Record<string, Schema> {
  const properties: Record<string, Schema> = {};
  if (!isObject(input)) complain({ code: INVALID, path, detail: 'must be an object' });
  else {
    for (const name of sortedKeys(input)) {
      if (isReserved(name)) complain({ code: INVALID, path, detail: `${name} is a reserved name` });
      else properties[name] = checkSchema(input[name], `${path}.${name}`, depth, complain);
    }
  }
  return properties;
}

function checkRequired(input: unknown, properties: object, path: string, complain: Complain): string[] {
  const refuse = (detail: string): void => complain({ code: INVALID, path, detail });
  const names: string[] = [];
  if (Array.isArray(input) && input.length <= PANEL_LIMITS.required) {
    for (const name of input) {
      if (typeof name !== 'string' || !NAME.test(name)) refuse(`each name must match ${NAME.source}`);
      else if (!Object.hasOwn(properties, name)) refuse(`${name} is not a declared property`);
      else names.push(name);
    }
  } else refuse(`must be an array of at most ${PANEL_LIMITS.required} names`);
  return sortedSet(names);
}

/** Checks a schema whose root is at depth 0, and returns its normal form. An `assumed` type replaces its own. */
export function checkSchema(
  input: unknown,
  path: string,
  depth: number,
  complain: Complain,
  assumed?: SchemaType,
): Schema {
  const refuse = (at: string, detail: string): Schema => {
    complain({ code: INVALID, path: path + at, detail });
    return UNUSABLE;
  };
  if (!isObject(input)) return refuse('', 'must be a schema object');
  if (depth > PANEL_LIMITS.schemaDepth) return refuse('', `is nested deeper than ${PANEL_LIMITS.schemaDepth}`);
  checkKeys(input, KEYWORDS, INVALID, path, complain);

  const { description, enum: choices, items, writeOnly, properties, required, additionalProperties } = input;
  const type = assumed ?? input.type;
  if (type === undefined) return refuse('', 'must have a type');
  if (!checkChoice(type, SCHEMA_TYPES, INVALID, `${path}.type`, complain)) return UNUSABLE;
  if (type !== 'array' && items !== undefined) refuse('.items', 'is allowed only on type array');
  if (type !== 'object') {
    if (properties !== undefined) refuse('.properties', OBJECTS_ONLY);
    if (required !== undefined) refuse('.required', OBJECTS_ONLY);
    if (additionalProperties !== undefined) refuse('.additionalProperties', OBJECTS_ONLY);
  }

  const schema: Schema = { type };
  if (description !== undefined && checkText(description, PANEL_LIMITS.description, `${path}.description`, complain)) {
    schema.description = description;
  }
  if (isEnumOf(type, choices)) schema.enum = [...choices];
  else if (choices !== undefined)
    refuse('.enum', `must list 1 to ${PANEL_LIMITS.enum} distinct scalars of type ${type}`);
  if (items !== undefined) schema.items = checkSchema(items, `${path}.items`, depth + 1, complain);
  if (writeOnly !== undefined && (typeof writeOnly !== 'boolean' || type !== 'string')) {
    refuse('.writeOnly', 'must be a boolean, and is allowed only on type string');
  }
  if (writeOnly) schema.writeOnly = true;
  if (type !== 'object') return schema;

  schema.properties =
    properties === undefined ? {} : checkProperties(properties, `${path}.properties`, depth + 1, complain);
  schema.required =
    required === undefined ? [] : checkRequired(required, schema.properties, `${path}.required`, complain);
  schema.additionalProperties = additionalProperties === true;
  if (additionalProperties !== undefined && typeof additionalProperties !== 'boolean') {
    refuse('.additionalProperties', 'must be a boolean');
  }
  return schema;
}

/** Checks a port's `parameters`, whose type may be left out. */
export function checkParameters(input: unknown, path: string, complain: Complain): ObjectSchema {
  if (isObject(input) && input.type !== undefined && input.type !== 'object') {
    complain({ code: INVALID, path: `${path}.type`, detail: 'must be object' });
  }
  return checkSchema(input, path, 0, complain, 'object') as ObjectSchema;
}
