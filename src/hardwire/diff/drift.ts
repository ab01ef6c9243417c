import type { Candidate, InferenceReport } from '../bindings/candidate.js';
import type { Panel } from '../format/types.js';
import { bypassChanges } from './bypass.js';
import { type Change, change, inPort, type PanelDiff, summarize } from './change.js';
import { legibleNames, maskingDrift } from './masking.js';
import { argumentDrift } from './page-arguments.js';
import { isAtEndpoint, type Operation, operationOf, pairWithPage } from './page-operations.js';
import { hostOf, type PlacedPort, placePorts, shownEndpoint, understates } from './ports.js';
import { isSameButForIds, isSameRoute, routeOf } from './route.js';
import { isSecret } from './secrets.js';

const UNMATCHED = 'matches no operation on the page, which is read without its scripts';
const UNSTATED = 'may be on the page, but its markup does not say how to send it';

const takesSecret = ({ parameters }: PlacedPort): boolean => Object.values(parameters.properties).some(isSecret);
const fieldsOf = ({ request }: Candidate): string => Object.keys(request.fields).sort().join();

function kindDrift({ kind: reviewed }: PlacedPort, { kind: seen }: Operation): Change[] {
  if (reviewed === seen) return [];
  const message = `is ${reviewed} in the panel, and the page suggests ${seen}`;
  return [
    understates(reviewed, seen)
      ? change('weakening', 'kind-understated', 'kind', message)
      : change('safe', 'kind-overstated', 'kind', message),
  ];
}

function endpointDrift(port: PlacedPort, seen: Operation, isThere: boolean): Change[] {
  // No panel can hold this address, and this one does not claim another.
  const unstatable = !port.endpoint && !seen.candidate.endpoint;
  if (unstatable && !(takesSecret(seen) && seen.route.origin.startsWith('http'))) return [];
  const sameHost = hostOf(port) === seen.route.origin;
  const message = `is ${shownEndpoint(port)} in the panel, and ${sameHost ? seen.endpoint : seen.candidate.request.url} on the page`;
  if (!sameHost) return [change('weakening', 'endpoint-host-changed', 'endpoint', message)];
  return port.endpoint && !isThere ? [change('breaking', 'endpoint-changed', 'endpoint', message)] : [];
}

/** A panel states no method, but `writeOnly` promises that a value stays out of logs, where addresses end up. */
function methodDrift(seen: Operation): Change[] {
  if (seen.candidate.request.method !== 'GET' || !takesSecret(seen)) return [];
  return [
    change('weakening', 'secret-in-address', 'endpoint', 'is sent by GET, which puts its secrets in the address'),
  ];
}

/** The Enter key presses a form's first button. One that no port stands for must do no more than the port does. */
function defaultButtonDrift(port: PlacedPort, seen: Operation, page: Operation[], listed: Set<Operation>): Change[] {
  const { defaultButton: first, method } = seen.candidate.request;
  if (!first) return [];
  const route = routeOf(first.url, port.origin);
  const own = page.find(({ candidate, route: at }) => {
    const { submitter, method: by } = candidate.request;
    const isButton =
      submitter?.label === first.label && submitter.name === first.name && submitter.value === first.value;
    return (
      isButton && by === first.method && isSameRoute(at, route) && fieldsOf(candidate) === fieldsOf(seen.candidate)
    );
  });
  if (own && listed.has(own)) return [];
  const elsewhere =
    first.method !== method || route.origin !== seen.route.origin || !isSameButForIds(route, seen.route);
  if (!elsewhere && !(own && understates(port.kind, own.kind))) return [];
  const message = `has a first button that is not in the panel: the Enter key sends ${first.method} ${first.url}${own ? ` (${own.kind})` : ''}`;
  return [change('weakening', 'default-button-changed', '', message)];
}

/** An operation that the panel lacks is news, unless it takes a port's secrets, or the port itself, elsewhere. */
function addition(seen: Operation, pairs: Map<PlacedPort, Operation>): Change {
  const { kind, endpoint, candidate, route } = seen;
  const [twin] =
    [...pairs].find(([, known]) => {
      if (fieldsOf(known.candidate) !== fieldsOf(candidate)) return false;
      const away = route.origin !== known.route.origin;
      if (takesSecret(seen))
        return away || (candidate.request.method === 'GET' && known.candidate.request.method !== 'GET');
      return away && seen.trigger === known.trigger && isSameButForIds(route, known.route);
    }) ?? [];
  if (!twin) return change('safe', 'port-added', '', `is on the page (${kind}, ${endpoint}) and not in the panel`);
  const message = `is not in the panel, and sends what ${twin.id} takes by ${candidate.request.method} to ${candidate.request.url}`;
  return change('weakening', 'request-diverted', 'endpoint', message);
}

/**
 * Where the operations of a page differ from a reviewed panel. What only a reviewer can know is not compared.
 * `expected` has the ids of the ports that this page should offer.
 */
export function pageDrift(panel: Panel, report: InferenceReport, html: string, expected: string[]): PanelDiff {
  const legible = legibleNames(html);
  const all = placePorts(panel);
  const ports = all.filter(({ id }) => expected.includes(id));
  const page = report.candidates.map((candidate) => operationOf(candidate, panel.origin));
  const pairs = pairWithPage(ports, page);
  const paired = new Set(pairs.values());
  const unpaired = page.filter((seen) => !paired.has(seen));
  const isPortOf = (some: PlacedPort[]) => (seen: Operation) =>
    some.some((port) => isAtEndpoint(port, seen, all, page) && !understates(port.kind, seen.kind));
  const elsewhere = new Set(unpaired.filter(isPortOf(all.filter((port) => !ports.includes(port)))));
  const listed = new Set([...paired, ...elsewhere]);
  const histories = all.map((port) => {
    const route = pairs.get(port)?.route;
    return { before: port, after: route && !port.route ? { ...port, route } : port };
  });

  const drifted = histories.flatMap((history) => {
    const port = history.before;
    const seen = pairs.get(port);
    if (!ports.includes(port)) return [];
    if (!seen) {
      const mentioned = report.uncovered.some(({ label }) => port.summary.toLowerCase().includes(label.toLowerCase()));
      return inPort(port.id, [change('breaking', 'port-removed', '', mentioned ? UNSTATED : UNMATCHED)]);
    }
    return inPort(port.id, [
      ...kindDrift(port, seen),
      ...endpointDrift(port, seen, isAtEndpoint(port, seen, ports, page)),
      ...methodDrift(seen),
      ...defaultButtonDrift(port, seen, page, listed),
      ...(history.after === port ? [] : bypassChanges(history, histories)),
      ...maskingDrift(seen.candidate, legible),
      ...argumentDrift(port, seen.candidate),
    ]);
  });
  const isAnotherRow = (seen: Operation): boolean =>
    [...pairs].some(
      ([port, known]) =>
        known.trigger === seen.trigger &&
        known.candidate.request.method === seen.candidate.request.method &&
        isPortOf([port])(seen),
    );
  const added = unpaired
    .filter((seen) => !isAnotherRow(seen))
    .flatMap((seen) => inPort(seen.id, [addition(seen, elsewhere.has(seen) ? new Map() : pairs)]));
  return summarize([...drifted, ...added]);
}
