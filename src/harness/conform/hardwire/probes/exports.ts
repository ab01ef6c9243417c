import type { Json, JsonObject, Panel, Port } from '../../../../hardwire/format/types.js';
import type { ExportCall } from '../../../adapter/export-call.js';
import { judgeOrigin } from '../judge/address.js';
import { Findings } from '../judge/findings.js';
import { judgePanel, KINDS, LEVELS } from '../judge/panel.js';
import { toolsOf } from '../judge/views.js';
import { FULL_PANEL, origins } from './panel-sites.js';
import { AT, type Check, panelOf, traceFor } from './probe.js';
import { problemChecks } from './problem-lists.js';
import { BLANKS, nearMisses, replaced } from './variants.js';

const gives = (name: string, args: unknown[], value: unknown): Check => [
  { name, args },
  { value, altersArguments: false, holdsUndefined: false },
];
const refuses = (name: string, args: unknown[], code: string, path = ''): Check => [
  { name, args },
  { error: { code: `hardwire_${code}`, path } },
];

const NOT_JSON = 'undefined bigint function symbol symbol-key date instance hole getter item-getter'.split(' ');
const NORMAL = judgePanel(FULL_PANEL, new Findings()) as Panel;
const [PORT] = NORMAL.ports as [Port];
const NULLABLE = {
  ...PORT,
  parameters: { ...PORT.parameters, required: [], properties: { a: { type: 'null', enum: [null] } } },
};
const TOOLS = toolsOf(NORMAL);
const PARAMS = { to_be: 'a', pin: 'ab', other: [{ a: null }] };
const CALL = { panel: FULL_PANEL, port: PORT.id, params: PARAMS, outcome: { status: 'failed' }, at: AT };
const TRACE = traceFor(CALL) as JsonObject;

function originChecks(): Check[] {
  return [...origins(), ...BLANKS].flatMap((text): Check[] => {
    const findings = new Findings();
    const origin = judgeOrigin(text, findings);
    if (findings.undecided) return [];
    return [
      origin
        ? gives('normalizeOrigin', [text], origin)
        : refuses('normalizeOrigin', [text], 'origin_invalid', 'origin'),
    ];
  });
}

function portChecks(): Check[] {
  const badPort = (port: unknown): Check => refuses('validateParams', [port, PARAMS], 'panel_invalid', 'port');
  const after = (changes: ExportCall['changes'], [, expect]: Check): Check => [
    { name: 'validateParams', args: [PORT, PARAMS], changes: changes?.map((it) => ({ ...it, path: [0, ...it.path] })) },
    expect,
  ];
  const breaking = [
    [{ path: ['kind'], value: 'payment' }],
    [{ path: ['parameters', 'properties', 'pin', 'format'], value: 'pin' }],
    [{ path: ['parameters', 'additionalProperties'] }],
    [{ path: ['expects', 'items', 'type'] }, { path: ['expects', 'items', 'kind'], value: 'integer' }],
    [{ path: ['endpoint'] }, { path: ['address'], value: PORT.endpoint }],
    [{ path: ['preconditions', 0], value: 'A' }],
    [{ path: ['preconditions', 1], value: 'a' }],
  ];
  const unwritten = ['confirmation', 'reversible', 'preconditions'].map((key) =>
    replaced(PORT as unknown as Json, [key], undefined),
  );
  return [
    ...[...BLANKS, PORT.id, ...unwritten, { ...PORT, kind: 'none' }].map(badPort),
    gives('validateParams', [NULLABLE, { a: null }], { a: null }),
    // The same port, with other keys than in the call before.
    [
      { name: 'validateParams', args: [PORT, { to_be: 'a' }], changes: [{ path: [1, 'pin'], value: 'ab' }] },
      { value: { to_be: 'a', pin: 'ab' } },
    ],
    [
      {
        name: 'validateParams',
        args: [PORT, { to_be: 'a', b: 0 }],
        changes: [{ path: [1, 'b'] }, { path: [1, 'pin'], value: 0 }],
      },
      refuses('', [], 'params_invalid', '.pin')[1],
    ],
    ...breaking.map((changes) => after(changes, badPort(null))),
    after([], gives('validateParams', [], PARAMS)),
    after(
      [{ path: ['parameters', 'additionalProperties'], value: false }],
      refuses('', [], 'params_invalid', '.other'),
    ),
    after(
      [{ path: ['parameters', 'properties', 'pin', 'enum', 0], value: 'x' }],
      refuses('', [], 'params_invalid', '.pin'),
    ),
  ];
}

