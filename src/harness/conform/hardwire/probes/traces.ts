import type { JsonObject } from '../../../../hardwire/format/types.js';
import { type Given, isMembers } from '../judge/findings.js';
import { KINDS, LEVELS } from '../judge/panel.js';
import { digestOf } from '../judge/text.js';
import { sealed } from '../judge/trace.js';
import { AT, type Probe, panelOf, type Site, traceFor, variantsAt } from './probe.js';
import { around, lengths, nearMisses, prose, replaced, spellings, strayKeys, valueAt, vocabulary } from './variants.js';

const STATUSES = ['succeeded', 'failed', 'unknown', 'refused'];
const parameters = { properties: { a: { type: 'string' } } };
const PANEL = {
  ...panelOf(
    { id: 'look', kind: 'read', summary: 'Peek' },
    { id: 'do-it', kind: 'write', summary: 'S', endpoint: '/do', parameters },
    { id: 'do-it-all', kind: 'payment', summary: 'S', parameters },
  ),
  revision: 'Café 1',
};
const CALL: JsonObject = {
  panel: PANEL,
  port: 'do-it',
  params: { a: 'b' },
  outcome: { status: 'failed', code: 'Café shut', resultDigest: digestOf(null) },
  at: AT,
  actor: 'Café bot',
};

const changedAt = (text: string, index: number, chars: string): string[] =>
  [...chars].map((char) => text.slice(0, index) + char + text.slice(index + 1));

function digests(value: Given): string[] {
  const digest = String(value);
  const hex = digest.slice(7);
  return [
    ...[7, 39, 70].flatMap((index) => changedAt(digest, index, '/09:`afgA')),
    ...['', 'sha256', 'sha256-', 'SHA256:', 'sha512:', 'sha256:0x'].map((start) => start + hex),
    ...[`sha256:${hex.toUpperCase()}`, `sha256:${'0'.repeat(64)}`, 'sha256:', digest.slice(0, 39), digest + hex],
  ];
}

const instants = (): string[] => [
  ...[...AT].flatMap((_, index) => [...changedAt(AT, index, '09x'), AT.slice(0, index) + AT.slice(index + 1)]),
  ...['.000Z', '.999Z', '.1Z', '.12Z', ',123Z', '.123456Z', '+00:00', '-00:00', '.123', 'ZZ'].map((end) =>
    AT.replace('Z', end),
  ),
  ...['23:59:59', '24:00:00', '00:60:00', '23:59:60', '05:06'].map((time) => `2027-12-31T${time}Z`),
  ...['2027-13-01', '2000-02-29', '2100-02-29', '9999-12-31', '+002027-03-04', '２027-03-04'].map(
    (day) => `${day}T00:00:00Z`,
  ),
  ...[AT.replace('T', ' '), AT.slice(0, 10), AT.replace(/[-:]/g, '')],
];

/** The members that a trace takes from its call. */
const CALL_SITES: Site[] = [
  [
    'outcome',
    'TRACE-3',
    ['outcome'],
    (it) => strayKeys(it, ['status', 'code', 'resultDigest'], ['message', 'result', 'error']),
  ],
  ['status', 'TRACE-3', ['outcome', 'status'], () => [...vocabulary(STATUSES), 'ok', 'success']],
  ['code', 'TRACE-3', ['outcome', 'code'], () => prose(128)],
  ['result-digest', 'TRACE-3', ['outcome', 'resultDigest'], digests],
  ['time', 'TRACE-4', ['at'], () => [...instants(), Date.parse(AT)]],
  ['actor', 'TRACE-6', ['actor'], () => [...prose(128), 'agent']],
  ['params', 'TRACE-7', ['params']],
];

const ids = (): string[] => [
  ...nearMisses('look'),
  'do-it-a',
  'do-it-all',
  'it',
  'Peek',
  '/do',
  '*',
  '.*',
  'toString',
  '__proto__',
];
const portObjects = (): Given[] =>
  [
    ...[...ids(), ...nearMisses('do-it'), null, ['do-it'], { id: 'do-it' }].map((id) => ({ id })),
    ...[{ name: 'do-it' }, { ID: 'do-it' }, { id: 'do-it', kind: 'read', confirmation: 'none', parameters: {} }],
  ] as Given[];
const effects = (): Given[] =>
  KINDS.flatMap((kind) => LEVELS.map((confirmation) => ({ id: 'do-it', kind, confirmation })));
const otherOrigins = (): string[] => [
  ...[
    'https://a.example:443',
    'https://A.example',
    'https://a.example:8443',
    'https://b.a.example',
    'https://café.example',
  ],
  ...['http://a.example', 'http://localhost', 'http://localhost:80', 'http://[::1]:8', ...lengths(2048, 'https://')],
];

