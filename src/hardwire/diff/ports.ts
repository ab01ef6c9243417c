import { withoutTokens } from '../../platform/url-tokens.js';
import { isWeaker } from '../format/confirmation.js';
import type { Kind, Panel, Port } from '../format/types.js';
import { type Change, change } from './change.js';
import { type Route, routeOf } from './route.js';
import { schemaChanges } from './schemas.js';
import { secretChanges } from './secrets.js';

/** A port, and the origin that its endpoint is relative to. */
export type PlacedPort = Port & { origin: string; route: Route | undefined };

export function placePorts({ ports, origin }: Panel): PlacedPort[] {
  return ports.map((port) => ({ ...port, origin, route: port.endpoint ? routeOf(port.endpoint, origin) : undefined }));
}

export const shownEndpoint = ({ endpoint }: Port): string => (endpoint ? withoutTokens(endpoint) : 'absent');

const RISK: Record<Kind, number> = { read: 0, write: 1, destructive: 2, payment: 2 };

/** Whether calling a `actual` operation `declared` drops a warning. Destructive and payment each warn of their own harm. */
export function understates(declared: Kind, actual: Kind): boolean {
  return declared !== actual && RISK[declared] <= RISK[actual];
}

export function hostOf({ endpoint = '/', origin }: PlacedPort): string {
  return new URL(endpoint, origin).origin;
}

export function safeguardChanges(before: Port, after: Port): Change[] {
  const weakened = {
    kind: understates(after.kind, before.kind),
    confirmation: isWeaker(after.confirmation, before.confirmation),
  };
  const changes = (['kind', 'confirmation'] as const)
    .filter((field) => before[field] !== after[field])
    .map((field) => {
      const message = `was ${before[field]}, is now ${after[field]}`;
      return weakened[field]
        ? change('weakening', `${field}-lowered`, field, message)
        : change('safe', `${field}-raised`, field, message);
    });
  if (after.reversible === before.reversible) return changes;
  return changes.concat(
    after.reversible
      ? change('weakening', 'reversible-added', 'reversible', 'now claims that it can be undone')
      : change('safe', 'reversible-removed', 'reversible', 'no longer claims that it can be undone'),
  );
}

function preconditionChanges({ preconditions: before }: Port, { preconditions: after }: Port): Change[] {
  const [was, is] = [new Set(before), new Set(after)];
  const removed = before.filter((name) => !is.has(name));
  const added = after.filter((name) => !was.has(name));
  return [
    ...removed.map((name) => change('weakening', 'precondition-removed', 'preconditions', `no longer needs ${name}`)),
    ...added.map((name) => change('breaking', 'precondition-added', 'preconditions', `now needs ${name}`)),
  ];
}

const overrideIn = ({ route }: PlacedPort): string | undefined => route?.query.get('_method')?.toUpperCase();

function endpointChanges(before: PlacedPort, after: PlacedPort): Change[] {
  // A relative endpoint moves with the origin, and that move is reported once, for the panel.
  const [was, is] = [shownEndpoint(before), shownEndpoint(after)];
  if (was === is) return [];
  const message = `was ${was}, is now ${is}`;
  if (hostOf(before) !== hostOf(after)) return [change('weakening', 'endpoint-host-changed', 'endpoint', message)];
  if (after.route && overrideIn(before) !== overrideIn(after))
    return [change('weakening', 'method-changed', 'endpoint', message)];
  if (!after.endpoint) return [change('breaking', 'endpoint-removed', 'endpoint', message)];
  return [change('safe', 'endpoint-changed', 'endpoint', message)];
}

function resultChanges({ expects: before }: Port, { expects: after }: Port): Change[] {
  if (before && after) return schemaChanges(before, after, 'expects');
  if (before) return [change('breaking', 'expects-removed', 'expects', 'no longer promises a result')];
  return after ? [change('safe', 'expects-added', 'expects', 'now promises a result')] : [];
}

export function portChanges(before: PlacedPort, after: PlacedPort): Change[] {
  return [
    ...safeguardChanges(before, after),
    ...preconditionChanges(before, after),
    ...endpointChanges(before, after),
    ...secretChanges(before.parameters, after.parameters, 'parameters'),
    ...schemaChanges(before.parameters, after.parameters, 'parameters'),
    ...secretChanges(before.expects, after.expects, 'expects'),
    ...resultChanges(before, after),
    ...(before.summary === after.summary ? [] : [change('safe', 'text-changed', 'summary', 'is worded differently')]),
  ];
}
