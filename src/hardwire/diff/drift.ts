import type { Candidate } from '../bindings/candidate.js';
import type { ObjectSchema, Panel } from '../format/types.js';
import { type Change, change, inPort, type PanelDiff, summarize } from './change.js';
import { legibleNames, maskingDrift } from './masking.js';
import { pairPorts } from './pairing.js';
import { placePorts } from './panels.js';
import { addressOf, hostOf, type PlacedPort, understates } from './ports.js';
import { schemaChanges } from './schemas.js';
import { isSecret, secretChanges } from './secrets.js';

const UNMATCHED = 'matches no operation on the page, which is read without its scripts';

type Operation = PlacedPort & { candidate: Candidate; trigger: string };

function operationOf(candidate: Candidate, origin: string): Operation {
  const { id, kind, summary, parameters, request, endpoint = request.url } = candidate;
  // A page says nothing of these, and they are not compared.
  const unstated = { confirmation: 'owner', reversible: false, preconditions: [] } satisfies Partial<PlacedPort>;
  const schema: ObjectSchema = { ...parameters, additionalProperties: false };
  const trigger = `${request.submitter?.label ?? ''} ${request.selector?.value ?? ''}`;
  return { id, kind, summary, parameters: schema, endpoint, origin, candidate, trigger, ...unstated };
}

/** The form's arguments under the panel's keys, which may spell a control's name another way. */
function argumentsFor(port: PlacedPort, { parameters, request }: Candidate): ObjectSchema {
  const { properties, additionalProperties } = port.parameters;
  const plain = (name: string): string => name.replace(/[^\p{L}\p{N}]/gu, '');
  const spare = new Map(
    Object.keys(properties).flatMap((key) => (Object.hasOwn(parameters.properties, key) ? [] : [[plain(key), key]])),
  );
  const keyFor = (key: string): string => {
    const name = request.fields[key]?.name ?? key;
    // A field that was really renamed keeps its new name, and so shows as drift.
    return Object.hasOwn(properties, key) || name === key ? key : (spare.get(plain(name)) ?? key);
  };
  return {
    type: 'object',
    properties: Object.fromEntries(Object.entries(parameters.properties).map(([key, schema]) => [keyFor(key), schema])),
    required: parameters.required.map(keyFor),
    additionalProperties,
  };
}

function kindDrift({ kind: reviewed }: PlacedPort, { kind: seen }: Operation): Change[] {
  if (reviewed === seen) return [];
  const message = `is ${reviewed} in the panel, and the page suggests ${seen}`;
  return [
    understates(reviewed, seen)
      ? change('weakening', 'kind-understated', 'kind', message)
      : change('safe', 'kind-overstated', 'kind', message),
  ];
}

function endpointDrift(port: PlacedPort, seen: Operation): Change[] {
  // No panel can hold this address, and this one does not claim another.
  if (!port.endpoint && !seen.candidate.endpoint) return [];
  const message = `is ${port.endpoint ?? 'absent'} in the panel, and ${seen.endpoint} on the page`;
  if (hostOf(port) !== hostOf(seen)) return [change('weakening', 'endpoint-host-changed', 'endpoint', message)];
  const moved = port.endpoint && addressOf(port) !== addressOf(seen);
  return moved ? [change('breaking', 'endpoint-changed', 'endpoint', message)] : [];
}

function markingDrift({ parameters: { properties } }: PlacedPort, seen: ObjectSchema): Change[] {
  return Object.entries(seen.properties)
    .filter(([key, schema]) => isSecret(schema) && Object.hasOwn(properties, key) && !isSecret(properties[key]))
    .map(([key]) =>
      change(
        'weakening',
        'secret-unmarked',
        `parameters.${key}`,
        'is a secret on the page, and not writeOnly in the panel',
      ),
    );
}

function argumentDrift(port: PlacedPort, { candidate }: Operation): Change[] {
  const seen = argumentsFor(port, candidate);
  return [
    ...markingDrift(port, seen),
    ...secretChanges(port.parameters, seen, 'parameters'),
    ...schemaChanges(port.parameters, seen, 'parameters').filter(
      ({ code }) => !['text-changed', 'secret-added', 'enum-rewritten'].includes(code),
    ),
  ];
}

/** Where the operations of a page differ from a reviewed panel. What only a reviewer can know is not compared. */
export function pageDrift(panel: Panel, candidates: Candidate[], html: string): PanelDiff {
  const legible = legibleNames(html);
  const ports = placePorts(panel);
  const operations = candidates.map((candidate) => operationOf(candidate, panel.origin));
  const pairs = pairPorts(ports, operations);
  const drifted = ports.flatMap((port) => {
    const seen = pairs.get(port);
    if (!seen) return inPort(port.id, [change('breaking', 'port-removed', '', UNMATCHED)]);
    return inPort(port.id, [
      ...kindDrift(port, seen),
      ...endpointDrift(port, seen),
      ...maskingDrift(seen.candidate, legible),
      ...argumentDrift(port, seen),
    ]);
  });
  const paired = new Set(pairs.values());
  const unlisted = operations
    .filter((operation) => !paired.has(operation))
    .flatMap(({ id, kind, endpoint }) =>
      inPort(id, [change('safe', 'port-added', '', `is on the page (${kind}, ${endpoint}) and not in the panel`)]),
    );
  return summarize([...drifted, ...unlisted]);
}