const TRACE_SITES: Site[] = [
  ['root', 'VERIFY-2', [], (it) => strayKeys(it, Object.keys(it ?? {}), ['signature', 'id', 'origin', 'result'])],
  ['version', 'VERIFY-3', ['trace'], () => ['hardwire.trace/2', 'hardwire.trace/01', 'hardwire.panel/1']],
  ['origin', 'VERIFY-4', ['panel'], otherOrigins],
  ['panel-digest', 'VERIFY-5', ['panelDigest'], digests],
  ['revision', 'VERIFY-5', ['revision'], () => prose(128)],
  [
    'port',
    'VERIFY-6',
    ['port'],
    (it) => [...strayKeys(it, ['id', 'kind', 'confirmation'], ['reversible', 'summary']), ...effects()],
  ],
  ['id', 'VERIFY-6', ['port', 'id'], () => [...lengths(64), ...spellings(), 'b--b', 'do-it-all']],
  ['kind', 'VERIFY-6', ['port', 'kind'], () => vocabulary(KINDS)],
  ['confirmation', 'VERIFY-6', ['port', 'confirmation'], () => vocabulary(LEVELS)],
  ...CALL_SITES.map(([name, , path, more]): Site => [name, 'VERIFY-5', path, more]),
];

/** The call under each status, for a member of the outcome, whose rules a status might be taken to change. */
function callsAt(site: Site): Given[] {
  const statuses = site[0] === 'code' || site[0] === 'result-digest' ? STATUSES : ['failed'];
  return statuses.flatMap((status) =>
    variantsAt({ ...CALL, outcome: { ...(CALL.outcome as JsonObject), status } }, site),
  );
}

function tracesAt(site: Site): Given[] {
  return variantsAt(traceFor(CALL) as JsonObject, site).filter((trace) => trace !== undefined);
}

const resealed = (trace: Given): Given => (isMembers(trace) ? sealed(trace) : trace);

/** Without a panel the ids start with `verify-`, which lets a filter select all verification that needs none. */
function verifications(name: string, requirement: string, traces: () => Given[]): Probe[] {
  const op = 'verifyTrace';
  return [
    { id: `verify-probe-${name}`, requirement, op, inputs: () => traces().map((trace) => ({ trace })) },
    {
      id: `probe-trace-${name}-bind`,
      requirement,
      op,
      inputs: () => traces().map((trace) => ({ trace, panel: PANEL })),
    },
  ];
}

const PORT_SITE: Site = ['port', 'TRACE-2', ['port'], () => [...ids(), ...portObjects()]];

/** A panel's only port, under a short id and under the longest, asked for by what is nearly its id. */
const lonePortCalls = (): JsonObject[] =>
  ['do-it', 'a'.repeat(64)].flatMap((id) => {
    const call = { panel: panelOf({ id, kind: 'read', summary: 'S' }), port: id, params: {}, at: AT };
    const site: Site = ['', '', ['port'], () => [{ id }, ...around(64).map((length) => 'a'.repeat(length))]];
    return variantsAt(call, site) as JsonObject[];
  });

/** The trace of a panel's only port, made out to each of those ids. */
const lonePortBindings = (): object[] =>
  lonePortCalls().map(({ panel, port: id }) => {
    const trace = traceFor({ panel, port: valueAt(panel, ['ports', 0]) });
    return { trace: resealed(replaced(trace, ['port', 'id'], id)), panel };
  });

export const TRACE_PROBES: Probe[] = [
  ...[PORT_SITE, ...CALL_SITES].map(
    (site): Probe => ({
      id: `probe-call-${site[0]}-build`,
      requirement: site[1],
      op: 'buildTrace',
      inputs: () => callsAt(site) as object[],
    }),
  ),
  {
    id: 'probe-call-port-validate',
    requirement: 'ARGS-1',
    op: 'validateParams',
    inputs: () => variantsAt({ panel: PANEL, port: 'do-it', params: {} }, PORT_SITE) as object[],
  },
  { id: 'probe-lone-port-build', requirement: 'TRACE-2', op: 'buildTrace', inputs: lonePortCalls },
  {
    id: 'probe-lone-port-validate',
    requirement: 'ARGS-1',
    op: 'validateParams',
    inputs: () => lonePortCalls().map(({ at: _at, ...call }) => call),
  },
  { id: 'probe-lone-port-bind', requirement: 'BIND-2', op: 'verifyTrace', inputs: lonePortBindings },
  ...TRACE_SITES.flatMap((site) => verifications(site[0], site[1], () => tracesAt(site).map(resealed))),
  ...verifications('digest', 'VERIFY-7', () => tracesAt(['digest', 'VERIFY-7', ['digest'], digests])),
  // Under the digest of before, which still fits if the edit is undone or left out before hashing.
  ...verifications('edited', 'VERIFY-7', () =>
    TRACE_SITES.flatMap(([name, requirement, path]) => tracesAt([name, requirement, path])),
  ),
];
