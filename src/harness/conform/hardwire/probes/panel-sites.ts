import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import type { Given } from '../judge/findings.js';
import { KINDS, LEVELS } from '../judge/panel.js';
import { panelOf, type Site } from './probe.js';
import {
  depths,
  enums,
  FOREIGN_KEYWORDS,
  KEYWORDS,
  keywordsByType,
  membersByType,
  namedProperties,
  objectOf,
  requiredLists,
  TYPES,
} from './schemas.js';
import { around, BLANKS, lengths, names, nearMisses, prose, spellings, strayKeys, vocabulary } from './variants.js';

const text = { type: 'string' };
const bare = (id: string): JsonObject => ({ id, kind: 'read', summary: 'S' });

/** It has every optional member. Calls go to the first port, and variants into the second. */
export const FULL_PANEL: JsonObject = {
  ...panelOf(bare('log-in'), {
    id: 'do-it',
    kind: 'write',
    summary: 'Café bill',
    reversible: true,
    confirmation: 'user',
    parameters: {
      type: 'object',
      properties: { pin: { ...text, description: 'Café pin', enum: ['ab', 'cd'], writeOnly: true }, to_be: text },
      required: ['to_be'],
      additionalProperties: true,
    },
    preconditions: ['signed-in'],
    expects: { type: 'array', items: { type: 'integer' } },
    endpoint: '/do-it',
  }),
  title: 'Café shop',
  revision: 'Café 1',
  auth: { loginPort: 'log-in', note: 'Café note' },
};

export const PORT = ['ports', 1];
const ROOT = [...PORT, 'parameters'];
export const PIN = [...ROOT, 'properties', 'pin'];
const PORT_KEYS = Object.keys((FULL_PANEL.ports as Json[])[1] as JsonObject);
const IN_ADDRESSES = [...'\0\t\x1f !#%?@\\~\x7f\x80\xa0\u2028'];
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const NEAR_LOOPBACK = [
  'a.localhost',
  'localhost.a.example',
  '127.0.0.2',
  '127.0.0.10',
  '0.0.0.0',
  '[::]',
  '[::2]',
  '10.0.0.1',
];

export const origins = (): string[] => [
  ...lengths(2048, 'https://'),
  ...[...LOOPBACK, ...NEAR_LOOPBACK].flatMap((host) => [`http://${host}`, `https://${host}:8443`]),
  ...LOOPBACK.flatMap((host) => [`http://${host}:80/`, `http://${host}:443`]),
  ...LOOPBACK.flatMap((host) => [`${host}x`, `${host}0`, `${host}-a.example`, `x${host}`].map((it) => `http://${it}`)),
  ...[':0', ':80', ':443', ':4430', ':65535', ':65536', '//', '/a', '.', '.b'].map((end) => `https://a.example${end}`),
  ...IN_ADDRESSES.map((char) => `https://a.example/${char}`),
  ...['https://www.a.example', 'https://A.Example', 'https://café.example', 'wss://a.example', 'https:/a.example'],
];

const endpoints = (): string[] => [
  ...lengths(2048, '/'),
  ...lengths(2048, 'https://b.example/'),
  ...IN_ADDRESSES.flatMap((char) => [`/a${char}b`, `https://b.example/${char}`]),
  ...[
    '/',
    '//',
    '//b.example',
    '/a//b',
    '/../a',
    '/a/./b',
    '/{id}',
    '/a?',
    '/%zz',
    '/a?b=1&a=2',
    './a',
    '?a',
    'https://',
  ],
  ...['https://a.example/do-it', 'https://B.example:443', 'https://u@b.example', 'https://:p@b.example', 'https:/a'],
  ...['http://b.example/', 'http://localhost/', 'HTTPS://b.example/', 'httpsx://b.example/', 'https://b.example:65536'],
];

const UNCONFIRMED = { kind: 'write', reversible: true, confirmation: 'none' };

function portLists(): Json[] {
  const many = names(256).map(bare);
  const lastBroken = [{ ...bare('z'), kind: 'none' }, bare('n0')];
  return [
    ...around(256).map((count) => [bare('log-in'), ...names(count - 1).map(bare)]),
    ...lastBroken.map((last) => [bare('log-in'), ...many.slice(0, 254), last]),
    // Every list in a result is then as long as it can be, and sorts differently by number or by locale.
    ['log-in', 'n-9', ...names(254)].map((id) => ({ ...bare(id), ...UNCONFIRMED })),
    [bare('log-in'), bare('log-in')],
    [bare('log-in'), bare('a'), { ...bare('log-in'), kind: 'payment' }],
    ['log-in', 'login', 'log', 'log-in-2', 'log-in-10', 'log0', 'constructor', 'prototype'].map(bare),
  ];
}

function effects(port: Given): Json[] {
  const { reversible: _reversible, confirmation: _confirmation, ...rest } = port as JsonObject;
  return KINDS.flatMap((kind) =>
    [{}, { reversible: false }, { reversible: true }].flatMap((reversible) =>
      [{}, ...LEVELS.map((confirmation) => ({ confirmation }))].map((level) => ({
        ...rest,
        kind,
        ...reversible,
        ...level,
      })),
    ),
  ) as Json[];
}

