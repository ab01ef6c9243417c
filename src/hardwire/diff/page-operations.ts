import type { Candidate } from '../bindings/candidate.js';
import type { ObjectSchema } from '../format/types.js';
import { likeness, pairPorts } from './pairing.js';
import type { PlacedPort } from './ports.js';
import { isSameButForIds, isSameButForName, isSameRoute, type Route, routeOf } from './route.js';

/** A candidate in the shape of a port. Its route is where the browser really goes, scheme included. */
export type Operation = PlacedPort & { candidate: Candidate; trigger: string; route: Route };

export function operationOf(candidate: Candidate, origin: string): Operation {
  const { id, kind, summary, parameters, request, endpoint = request.url } = candidate;
  // A page says nothing of these, and they are not compared.
  const unstated = { confirmation: 'owner', reversible: false, preconditions: [] } satisfies Partial<PlacedPort>;
  const schema: ObjectSchema = { ...parameters, additionalProperties: false };
  const trigger = `${request.submitter?.label ?? ''} ${request.selector?.value ?? ''}`;
  const route = routeOf(request.url, origin);
  return { id, kind, summary, parameters: schema, endpoint, origin, route, candidate, trigger, ...unstated };
}

const verbOf = (text: string): string => /\p{L}+/u.exec(text.toLowerCase())?.[0] ?? '';
const namesOf = ({ parameters }: PlacedPort): string => Object.keys(parameters.properties).sort().join();

/** Whether two ports, or two operations, are the same thing done to two rows. */
function areRows(a: PlacedPort, b: PlacedPort): boolean {
  if (a === b || a.kind !== b.kind || verbOf(a.summary) !== verbOf(b.summary) || namesOf(a) !== namesOf(b))
    return false;
  if (!a.route || !b.route || a.route.origin !== b.route.origin) return false;
  const stem = ({ id, summary }: PlacedPort): string[] => [id.replace(/-\d+$/, ''), summary.replace(/\d+/g, '')];
  const alike = stem(a).some((text, at) => text === stem(b)[at]);
  return isSameRoute(a.route, b.route) ? alike : isSameButForName(a.route, b.route);
}

/** Whether an operation is at a port's endpoint, or at that of another record. */
export function isAtEndpoint(port: PlacedPort, seen: Operation, ports: PlacedPort[], page: Operation[]): boolean {
  const { route } = port;
  if (!route || route.origin !== seen.route.origin) return false;
  if (isSameButForIds(route, seen.route)) return true;
  // Only a list shows that a word in an address is a record's name.
  if (!isSameButForName(route, seen.route) || namesOf(port) !== namesOf(seen)) return false;
  const isListed = (row: PlacedPort, other: PlacedPort, third: Route): boolean =>
    areRows(row, other) &&
    !isSameRoute(row.route as Route, other.route as Route) &&
    (isSameRoute(other.route as Route, third) || isSameButForName(other.route as Route, third));
  const named = `${port.id} ${port.summary}`.toLowerCase().includes(verbOf(seen.trigger));
  return (
    named &&
    (ports.some((other) => isListed(port, other, seen.route)) || page.some((other) => isListed(seen, other, route)))
  );
}

/** Each port's operation. A port whose own row has gone shares the operation of another row. */
export function pairWithPage(ports: PlacedPort[], page: Operation[]): Map<PlacedPort, Operation> {
  const pairs = pairPorts(ports, page);
  const placed = new Map([...pairs].filter(([port, seen]) => !port.route || isAtEndpoint(port, seen, ports, page)));
  for (const port of ports.filter((one) => !placed.has(one))) {
    const ofRows = new Set(ports.filter((other) => areRows(port, other)).map((other) => placed.get(other)));
    const named = (seen: Operation): boolean =>
      `${port.id} ${port.summary}`.toLowerCase().includes(verbOf(seen.trigger));
    const isOtherRow = (seen: Operation): boolean =>
      ofRows.has(seen) ||
      (named(seen) && (seen.candidate.request.rows !== undefined || !isSameRoute(port.route as Route, seen.route)));
    const [row] = page
      .filter((seen) => isAtEndpoint(port, seen, ports, page) && isOtherRow(seen))
      .sort((a, b) => likeness(port, b) - likeness(port, a));
    if (row) pairs.set(port, row);
  }
  return pairs;
}
