import type { JsonObject } from '../../../../hardwire/format/types.js';
import type { Given } from '../judge/findings.js';
import type { Operation } from '../judge/index.js';
import { FULL_PANEL, PANEL_SITES } from './panel-sites.js';
import { AT, once, type Probe, panelOf, traceFor, variantsAt } from './probe.js';
import { valueAt } from './variants.js';

/** The panels of one probe. `like` is a valid panel that a lenient implementation might take them for. */
export interface Panels {
  name: string;
  requirement: string;
  like: JsonObject;
  list(): Given[];
}

function callTo(panel: Given): object {
  const id = valueAt(panel, ['ports', 0, 'id']);
  return { panel, port: typeof id === 'string' ? id : 'a', params: {} };
}

/** Its own trace binds to a valid panel. The trace of its like binds to no panel that differs. */
function bindings(panel: Given, like: JsonObject): object[] {
  return [traceFor(callTo(panel)), traceFor(callTo(like))].flatMap((trace) => (trace ? { trace, panel } : []));
}

/** Each way in which a request can hold a panel. */
const WAYS: Record<string, [Operation, (panel: Given, like: JsonObject) => object[]]> = {
  normalize: ['normalize', (panel) => [{ panel }]],
  compile: ['compile', (panel) => [{ panel }]],
  audit: ['audit', (panel) => [{ panel }]],
  validate: ['validateParams', (panel) => [callTo(panel)]],
  build: ['buildTrace', (panel) => [{ ...callTo(panel), at: AT }]],
  bind: ['verifyTrace', bindings],
  expected: ['compare', (panel, like) => [{ expected: panel, actual: like }]],
  actual: ['compare', (panel, like) => [{ expected: like, actual: panel }]],
};

export function throughEveryWay({ name, requirement, like, list }: Panels): Probe[] {
  const panels = once(list);
  return Object.entries(WAYS).map(([way, [op, inputsOf]]) => ({
    id: `probe-${name}-${way}`,
    requirement,
    op,
    // The protocol has no request without its panel, but for verification.
    inputs: () => panels().flatMap((panel) => (panel === undefined ? [] : inputsOf(panel, like))),
  }));
}

export const PANEL_PROBES: Probe[] = PANEL_SITES.flatMap((site) =>
  throughEveryWay({ name: site[0], requirement: site[1], like: FULL_PANEL, list: () => variantsAt(FULL_PANEL, site) }),
);

/** Sends the panels that the written cases of a requirement normalize through every other operation. */
export function writtenPanelProbes(requirement: string, list: () => Given[]): Probe[] {
  const like = panelOf({ id: 'a', kind: 'read', summary: 'S' });
  const name = `written-${requirement.toLowerCase()}`;
  return throughEveryWay({ name, requirement, like, list }).filter(({ op }) => op !== 'normalize');
}