/** The longest ids, where they are declared and where they are referred to, whole or by a longer or shorter text. */
const longIds = (): Json[] =>
  [63, 64].flatMap((length) =>
    around(length).map((used) => ({ ...panelOf(bare('a'.repeat(length))), auth: { loginPort: 'a'.repeat(used) } })),
  );

export const PANEL_SITES: Site[] = [
  ['panel', 'PANEL-1', []],
  [
    'version',
    'PANEL-2',
    ['panel'],
    () => ['hardwire.panel/2', 'hardwire.panel/01', 'hardwire-panel/1', 'hardwire.trace/1'],
  ],
  ['panel-keys', 'PANEL-3', [], (it) => strayKeys(it, Object.keys(FULL_PANEL), ['description', 'version', 'digest'])],
  ['origin', 'ORIGIN-1', ['origin'], origins],
  ['ports', 'PANEL-5', ['ports'], portLists],
  ['title', 'PANEL-7', ['title'], () => prose(120)],
  ['revision', 'PANEL-8', ['revision'], () => prose(128)],
  ['auth', 'PANEL-9', ['auth'], (it) => strayKeys(it, ['loginPort', 'note'], ['type', 'description'])],
  ['login-port', 'PANEL-10', ['auth', 'loginPort'], () => ['do-it', 'toString', { id: 'log-in' }]],
  ['long-ids', 'PANEL-10', [], longIds],
  ['note', 'PANEL-11', ['auth', 'note'], () => prose(500)],
  ['port', 'PORT-1', PORT, (it) => strayKeys(it, PORT_KEYS, ['description', 'name', 'title', 'method'])],
  ['id', 'PORT-2', [...PORT, 'id'], () => [...lengths(64), ...spellings(), 'b--b', 'b-0', 'b-b-b']],
  ['kind', 'PORT-3', [...PORT, 'kind'], () => ['read-only', 'delete', 'toString']],
  ['kind-words', 'PORT-3', PORT, () => vocabulary(KINDS).map((kind) => ({ ...bare('a'), kind }))],
  ['summary', 'PORT-4', [...PORT, 'summary'], () => prose(280)],
  ['reversible', 'PORT-5', [...PORT, 'reversible'], () => ['false']],
  ['confirmation', 'PORT-6', [...PORT, 'confirmation'], () => [...vocabulary(LEVELS), 'admin', 'toString']],
  ['floor', 'PORT-8', PORT, effects],
  ['parameters', 'PORT-9', ROOT, (it) => strayKeys(it, [], FOREIGN_KEYWORDS)],
  ['parameters-type', 'PORT-9', [...ROOT, 'type'], () => TYPES],
  [
    'preconditions',
    'PORT-10',
    [...PORT, 'preconditions'],
    () => [names(1025), [...names(300), 'A'], ['b', 'a-', 'b', 'a']],
  ],
  ['precondition', 'PORT-10', [...PORT, 'preconditions', 0], () => [...lengths(64), ...spellings(), 'b--b']],
  ['expects', 'PORT-11', [...PORT, 'expects'], () => [...TYPES.map((type) => ({ type })), { properties: {} }]],
  ['endpoint', 'PORT-13', [...PORT, 'endpoint'], endpoints],
  ['parameters-depth', 'SCHEMA-2', ROOT, depths],
  ['expects-depth', 'SCHEMA-2', [...PORT, 'expects'], depths],
  ['keywords', 'SCHEMA-3', PIN, (it) => strayKeys(it, KEYWORDS, FOREIGN_KEYWORDS)],
  [
    'type',
    'SCHEMA-4',
    [...PORT, 'expects', 'items', 'type'],
    () => ['int', 'float', 'bool', 'any', ['integer', 'null']],
  ],
  ['type-words', 'SCHEMA-4', PIN, () => vocabulary(TYPES).map((type) => ({ type }))],
  ['members-by-type', 'SCHEMA-6', PIN, membersByType],
  ['keywords-by-type', 'SCHEMA-5', PIN, keywordsByType],
  ['description', 'SCHEMA-6', [...PIN, 'description'], () => prose(500)],
  ['enum', 'SCHEMA-7', [...PIN, 'enum'], enums],
  [
    'enum-by-type',
    'SCHEMA-7',
    PIN,
    () => TYPES.flatMap((type) => [...BLANKS, 1.5].map((it) => ({ type, enum: [it] }))),
  ],
  ['items', 'SCHEMA-8', [...PORT, 'expects', 'items']],
  ['write-only', 'SCHEMA-9', [...PIN, 'writeOnly']],
  [
    'properties',
    'SCHEMA-10',
    PIN,
    () => [...BLANKS.map((properties) => ({ type: 'object', properties })), objectOf(names(300), [])],
  ],
  ['property-names', 'SCHEMA-10', PIN, namedProperties],
  ['required', 'SCHEMA-11', [...ROOT, 'required'], () => nearMisses('to_be').map((name) => [name])],
  ['required-names', 'SCHEMA-11', PIN, requiredLists],
  ['open', 'SCHEMA-12', [...ROOT, 'additionalProperties'], () => [text]],
];
