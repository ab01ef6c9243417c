import { type Json, type JsonObject, KINDS } from '../../../../hardwire/format/types.js';
import { digestOf } from '../judge/text.js';
import { objectSchema, panelAround, place, SUBJECT } from './positions.js';
import type { WrittenVector } from './vector.js';

const SCHEMA_INVALID = 'hardwire_schema_invalid';
const PORT_INVALID = 'hardwire_port_invalid';
const text = { type: 'string' };

const DESCRIBED: JsonObject = {
  ...Object.fromEntries(['number', 'integer', 'boolean', 'null'].map((type) => [type, { type, description: 'D' }])),
  secret: { ...text, writeOnly: true, description: 'D' },
};

const BAD_SCHEMAS: [name: string, requirement: string, schema: Json, path: string][] = [
  ['true', 'SCHEMA-1', true, ''],
  ['null', 'SCHEMA-1', null, ''],
  ['keyword', 'SCHEMA-3', { ...text, title: 'T' }, '.title'],
  ['keyword-below', 'SCHEMA-3', { type: 'array', items: { ...text, format: 'date' } }, '.items.format'],
  ['untyped', 'SCHEMA-4', { description: 'D' }, ''],
  ['type-list', 'SCHEMA-4', { type: ['string'] }, '.type'],
  ['stray-items', 'SCHEMA-5', { type: 'object', items: text }, '.items'],
  ['stray-required', 'SCHEMA-5', { type: 'array', required: [] }, '.required'],
  ['stray-closed', 'SCHEMA-5', { ...text, additionalProperties: false }, '.additionalProperties'],
  ['empty-description', 'SCHEMA-6', { type: 'array', description: '' }, '.description'],
  ['long-description', 'SCHEMA-6', { type: 'object', description: `${'🚢'.repeat(250)}a` }, '.description'],
  ['enum-repeat', 'SCHEMA-7', { type: 'boolean', enum: [true, false, true] }, '.enum'],
  ['enum-type', 'SCHEMA-7', { type: 'number', enum: [2, true] }, '.enum'],
  ['secret-enum-empty', 'SCHEMA-7', { ...text, writeOnly: true, enum: [] }, '.enum'],
  ['secret-number', 'SCHEMA-9', { type: 'integer', writeOnly: false }, '.writeOnly'],
  ['reserved', 'SCHEMA-10', objectSchema({ a: text, prototype: text }), '.properties'],
  ['undeclared', 'SCHEMA-11', objectSchema({ a: text }, ['a', 'toString'], true), '.required'],
  ['open-null', 'SCHEMA-12', { type: 'object', additionalProperties: null }, '.additionalProperties'],
];

const GOOD_SCHEMAS: [name: string, requirement: string, schema: Json, normal?: Json][] = [
  ['defaults', 'NORM-1', { type: 'object', description: ' D ' }, { ...objectSchema(), description: ' D ' }],
  [
    'required',
    'NORM-3',
    objectSchema({ a: text, B: text }, ['a', 'B', 'a']),
    objectSchema({ a: text, B: text }, ['B', 'a']),
  ],
  ['enum', 'NORM-3', { ...text, writeOnly: true, enum: ['b', '', 'B', 'é', 'e\u0301'] }],
  ['descriptions', 'NORM-5', objectSchema(DESCRIBED)],
  ['no-secret', 'NORM-5', { ...text, writeOnly: false }, text],
  ['bare-array', 'NORM-5', { type: 'array', description: '語'.repeat(500) }],
];

const BAD_MEMBERS: [name: string, requirement: string, key: string, value: Json, code: string | string[]][] = [
  ['null-key', 'PORT-1', 'method', null, PORT_INVALID],
  ['summary', 'PORT-4', 'summary', '', [SCHEMA_INVALID, PORT_INVALID]],
  ['reversible', 'PORT-5', 'reversible', 0, PORT_INVALID],
  ['confirmation', 'PORT-6', 'confirmation', '', PORT_INVALID],
  ['parameters', 'PORT-9', 'parameters', [], SCHEMA_INVALID],
  ['precondition', 'PORT-10', 'preconditions', ['a', 'b\n'], [SCHEMA_INVALID, PORT_INVALID]],
  ['expects', 'PORT-11', 'expects', {}, SCHEMA_INVALID],
  ['endpoint', 'PORT-13', 'endpoint', 'http://localhost/x', PORT_INVALID],
];

const SCHEMA_PLACES = ['parameters', 'expects'].flatMap((member) =>
  ['nested', 'item', 'row'].map((position) => ({ member, position })),
);

const badSchemas = BAD_SCHEMAS.flatMap(([name, requirement, bad, at]) =>
  SCHEMA_PLACES.map(({ member, position }): WrittenVector => {
    const { schema, schemaPath } = place(position, bad);
    return {
      id: `sweep-schema-${name}-${member}-${position}`,
      requirement,
      level: 'required',
      op: 'normalize',
      input: { panel: panelAround({ [member]: schema }) },
      expect: { error: { code: SCHEMA_INVALID, path: `${SUBJECT.path}.${member}${schemaPath}${at}` } },
    };
  }),
);

function normalizes(id: string, requirement: string, members: JsonObject, normal = members): WrittenVector {
  const normalized = panelAround(normal);
  const expect = { normalized, digest: digestOf(normalized) };
  return { id, requirement, level: 'required', op: 'normalize', input: { panel: panelAround(members) }, expect };
}

const goodSchemas = GOOD_SCHEMAS.flatMap(([name, requirement, given, normal = given]) =>
  SCHEMA_PLACES.map(({ member, position }) => {
    const members = (schema: Json): JsonObject => ({ [member]: place(position, schema).schema });
    return normalizes(`sweep-normal-${name}-${member}-${position}`, requirement, members(given), members(normal));
  }),
);

const badPorts = BAD_MEMBERS.flatMap(([name, requirement, key, value, code]) =>
  KINDS.map(
    (kind): WrittenVector => ({
      id: `sweep-port-${name}-${kind}`,
      requirement,
      level: 'required',
      op: 'normalize',
      input: { panel: panelAround({ kind, [key]: value }) },
      expect: { error: { code, path: `${SUBJECT.path}.${key}` } },
    }),
  ),
);

const fullPorts = KINDS.map((kind) =>
  normalizes(`sweep-normal-every-member-${kind}`, 'NORM-5', {
    kind,
    reversible: true,
    preconditions: ['a-', 'a1'],
    expects: { type: 'null' },
    endpoint: 'https://B.example:443/a/../b?',
  }),
);

/** Each rule of a schema or a port, in each place where it applies. */
export const PANEL_SWEEPS: readonly WrittenVector[] = [...badSchemas, ...goodSchemas, ...badPorts, ...fullPorts];
