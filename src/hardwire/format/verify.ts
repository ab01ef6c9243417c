import { normalizeOrigin } from './address.js';
import { canonicalJson, digestOf, isDigest } from './canonical.js';
import { CANONICAL_LIMITS, CheckedJson } from './json-value.js';
import { normalizePanel } from './panel.js';
import { isPortId } from './port.js';
import { ruleOf } from './rule.js';
import { isActor, isInstant, isOutcome, TRACE_VERSION, type Trace, traceDigest } from './trace.js';
import { CONFIRMATIONS, KINDS, PANEL_LIMITS, type Panel } from './types.js';
import { isObject, isOneOf, isText, unknownKeys } from './values.js';

const KEYS = ['trace', 'panel', 'panelDigest', 'revision', 'port', 'actor', 'at', 'params', 'outcome', 'digest'];

function isTracedPort(port: unknown): boolean {
  return (
    isObject(port) &&
    unknownKeys(port, ['id', 'kind', 'confirmation']).length === 0 &&
    isPortId(port.id) &&
    isOneOf(KINDS, port.kind) &&
    isOneOf(CONFIRMATIONS, port.confirmation) &&
    (port.confirmation === 'owner' || port.kind === 'read' || port.kind === 'write')
  );
}

function isIntact(trace: unknown): trace is Trace {
  return (
    isObject(trace) &&
    unknownKeys(trace, KEYS).length === 0 &&
    trace.trace === TRACE_VERSION &&
    normalizeOrigin(trace.panel) === trace.panel &&
    isDigest(trace.panelDigest) &&
    (trace.revision === undefined || isText(trace.revision, PANEL_LIMITS.revision)) &&
    isTracedPort(trace.port) &&
    isActor(trace.actor) &&
    isInstant(trace.at) &&
    isObject(trace.params) &&
    isOutcome(trace.outcome) &&
    trace.digest === traceDigest(trace)
  );
}

function isBound(trace: Trace, panel: Panel): boolean {
  const port = panel.ports.find(({ id }) => id === trace.port.id);
  if (!port) return false;
  return (
    !new CheckedJson(trace.params, CANONICAL_LIMITS, undefined, ruleOf(port.parameters, true)).fault &&
    trace.panel === panel.origin &&
    trace.panelDigest === digestOf(panel) &&
    trace.revision === panel.revision &&
    trace.port.kind === port.kind &&
    trace.port.confirmation === port.confirmation
  );
}

/** Whether a trace is well formed and unedited and, given a `panel`, was made from that panel. Never throws. */
export function verifyTrace(trace: unknown, options: { panel?: unknown } = {}): boolean {
  try {
    canonicalJson(trace);
    return isIntact(trace) && (options.panel === undefined || isBound(trace, normalizePanel(options.panel)));
  } catch {
    return false;
  }
}
