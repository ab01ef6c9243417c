import type { JsonObject, Panel, Port } from '../../../../hardwire/format/types.js';
import { judgeOrigin } from './address.js';
import { judgeArguments, onceRedacted, redacted } from './arguments.js';
import { Findings, type Given, hasOnly, isAmong, isMembers, isStr, type Members, present } from './findings.js';
import { digestOfPanel, ID, judgePanel, KINDS, LEVELS } from './panel.js';
import { digestOf, isWithinLimits } from './text.js';

const VERSION = 'hardwire.trace/1';
const KEYS = 'trace panel panelDigest revision port actor at params outcome digest'.split(' ');
const TIME = /^(\d{4})-(\d\d)-(\d\d)T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{3})?Z$/;

/** A digest in an array is a quirk (VERIFY-9). */
function isDigest(value: Given, findings: Findings): boolean {
  if (Array.isArray(value) && value.length === 1) findings.undecided = true;
  return isStr(value, 71, /^sha256:[0-9a-f]{64}$/);
}

/** TRACE-3. */
function isOutcome(outcome: Given, findings: Findings): boolean {
  if (!hasOnly(outcome, ['status', 'code', 'resultDigest'])) return false;
  const { status, code, resultDigest } = outcome;
  return (
    isAmong(status, ['succeeded', 'failed', 'unknown', 'refused']) &&
    (code === undefined || isStr(code, 128)) &&
    (resultDigest === undefined || isDigest(resultDigest, findings))
  );
}

/** TRACE-4. Many date libraries have no year 0, so it is left open. */
function isTime(at: Given, findings: Findings): boolean {
  const [, year = 1, month = 0, day = 0] = (typeof at === 'string' ? TIME.exec(at) : null)?.map(Number) ?? [];
  if (year === 0) findings.undecided = true;
  const isLeap = year % 400 === 0 || (year % 4 === 0 && year % 100 !== 0);
  const days = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  return day >= 1 && day <= days;
}

/** A trace under the digest that TRACE-9 gives it. */
export function sealed({ digest: _digest, ...body }: Members): JsonObject {
  return { ...(body as JsonObject), digest: digestOf(body) };
}

/** TRACE-1. */
export function traceOf(panel: Panel, { id, kind, confirmation }: Port, call: Members): JsonObject {
  const about = { trace: VERSION, panel: panel.origin, panelDigest: digestOfPanel(panel), revision: panel.revision };
  return sealed(present({ ...about, port: { id, kind, confirmation }, ...call }));
}

/** TRACE-2. Even an invalid panel can be seen to lack a port, and one that lists none lacks them all. */
function judgeListing(panel: Given, id: Given, findings: Findings): void {
  const ports = isMembers(panel) && Array.isArray(panel.ports) ? panel.ports.filter(isMembers) : [];
  const isListed = ports.some((port) => (port as Members).id === id);
  if (ports.length === 0) findings.entangled = true;
  else findings.need(isListed, 'TRACE-2', 'panel_invalid', 'port');
}

export function judgeBuild(input: Members, findings: Findings): JsonObject | undefined {
  const { params = {}, outcome = { status: 'unknown' }, at, actor = 'agent' } = input;
  const panel = judgePanel(input.panel, findings);
  // The present time is TRACE-5, which has a case of its own.
  if (at === undefined) findings.undecided = true;
  findings.need(isOutcome(outcome, findings), 'TRACE-3', 'trace_invalid', 'outcome.status');
  findings.need(isTime(at, findings), 'TRACE-4', 'trace_invalid', 'at');
  findings.need(isStr(actor, 128), 'TRACE-6', 'trace_invalid', 'actor');
  const wanted = isMembers(input.port) ? input.port.id : input.port;
  judgeListing(input.panel, wanted, findings);
  const port = panel?.ports.find(({ id }) => id === wanted);
  if (!panel || !port) return undefined;
  judgeArguments(port.parameters, params, findings);
  if (findings.broken.length > 0 || findings.undecided) return undefined;

  const trace = traceOf(panel, port, { actor, at, params: redacted(port.parameters, params), outcome });
  if (!isWithinLimits(trace)) findings.undecided = true;
  return trace;
}

function judgeShape(trace: Members, findings: Findings): void {
  const need = (holds: boolean, rule: number): boolean => findings.need(holds, `VERIFY-${rule}`, [], '');
  const { port, revision } = trace;
  const { id, kind, confirmation } = isMembers(port) ? port : ({} as Members);
  need(
    KEYS.every((key) => key === 'revision' || trace[key] !== undefined),
    1,
  );
  need(hasOnly(trace as Given, KEYS) && hasOnly(port, ['id', 'kind', 'confirmation']), 2);
  need(trace.trace === VERSION, 3);
  const ofOrigin = new Findings();
  need(judgeOrigin(trace.panel, ofOrigin) === trace.panel, 4);
  findings.undecided ||= ofOrigin.undecided;
  need(isDigest(trace.panelDigest, findings) && (revision === undefined || isStr(revision, 128)), 5);
  need(isMembers(trace.params) && isOutcome(trace.outcome, findings), 5);
  need(isTime(trace.at, findings) && isStr(trace.actor, 128), 5);
  need(isStr(id, 64, ID) && isAmong(kind, KINDS) && isAmong(confirmation, LEVELS), 6);
  need(confirmation === 'owner' || !isAmong(kind, ['payment', 'destructive']), 6);
  need(trace.digest === sealed(trace).digest, 7);
}

function judgeBinding(trace: Members, panel: Panel, findings: Findings): void {
  const named = trace.port as Members;
  const port = panel.ports.find(({ id }) => id === named.id);
  const isOfPanel = trace.panel === panel.origin && trace.revision === panel.revision;
  findings.need(isOfPanel && trace.panelDigest === digestOfPanel(panel), 'BIND-1', [], '');
  findings.need(port?.kind === named.kind && port?.confirmation === named.confirmation, 'BIND-2', [], '');
  if (port) judgeArguments(onceRedacted(port.parameters), trace.params, findings);
}

/** The trace is valid if this finds nothing. */
export function judgeVerification({ trace, panel: given }: Members, findings: Findings): void {
  if (trace === undefined || !isWithinLimits(trace)) findings.undecided = true;
  else if (findings.need(isMembers(trace), 'VERIFY-1', [], '') && isMembers(trace)) {
    judgeShape(trace, findings);
    if (given === undefined || findings.broken.length > 0) return;
    const panel = judgePanel(given, findings);
    if (panel) judgeBinding(trace, panel, findings);
  }
}
