import { digestOf, hashCanonical, isDigest, serialize } from './canonical.js';
import { HardwireError } from './error.js';
import { normalizePanel } from './panel.js';
import { redactParams, validatorOf } from './params.js';
import type { JsonObject, Port } from './types.js';
import { isObject, isOneOf, isText, listed, unknownKeys } from './values.js';

export const TRACE_VERSION = 'hardwire.trace/1';
export const OUTCOME_STATUSES = ['succeeded', 'failed', 'unknown', 'refused'] as const;
const MAX_LABEL = 128;

export interface Outcome {
  status: (typeof OUTCOME_STATUSES)[number];
  code?: string;
  resultDigest?: string;
}

/** A record of one call. Its digest shows edits; it is no signature and proves no execution. */
export interface Trace {
  trace: typeof TRACE_VERSION;
  /** The panel's origin. */
  panel: string;
  panelDigest: string;
  revision?: string;
  port: Pick<Port, 'id' | 'kind' | 'confirmation'>;
  actor: string;
  at: string;
  params: JsonObject;
  outcome: Outcome;
  digest: string;
}

export interface TraceInput {
  panel: unknown;
  port: string | { id: string };
  /** Default: `{}`. */
  params?: unknown;
  /** Default: status `unknown`. */
  outcome?: Outcome;
  /** `YYYY-MM-DDTHH:MM:SS[.mmm]Z`. Default: now. */
  at?: string;
  /** Default: `agent`. */
  actor?: string;
}

export function isActor(value: unknown): value is string {
  return isText(value, MAX_LABEL);
}

export function isOutcome(value: unknown): value is Outcome {
  return (
    isObject(value) &&
    unknownKeys(value, ['status', 'code', 'resultDigest']).length === 0 &&
    isOneOf(OUTCOME_STATUSES, value.status) &&
    (value.code === undefined || isText(value.code, MAX_LABEL)) &&
    (value.resultDigest === undefined || isDigest(value.resultDigest))
  );
}

export function isInstant(value: unknown): value is string {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z$/.test(value)) return false;
  // Date rolls 30 February and hour 24 over, so only a round trip shows a real instant.
  const roundTrip: string | null = new Date(value).toJSON();
  return roundTrip?.startsWith(value.slice(0, -1)) === true;
}

/** The digest of every field of a trace but `digest` itself. */
export function traceDigest(document: object): string {
  if (!isObject(document)) throw new HardwireError('hardwire_trace_invalid', '', 'a trace must be a JSON object');
  const { digest: _digest, ...covered } = document;
  return digestOf(covered);
}

/** Records a call to a port, with its secrets redacted before anything is hashed. */
export function buildTrace(input: TraceInput): Trace {
  const refuse = (path: string, detail: string): HardwireError =>
    new HardwireError('hardwire_trace_invalid', path, detail);
  if (!isObject(input)) throw refuse('', 'buildTrace takes an object with a panel and a port');
  const { params = {}, outcome = { status: 'unknown' }, at = new Date().toISOString(), actor = 'agent' } = input;
  const panel = normalizePanel(input.panel);
  const id = isObject(input.port) ? input.port.id : input.port;
  const port = panel.ports.find((each) => each.id === id);
  if (!port) throw new HardwireError('hardwire_panel_invalid', 'port', 'is not a port of this panel');
  if (!isOutcome(outcome)) {
    throw refuse(
      'outcome.status',
      `needs a status of ${listed(OUTCOME_STATUSES)}, and may have a code and a resultDigest`,
    );
  }
  if (!isInstant(at)) throw refuse('at', 'must be a real instant, written YYYY-MM-DDTHH:MM:SS[.mmm]Z');
  if (!isActor(actor)) throw refuse('actor', `must be a string of 1 to ${MAX_LABEL} UTF-16 code units`);

  const { status, code, resultDigest } = outcome;
  const covered: Omit<Trace, 'digest'> = {
    trace: TRACE_VERSION,
    panel: panel.origin,
    panelDigest: hashCanonical(serialize(panel)),
    ...(panel.revision && { revision: panel.revision }),
    port: { id: port.id, kind: port.kind, confirmation: port.confirmation },
    actor,
    at,
    params: redactParams(port.parameters, validatorOf(port.parameters)(params)) as JsonObject,
    outcome: { status, ...(code && { code }), ...(resultDigest && { resultDigest }) },
  };
  return { ...covered, digest: hashCanonical(serialize(covered)) };
}
