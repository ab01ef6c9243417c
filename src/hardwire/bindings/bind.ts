import { isEndpoint } from '../format/address.js';
import { normalizePanel } from '../format/panel.js';
import { KINDS, PANEL_LIMITS, PANEL_VERSION, type Panel } from '../format/types.js';
import { joinAddress, relativeTo, splitAddress } from './address.js';
import { bindingOf } from './binding.js';
import { groupBy, type IsRecord, recordsIn } from './group.js';
import { portIds, summaryOf } from './naming.js';
import { varyingSlots } from './record-keys.js';
import type { FoundOperation, Sighting } from './seen.js';
import { slotsOf } from './slots.js';
import { LIVE } from './template.js';
import { BINDINGS_VERSION, type Binding, type Bindings } from './types.js';

export interface BindOptions {
  title?: string;
  revision?: string;
  /** The address of the sign-in page. Its query is left out. */
  signIn?: string;
}

export interface Bound {
  panel: Panel;
  bindings: Bindings;
  /** Each operation's port, unless the panel had no room for it. */
  ids: (string | undefined)[];
}

/** Where a binding's request goes, without what the live page supplies. */
export function bindingEndpoint({ page, steps, sends }: Binding): string | undefined {
  const template = sends?.url ?? (steps.length === 0 ? page : steps.at(-1)?.url);
  if (template === undefined) return undefined;
  const { segments, routeAt, query } = splitAddress(template);
  const known = query.filter(({ name, value }) => name !== LIVE && value !== LIVE);
  const endpoint = joinAddress({ segments: segments.slice(0, routeAt), routeAt, query: known }).replace(
    /\{\{|\}\}|\\/g,
    (text) => encodeURIComponent(text.charAt(0)),
  );
  return isEndpoint(endpoint) && !endpoint.includes(LIVE) && endpoint.length <= PANEL_LIMITS.endpoint
    ? endpoint
    : undefined;
}

/** A word that varies among the sightings of one operation names a record, there and wherever else it stands. */
function recordsOf(groups: Sighting[][]): IsRecord {
  const named = groups.flatMap((sightings) => {
    const varying = varyingSlots(sightings);
    const source = sightings[0]?.steps.length === 0 ? 'page' : 0;
    return sightings
      .flatMap(slotsOf)
      .filter(
        (slot) => slot.source === source && varying.has(slot.at) && (slot.part === 'path' || slot.part === 'query'),
      );
  });
  return recordsIn(groups.flat(), named);
}

/** The endpoint of the port that these sightings would make, such as `/plots/{id}/delete`. */
export function endpointOf(origin: string, sightings: Sighting[]): string | undefined {
  const operation: FoundOperation = { kind: 'write', basis: 'guessed', script: true, sightings };
  return bindingEndpoint(bindingOf(origin, operation, recordsOf([sightings])).binding);
}

/** Operations that would be bound alike keep the hidden values in which they differ. */
function bindAll(origin: string, operations: FoundOperation[]): ReturnType<typeof bindingOf>[] {
  const isRecord = recordsOf(operations.map(({ sightings }) => sightings));
  const entries = operations.map((operation) => ({ operation, bound: bindingOf(origin, operation, isRecord) }));
  for (const rivals of groupBy(entries, ({ bound }) => JSON.stringify([bound.binding.page, bound.binding.steps]))) {
    if (rivals.length === 1) continue;
    const differing = varyingSlots(rivals.map(({ bound }) => bound.model));
    for (const rival of rivals) {
      const own = varyingSlots(rival.operation.sightings);
      const telling = slotsOf(rival.bound.model).filter(
        ({ at, looks }) => differing.has(at) && !own.has(at) && looks !== 'live',
      );
      rival.bound = bindingOf(origin, rival.operation, isRecord, new Set(telling.map(({ at }) => at)));
    }
  }
  return entries.map(({ bound }) => bound);
}

/** Proven mutations first, then some pages, since no id can be had without them, and then the rest by weight. */
function worthKeeping(operations: FoundOperation[]): Set<FoundOperation> {
  const byWeight = operations.toSorted((a, b) => KINDS.indexOf(b.kind) - KINDS.indexOf(a.kind));
  const proven = byWeight.filter(({ kind, basis }) => kind !== 'read' && basis !== 'guessed');
  const pages = byWeight.filter(({ sightings }) => sightings[0]?.steps.length === 0).slice(0, PANEL_LIMITS.ports / 4);
  return new Set([...new Set([...proven, ...pages, ...byWeight])].slice(0, PANEL_LIMITS.ports));
}

/**
 * Makes a panel and its bindings. The records in each operation's sightings become arguments, and tokens are left
 * to the live page. Where a panel cannot hold all, `worthKeeping` chooses.
 *
 * @throws `hardwire_ports_empty` if there are no operations.
 */
export function bindOperations(origin: string, operations: FoundOperation[], options: BindOptions = {}): Bound {
  const kept = worthKeeping(operations);
  const bound = bindAll(origin, operations);
  const ports = operations.flatMap((operation, at) => {
    const { binding, parameters } = bound[at] as (typeof bound)[number];
    return kept.has(operation) ? [{ operation, binding, parameters, endpoint: bindingEndpoint(binding) }] : [];
  });
  const ids = portIds(ports);
  const panel = normalizePanel({
    panel: PANEL_VERSION,
    origin,
    title: options.title?.slice(0, PANEL_LIMITS.title) || undefined,
    revision: options.revision,
    ports: ports.map(({ operation, binding, parameters, endpoint }, at) => ({
      id: ids[at],
      kind: operation.kind,
      summary: (operation.summary || summaryOf(operation, binding)).slice(0, PANEL_LIMITS.summary),
      parameters: { ...parameters, required: parameters.required.slice(0, PANEL_LIMITS.required) },
      endpoint,
    })),
  });
  const bindings: Bindings = {
    bindings: BINDINGS_VERSION,
    origin: panel.origin,
    ...(options.signIn !== undefined && { signIn: relativeTo(origin, options.signIn).replace(/\?[^#]*/, '') }),
    ports: Object.fromEntries(ports.map(({ binding }, at) => [ids[at], binding])),
  };
  const idOf = new Map(ports.map(({ operation }, at) => [operation, ids[at]]));
  return { panel, bindings, ids: operations.map((operation) => idOf.get(operation)) };
}