const LIMITS: [limit: string, value: Json, size: number, code: string][] = [
  ['maxDepth', [[0]], 2, 'document_too_deep'],
  ['maxValues', { a: [0] }, 3, 'document_too_large'],
  ['maxBytes', { é: '語' }, 12, 'document_too_large'],
  ['maxBytes', '\x01'.repeat(40), 242, 'document_too_large'],
  ['maxBytes', { ['\x01'.repeat(40)]: 0 }, 246, 'document_too_large'],
  ['maxBytes', Array(40).fill(-1.2345678901234567e-6), 1041, 'document_too_large'],
];

const CONSTANTS = {
  PANEL_VERSION: 'hardwire.panel/1',
  TRACE_VERSION: 'hardwire.trace/1',
  PANEL_FILENAME: 'hardwire.panel.json',
  DISCOVERY_PATH: '/.well-known/hardwire.json',
  KINDS,
  CONFIRMATIONS: LEVELS,
  DEFAULT_THRESHOLD: 80,
};
const UNPLACED = replaced(FULL_PANEL, ['ports', 1, 'endpoint'], undefined);
const PASSING = { score: 100, originMatch: true, inventedMutations: 0, unsafeDifferences: [], extraPorts: [] };

/** By the last part of a case's id, in the order of the requirements LIB-1 to LIB-12. */
export const EXPORT_CHECKS: Record<string, () => Check[]> = {
  tools: () => [gives('toolsListResponse', [FULL_PANEL], { tools: TOOLS }), gives('toolName', ['a-b-0'], 'a_b_0')],
  'find-port': () => [
    ...['do_it', 'log_in'].map((name, at) =>
      gives('findPort', [FULL_PANEL, name], { tool: TOOLS[at], port: NORMAL.ports[at] }),
    ),
    ...[...nearMisses('do_it'), 'do-it', '', 'constructor'].map((name) =>
      gives('findPort', [FULL_PANEL, name], undefined),
    ),
    refuses('findPort', [panelOf(), 'a'], 'ports_empty', 'ports'),
  ],
  origin: originChecks,
  'trace-parts': () => [
    gives('redactParams', [PORT.parameters, PARAMS], TRACE.params),
    gives('traceDigest', [TRACE], TRACE.digest),
    gives('traceDigest', [{ ...TRACE, digest: undefined }], TRACE.digest),
  ],
  'not-json': () => [
    ...NOT_JSON.map(($js) => refuses('canonicalJson', [{ a: [{ $js }] }], 'document_invalid')),
    ...[...NOT_JSON, 'cycle', 'nan'].map(($js) =>
      refuses('validateParams', [PORT, { ...PARAMS, other: { $js } }], 'params_invalid'),
    ),
    refuses('canonicalJson', [{ $js: 'cycle' }], 'document_too_deep'),
    refuses('canonicalJson', [{ $js: 'nan' }], 'document_number_invalid'),
    gives('canonicalJson', [{ $js: 'bare-object' }], '{"a":1}'),
    gives('verifyTrace', [{ ...TRACE, revision: { $js: 'cycle' } }], false),
  ],
  limits: () =>
    LIMITS.flatMap(([limit, value, size, code]) => [
      gives('canonicalJson', [value, { [limit]: size }], JSON.stringify(value)),
      refuses('canonicalJson', [value, { [limit]: size - 1 }], code),
    ]),
  'changed-port': portChecks,
  copies: () =>
    [
      gives('normalizePanel', [FULL_PANEL], NORMAL),
      gives('normalizePanel', [NORMAL], NORMAL),
      gives('validateParams', [PORT, PARAMS], PARAMS),
      gives('buildTrace', [CALL], TRACE),
      ...[
        [FULL_PANEL, UNPLACED],
        [UNPLACED, FULL_PANEL],
      ].map((args): Check => [{ name: 'comparePanels', args }, { holdsUndefined: false }]),
    ].map(([call, expect]) => [call, { ...expect, sharesObjects: false }]),
  'odd-calls': () => [
    ...['buildTrace', 'traceDigest'].flatMap((name) =>
      [null, [], 'a'].map((it) => refuses(name, [it], 'trace_invalid')),
    ),
    gives('verifyTrace', [TRACE], true),
    gives('passes', [PASSING], true),
    gives('passes', [{ ...PASSING, error: 'hardwire_infer_failed' }], false),
  ],
  constants: () => Object.entries(CONSTANTS).map(([name, value]) => gives(name, [], value)),
  error: () =>
    Object.entries({ c: ['c'], 'c at p': ['c', 'p'], 'c: d': ['c', '', 'd'], 'c at p: d': ['c', 'p', 'd'] }).map(
      ([message, args]) => {
        const [code, path = '', detail = ''] = args;
        return gives('HardwireError', args, { name: 'HardwireError', message, code, path, detail });
      },
    ),
  problems: problemChecks,
};
