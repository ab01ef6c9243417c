import { Ajv } from 'ajv';
import fc from 'fast-check';
import { canonicalJson, digestOf, isDigest } from '../../../hardwire/format/canonical.js';
import { compilePanel } from '../../../hardwire/format/compile.js';
import { panelDigest, panelProblems } from '../../../hardwire/format/panel.js';
import { isInstant } from '../../../hardwire/format/trace.js';
import { PANEL_VERSION, type Panel } from '../../../hardwire/format/types.js';
import { isObject } from '../../../hardwire/format/values.js';
import type { CaseInfo } from '../index.js';
import * as generated from './arbitraries.js';
import { type Operation, PROFILE_OF_OPERATION, shown } from './case.js';
import { firstDifference } from './difference.js';
import { edited, keysReversed } from './edits.js';
import { demand, demandEqual, type Invariant, invariant } from './property.js';
import { meetsFloor } from './sweeps/effects.js';

const AT = '2027-03-04T05:06:07Z';
/** An adapter may run on another machine, with another clock. */
const CLOCK_TOLERANCE_MS = 10 * 60 * 1000;

const choice = fc.noBias(fc.nat());

function info(name: string, requirement: string, profile: string): CaseInfo {
  return { id: `invariant-${name}`, requirement, level: 'required', profile };
}

function panelOf(...ports: object[]): object {
  const listed = ports.map((port, index) => ({ id: `p${index}`, kind: 'write', summary: 'S', ...port }));
  return { panel: PANEL_VERSION, origin: 'https://a.example', ports: listed };
}

/** A call to a port with these parameters. */
function callOf(
  { schema, value }: generated.Typed,
  params: unknown = value,
): { panel: object; port: string; params: unknown } {
  return { panel: panelOf({ parameters: schema }), port: 'p0', params };
}

/** An edit may only drop a default or a repeat, which leaves the panel what it was. */
function isSamePanel(panel: unknown, other: unknown): boolean {
  return panelProblems(other).length === 0 && panelDigest(panel) === panelDigest(other);
}

function noSecretInErrors(name: string, op: Operation): Invariant {
  return invariant(
    { ...info(name, 'ERROR-2', PROFILE_OF_OPERATION[op]), level: 'portproof' },
    fc.record({ typed: generated.secretParameters, edit: choice }),
    async ({ typed, edit }, { ask, result }) => {
      const valid = await result(op, callOf(typed));
      demand(isObject(valid.params ?? valid.trace), 'malformed result', 'arguments or a trace', valid);
      const reply = await ask(op, callOf(typed, edited(typed.value, edit)));
      const leaks = reply.status === 'error' && JSON.stringify(reply.error).includes(generated.SECRET_MARK);
      demand(!leaks, 'printed a secret', 'no secret', shown(reply));
    },
  );
}

