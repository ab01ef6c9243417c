import type { Schema } from '../format/types.js';
import { type Change, change } from './change.js';
import { type PlacedPort, safeguardChanges } from './ports.js';
import { isRecordId, isSameRoute, isSlot, type Route } from './route.js';
import { secretChanges } from './secrets.js';

function isLaxer(port: PlacedPort, than: PlacedPort): boolean {
  const changes = [...safeguardChanges(than, port), ...secretChanges(than.parameters, port.parameters, '')];
  const skipsPrecondition = new Set([...port.preconditions, ...than.preconditions]).size > port.preconditions.length;
  return skipsPrecondition || changes.some(({ severity }) => severity === 'weakening');
}

/** Many servers ignore letter case, and a port for one record's address is a way to the same operation on another. */
function isSamePath(a: Route, b: Route): boolean {
  const alike = (one: string, other = ''): boolean =>
    one.toLowerCase() === other.toLowerCase() || [one, other].some(isSlot) || [one, other].every(isRecordId);
  return (
    a.origin === b.origin &&
    a.segments.length === b.segments.length &&
    a.segments.every((segment, at) => alike(segment, b.segments[at]))
  );
}

/** Whether a port can send this name, with one of these values if any are given, in its address or as an argument. */
function canSend({ route, parameters }: PlacedPort, name: string, values?: Schema['enum']): boolean {
  const fixed = route?.query.get(name);
  const schema = Object.hasOwn(parameters.properties, name) ? parameters.properties[name] : undefined;
  const wanted = values?.map(String).filter((value) => !isSlot(value) && !isRecordId(value));
  const fits = (value: unknown): boolean => !wanted?.length || wanted.includes(String(value));
  if (fixed !== undefined && (isSlot(fixed) || fits(fixed))) return true;
  return schema ? (schema.enum?.some(fits) ?? true) : parameters.additionalProperties;
}

/** One address often serves a listing and a mutation, so only a port that could make the same call counts. */
function couldRepeat(port: PlacedPort, guard: PlacedPort): boolean {
  if (!port.route || !guard.route || !isSamePath(port.route, guard.route)) return false;
  if (![...guard.route.query].every(([name, value]) => canSend(port, name, [value]))) return false;
  const { properties, required } = guard.parameters;
  const isSent = (name: string): boolean =>
    guard.route?.segments.includes(`{${name}}`) || canSend(port, name, properties[name]?.enum);
  if (required.length > 0) return required.every(isSent);
  const [own, guarded] = [Object.keys(port.parameters.properties), Object.keys(properties)];
  return own.length === 0 || guarded.length === 0 || guarded.some(isSent);
}

/** A port as it was, and as it is. Either may be absent. */
export interface History {
  before?: PlacedPort;
  after?: PlacedPort;
}

const isWayRound = (port?: PlacedPort, guard?: PlacedPort): boolean =>
  port !== undefined && guard !== undefined && couldRepeat(port, guard) && isLaxer(port, guard);

/** A port that moves onto a guarded endpoint takes its callers there, whatever their arguments. */
function movesOnto({ before, after }: History, guard: PlacedPort): boolean {
  const isThere = (port?: PlacedPort): boolean =>
    Boolean(port?.route && guard.route && isSameRoute(port.route, guard.route));
  return before !== undefined && after !== undefined && !isThere(before) && isThere(after) && isLaxer(after, guard);
}

/** Finds a port that can now make another's request with fewer safeguards, where no port as lax could before. */
export function bypassChanges(port: History, all: History[]): Change[] {
  const { after } = port;
  if (!after) return [];
  const guards = all.filter((guard) => {
    // Ports that shared a request already are compared each with its own past.
    if (guard === port || !guard.before || (port.before && couldRepeat(port.before, guard.before))) return false;
    const reaches = isWayRound(after, guard.before) || isWayRound(after, guard.after) || movesOnto(port, guard.before);
    return reaches && !all.some(({ before }) => before && isWayRound(before, guard.before) && !isLaxer(after, before));
  });
  if (guards.length === 0) return [];
  const message = `can make the request of ${guards.map(({ before }) => before?.id).join(', ')} with fewer safeguards`;
  return [change('weakening', 'safeguard-bypassed', 'endpoint', message)];
}
