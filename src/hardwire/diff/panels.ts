import { normalizePanel } from '../format/panel.js';
import type { Panel } from '../format/types.js';
import { bypassChanges, type History } from './bypass.js';
import { type Change, change, inPort, type PanelDiff, summarize } from './change.js';
import { pairPorts } from './pairing.js';
import { hostOf, type PlacedPort, placePorts, portChanges } from './ports.js';

const TEXTS = Object.entries<(panel: Panel) => string | undefined>({
  title: (panel) => panel.title,
  revision: (panel) => panel.revision,
  'auth.note': (panel) => panel.auth?.note,
});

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

function historyChanges({ before, after }: History): Change[] {
  if (!after) return [change('breaking', 'port-removed', '', 'is gone')];
  if (!before) {
    const message = `is a new ${after.kind} port on ${hostOf(after)}, with confirmation ${after.confirmation}`;
    return [change('safe', 'port-added', '', message)];
  }
  const renaming = change('breaking', 'port-renamed', 'id', `is gone; ${after.id} seems to replace it`);
  return [...(after.id === before.id ? [] : [renaming]), ...portChanges(before, after)];
}

/** Sorts the changes from one panel to the next into safe, breaking and weakening. Throws if either is invalid. */
export function diffPanels(oldPanel: unknown, newPanel: unknown): PanelDiff {
  const [before, after] = [normalizePanel(oldPanel), normalizePanel(newPanel)];
  const [was, is] = [placePorts(before), placePorts(after)];
  const without = (ports: PlacedPort[], others: PlacedPort[]): PlacedPort[] =>
    ports.filter(({ id }) => !others.some((other) => other.id === id));
  // A renamed port already breaks its callers. It is compared all the same, so that a rename hides no weakening.
  const renamed = pairPorts(without(was, is), without(is, was));

  const histories: History[] = [
    ...was.map((old) => ({ before: old, after: is.find(({ id }) => id === old.id) ?? renamed.get(old) })),
    ...without(is, [...was, ...renamed.values()]).map((port) => ({ after: port })),
  ];
  const changes = histories.flatMap((history) =>
    inPort(((history.before ?? history.after) as PlacedPort).id, [
      ...historyChanges(history),
      ...bypassChanges(history, histories),
    ]),
  );
  return summarize([...headerChanges(before, after), ...changes]);
}