export const INVARIANTS: readonly Invariant[] = [
  invariant(info('normalizing-is-idempotent', 'NORM-7', 'panel'), generated.panel, async (panel, { result }) => {
    const once = await result('normalize', { panel });
    demand(isObject(once.normalized), 'no normal form', 'a normalized panel', once);
    const twice = await result('normalize', { panel: once.normalized });
    demandEqual(once.normalized, twice.normalized, 'normalized');
    demandEqual(once.digest, twice.digest, 'digest');
  }),

  invariant(info('digest-ignores-order', 'NORM-8', 'panel'), generated.panel, async (panel, { result }) => {
    const { digest } = await result('normalize', { panel });
    demand(isDigest(digest), 'no digest', 'a digest', digest);
    const reordered = keysReversed({ ...panel, ports: panel.ports.toReversed() });
    demandEqual(digest, (await result('normalize', { panel: reordered })).digest, 'digest');
  }),

  invariant(
    info('digest-notices-changes', 'NORM-9', 'panel'),
    fc.record({ panel: generated.panel, edit: choice }),
    async ({ panel, edit }, { ask, result }) => {
      const { normalized, digest } = await result('normalize', { panel });
      demandEqual(digestOf(normalized), digest, 'digest');
      const after = await ask('normalize', { panel: edited(normalized, edit) });
      if (after.status === 'error' || !firstDifference(normalized, after.result.normalized, '')) return;
      demand(after.result.digest !== digest, 'another panel has the same digest', 'another digest', after.result);
    },
  ),

  invariant(
    info('no-port-below-its-floor', 'PORT-8', 'panel'),
    fc.array(generated.effect, { minLength: 1, maxLength: 3 }),
    async (ports, { ask, result }) => {
      const request = { panel: panelOf(...ports) };
      if (ports.every(meetsFloor)) {
        const { ports: stored } = (await result('normalize', request)).normalized as Panel;
        demand(stored.every(meetsFloor), 'a normalized port is below its floor', 'none below', stored);
      } else {
        const reply = await ask('normalize', request);
        demand(reply.status === 'error', 'accepted a port below its floor', 'a refusal', shown(reply));
      }
    },
  ),

  invariant(
    info('canonical-text', 'CANON-11', 'canonical'),
    fc.tuple(generated.json, generated.json),
    async (values, { result }) => {
      const { canonical } = await result('canonical', { json: JSON.stringify(keysReversed(values), null, 1) });
      demandEqual(canonicalJson(values), canonical, 'canonical');
    },
  ),

  invariant(
    info('arguments-agree-with-ajv', 'ARGS-16', 'params'),
    fc.record({ typed: generated.parameters, edits: fc.array(choice, { minLength: 1, maxLength: 3 }) }),
    async ({ typed, edits }, { ask }) => {
      const [tool] = compilePanel(callOf(typed).panel);
      const admits = new Ajv({ meta: false, validateSchema: false, code: { optimize: false } }).compile({
        ...tool?.inputSchema,
      });
      for (const params of [typed.value, ...edits.map((edit) => edited(typed.value, edit))]) {
        const reply = await ask('validateParams', callOf(typed, params));
        const valid = admits(params);
        demand(valid === (reply.status === 'result'), 'ajv disagrees', valid ? 'a result' : 'a refusal', shown(reply));
      }
    },
  ),

  invariant(info('no-secret-in-a-trace', 'TRACE-8', 'trace'), generated.secretParameters, async (typed, { result }) => {
    const built = await result('buildTrace', { ...callOf(typed), at: AT });
    const text = JSON.stringify(built);
    demand(text.includes('[redacted]') && !text.includes(generated.SECRET_MARK), 'not redacted', 'no secret', built);
  }),

  noSecretInErrors('no-secret-in-argument-errors', 'validateParams'),
  noSecretInErrors('no-secret-in-trace-errors', 'buildTrace'),

  invariant(info('time-defaults-to-now', 'TRACE-5', 'trace'), generated.parameters, async (typed, { result }) => {
    const { at } = (await result('buildTrace', callOf(typed))).trace as { at: unknown };
    demand(isInstant(at) && Math.abs(Date.parse(at) - Date.now()) < CLOCK_TOLERANCE_MS, 'not now', 'now, in UTC', at);
  }),

  invariant(
    info('any-edit-breaks-a-trace', 'VERIFY-7', 'trace'),
    fc.record({ typed: generated.parameters, edit: choice }),
    async ({ typed, edit }, { result }) => {
      const { trace } = await result('buildTrace', { ...callOf(typed), at: AT });
      demandEqual(true, (await result('verifyTrace', { trace })).valid, 'valid');
      demandEqual(false, (await result('verifyTrace', { trace: edited(trace, edit) })).valid, 'valid');
    },
  ),

  invariant(
    info('trace-binds-to-its-panel', 'BIND-1', 'trace'),
    fc.record({ rest: generated.panel, typed: generated.parameters, edit: choice }),
    async ({ rest, typed, edit }, { result }) => {
      const called = { id: 'called', kind: 'write', summary: 'S', parameters: typed.schema };
      const panel = { ...rest, ports: [...rest.ports, called] };
      const { trace } = await result('buildTrace', { panel, port: called.id, params: typed.value, at: AT });
      demandEqual(true, (await result('verifyTrace', { trace, panel })).valid, 'valid');
      const other = edited(panel, edit);
      demandEqual(isSamePanel(panel, other), (await result('verifyTrace', { trace, panel: other })).valid, 'valid');
    },
  ),
];
