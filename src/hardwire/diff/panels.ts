import { normalizePanel } from '../format/panel.js';
import type { Panel } from '../format/types.js';
import { type Change, change, inPort, type PanelDiff, summarize } from './change.js';
import { pairPorts } from './pairing.js';
import { addressOf, hostOf, type PlacedPort, portChanges, safeguardChanges } from './ports.js';
import { secretChanges } from './secrets.js';

const TEXTS = Object.entries<(panel: Panel) => string | undefined>({
  title: (panel) => panel.title,
  revision: (panel) => panel.revision,
  'auth.note': (panel) => panel.auth?.note,
});

export function placePorts({ ports, origin }: Panel): PlacedPort[] {
  return ports.map((port) => ({ ...port, origin }));
}

function headerChanges(before: Panel, after: Panel): Change[] {
  const changes = TEXTS.filter(([, read]) => read(before) !== read(after)).map(([path]) =>
    change('safe', 'text-changed', path, 'has changed'),
  );
  if (before.origin !== after.origin) {
    changes.push(change('weakening', 'origin-changed', 'origin', `was ${before.origin}, is now ${after.origin}`));
  }
  const [was, is] = [before.auth?.loginPort, after.auth?.loginPort];
  if (was !== is) {
    const message = `was ${was ?? 'absent'}, is now ${is ?? 'absent'}`;
    changes.push(change(was ? 'breaking' : 'safe', 'login-port-changed', 'auth.loginPort', message));
  }
  return changes;
}

function isLaxer(port: PlacedPort, than: PlacedPort): boolean {
  const changes = [...safeguardChanges(than, port), ...secretChanges(than.parameters, port.parameters, '')];
  const skipsPrecondition = new Set([...port.preconditions, ...than.preconditions]).size > port.preconditions.length;
  return skipsPrecondition || changes.some(({ severity }) => severity === 'weakening');
}

/** A port that is new at an address, and laxer than every port that was there, is a way round their safeguards. */
function bypass(port: PlacedPort, earlier: PlacedPort[]): Change[] {
  const address = addressOf(port);
  const guards = earlier.filter((old) => address && addressOf(old) === address);
  if (guards.length === 0 || !guards.every((old) => isLaxer(port, old))) return [];
  const message = `reaches the endpoint of ${guards.map(({ id }) => id).join(', ')} with fewer safeguards`;
  return [change('weakening', 'safeguard-bypassed', 'endpoint', message)];
}

/** One address often serves a listing and a mutation, so only a port that could make the same call counts. */
function couldRepeat({ parameters: own }: PlacedPort, { parameters: other }: PlacedPort): boolean {
  if (own.additionalProperties) return true;
  if (other.required.length > 0) return other.required.every((name) => Object.hasOwn(own.properties, name));
  return Object.keys(own.properties).every((name) => Object.hasOwn(other.properties, name));
}

function addition(port: PlacedPort, earlier: PlacedPort[]): Change[] {
  const alike = earlier.filter((old) => couldRepeat(port, old));
  const message = `is a new ${port.kind} port on ${hostOf(port)}, with confirmation ${port.confirmation}`;
  return [change('safe', 'port-added', '', message), ...bypass(port, alike)];
}

/** Sorts the changes from one panel to the next into safe, breaking and weakening. Throws if either is invalid. */
export function diffPanels(oldPanel: unknown, newPanel: unknown): PanelDiff {
  const [before, after] = [normalizePanel(oldPanel), normalizePanel(newPanel)];
  const [was, is] = [placePorts(before), placePorts(after)];
  const without = (ports: PlacedPort[], others: PlacedPort[]): PlacedPort[] =>
    ports.filter(({ id }) => !others.some((other) => other.id === id));
  // A renamed port already breaks its callers. It is compared all the same, so that a rename hides no weakening.
  const renamed = pairPorts(without(was, is), without(is, was));

  const kept = was.flatMap((old) => {
    const current = is.find(({ id }) => id === old.id) ?? renamed.get(old);
    if (!current) return inPort(old.id, [change('breaking', 'port-removed', '', 'is gone')]);
    return inPort(old.id, [
      ...(current.id === old.id
        ? []
        : [change('breaking', 'port-renamed', 'id', `is gone; ${current.id} seems to replace it`)]),
      ...(addressOf(current) === addressOf(old) ? [] : bypass(current, was)),
      ...portChanges(old, current),
    ]);
  });
  const added = without(is, [...was, ...renamed.values()]).flatMap((port) => inPort(port.id, addition(port, was)));
  return summarize([...headerChanges(before, after), ...kept, ...added]);
}
