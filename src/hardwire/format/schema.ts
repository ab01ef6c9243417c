import { type Complain, checkChoice, checkKeys, checkText } from './problems.js';
import { type ObjectSchema, PANEL_LIMITS, SCHEMA_TYPES, type Schema, type SchemaType } from './types.js';
import { isObject, isReserved, sortedSet } from './values.js';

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
const KEYWORD_TYPES = { items: 'array', properties: 'object', required: 'object', additionalProperties: 'object' };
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
    values.every(HAS_TYPE[type]) &&
    new Set(values).size === values.length
  );
}

function checkObjectKeywords(
  input: Record<string, unknown>,
  path: string,
  depth: number,
  complain: Complain,
): Omit<ObjectSchema, 'type'> {
  const refuse = (keyword: string, detail: string): void =>
    complain({ code: INVALID, path: `${path}.${keyword}`, detail });
  const { properties = {}, required = [], additionalProperties = false } = input;
  const checked: Omit<ObjectSchema, 'type'> = {
    properties: {},
    required: [],
    additionalProperties: additionalProperties === true,
  };

  if (isObject(properties)) {
    for (const name of Object.keys(properties).sort()) {
      if (isReserved(name)) refuse('properties', `${name} is a reserved name`);
      else checked.properties[name] = checkSchema(properties[name], `${path}.properties.${name}`, depth + 1, complain);
    }
  } else refuse('properties', 'must be an object');

  if (Array.isArray(required) && required.length <= PANEL_LIMITS.required) {
    for (const name of required) {
      if (typeof name !== 'string' || !NAME.test(name)) refuse('required', `each name must match ${NAME.source}`);
      else if (!Object.hasOwn(checked.properties, name)) refuse('required', `${name} is not a declared property`);
      else checked.required.push(name);
    }
    checked.required = sortedSet(checked.required);
  } else refuse('required', `must be an array of at most ${PANEL_LIMITS.required} names`);

  if (typeof additionalProperties !== 'boolean') refuse('additionalProperties', 'must be a boolean');
  return checked;
}

/** Checks a schema whose root is at depth 0, and returns its normalized form. */
export function checkSchema(input: unknown, path: string, depth: number, complain: Complain): Schema {
  const refuse = (keyword: string, detail: string): void =>
    complain({ code: INVALID, path: `${path}.${keyword}`, detail });
  const abandon = (detail: string): Schema => {
    complain({ code: INVALID, path, detail });
    return { type: 'null' };
  };
  if (!isObject(input)) return abandon('must be a schema object');
  if (depth > PANEL_LIMITS.schemaDepth) return abandon(`is nested deeper than ${PANEL_LIMITS.schemaDepth}`);
  checkKeys(input, KEYWORDS, INVALID, path, complain);

  const { type, description, items, writeOnly } = input;
  if (type === undefined) return abandon('must have a type');
  if (!checkChoice(type, SCHEMA_TYPES, INVALID, `${path}.type`, complain)) return { type: 'null' };
  for (const [keyword, owner] of Object.entries(KEYWORD_TYPES)) {
    if (input[keyword] !== undefined && type !== owner) refuse(keyword, `is allowed only on type ${owner}`);
  }

  const schema: Schema = { type };
  if (description !== undefined && checkText(description, PANEL_LIMITS.description, `${path}.description`, complain)) {
    schema.description = description;
  }
  if (isEnumOf(type, input.enum)) schema.enum = [...input.enum];
  else if (input.enum !== undefined)
    refuse('enum', `must list 1 to ${PANEL_LIMITS.enum} distinct scalars of type ${type}`);
  if (items !== undefined) schema.items = checkSchema(items, `${path}.items`, depth + 1, complain);
  if (writeOnly !== undefined && (typeof writeOnly !== 'boolean' || type !== 'string')) {
    refuse('writeOnly', 'must be a boolean, and is allowed only on type string');
  }
  if (writeOnly) schema.writeOnly = true;
  return type === 'object' ? { ...schema, ...checkObjectKeywords(input, path, depth, complain) } : schema;
}

/** Checks a port's `parameters`, whose type may be left out. */
export function checkParameters(input: unknown, path: string, complain: Complain): ObjectSchema {
  if (!isObject(input)) return checkSchema(input, path, 0, complain) as ObjectSchema;
  if (input.type !== undefined && input.type !== 'object') {
    complain({ code: INVALID, path: `${path}.type`, detail: 'must be object' });
  }
  return checkSchema({ ...input, type: 'object' }, path, 0, complain) as ObjectSchema;
}
