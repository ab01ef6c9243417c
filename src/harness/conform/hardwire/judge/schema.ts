import type { Json, Schema } from '../../../../hardwire/format/types.js';
import { type Findings, type Given, isMembers, isStr, present, RESERVED } from './findings.js';

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const OF_OBJECTS = ['properties', 'required', 'additionalProperties'];
const KEYWORDS = ['type', 'description', 'enum', 'items', 'writeOnly', ...OF_OBJECTS];

/** ARGS-3 and ARGS-4. */
export function isOfType(value: Given, type: Given): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (typeof value === 'number') return type === 'number' && Number.isFinite(value);
  if (value === null) return type === 'null';
  return type === (Array.isArray(value) ? 'array' : typeof value);
}

function isEnum(values: Given, type: Given): boolean {
  const isMember = (value: Json, index: number, all: Json[]): boolean =>
    (value === null || typeof value !== 'object') && isOfType(value, type) && all.indexOf(value) === index;
  return Array.isArray(values) && values.length >= 1 && values.length <= 64 && values.every(isMember);
}

/** The normal form of a schema. It means nothing if a rule was broken. */
export function judgeSchema(given: Given, path: string, depth: number, findings: Findings): Schema | undefined {
  const need = (holds: boolean, rule: number, at = ''): boolean =>
    findings.need(holds, `SCHEMA-${rule}`, 'schema_invalid', path + at);
  if (!need(isMembers(given), 1) || !isMembers(given)) return undefined;
  need(depth !== 5, 2);
  findings.needOnly(KEYWORDS, given, 'SCHEMA-3', 'schema_invalid', path);
  const { type, description, enum: values, items, writeOnly } = given;
  // Without a type, a keyword that belongs to one is a second fault.
  if (need(type !== undefined, 4)) need(TYPES.includes(type as string), 4, '.type');

  need(items === undefined || type === 'array', 5, '.items');
  for (const keyword of OF_OBJECTS) need(given[keyword] === undefined || type === 'object', 5, `.${keyword}`);
  need(description === undefined || isStr(description, 500), 6, '.description');
  need(values === undefined || isEnum(values, type), 7, '.enum');
  need(writeOnly === undefined || (typeof writeOnly === 'boolean' && type === 'string'), 9, '.writeOnly');
  const schema = present({
    type,
    description,
    enum: values,
    items: items === undefined ? undefined : judgeSchema(items, `${path}.items`, depth + 1, findings),
    writeOnly: writeOnly || undefined,
  }) as Schema;
  if (type !== 'object') return schema;

  const { properties = {}, required = [], additionalProperties = false } = given;
  const names = isMembers(properties) ? Object.keys(properties) : [];
  const isRequirable = (name: Json): boolean =>
    typeof name === 'string' && /^[A-Za-z_][A-Za-z0-9_]*$/.test(name) && names.includes(name);
  need(isMembers(properties) && !names.some((name) => RESERVED.includes(name)), 10, '.properties');
  need(Array.isArray(required) && required.length <= 64 && required.every(isRequirable), 11, '.required');
  need(typeof additionalProperties === 'boolean', 12, '.additionalProperties');
  const judged = Object.entries(isMembers(properties) ? properties : {}).map(([name, inner]) => [
    name,
    judgeSchema(inner, `${path}.properties.${name}`, depth + 1, findings),
  ]);
  return {
    ...schema,
    properties: Object.fromEntries(judged),
    required: [...new Set([required].flat() as string[])].sort(),
    additionalProperties: additionalProperties === true,
  };
}
