// A rule of a schema or a port holds wherever that stands. The sites try each in one place, and these in the others.
import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import type { Given } from '../judge/findings.js';
import { KINDS } from '../judge/panel.js';
import { FULL_PANEL, PANEL_SITES, PIN, PORT } from './panel-sites.js';
import { type Probe, panelOf, type Site, variantsAt } from './probe.js';
import { type Path, valueAt } from './variants.js';

const holding = (a: Json): Json => ({ type: 'object', properties: { a } });
const listOf = (items: Json): Json => ({ type: 'array', items });
const panelWith = (members: object): JsonObject => panelOf({ id: 'a', kind: 'read', summary: 'S', ...members });

/** The members of a port that put a schema in each place. */
const PLACES: ((schema: Json) => JsonObject)[] = [
  (parameters) => ({ parameters }),
  (schema) => ({ parameters: holding(listOf(schema)) }),
  (schema) => ({ parameters: holding(listOf(holding(schema))) }),
  (expects) => ({ expects }),
  (schema) => ({ expects: holding(schema) }),
];

const isUnder = (outer: Path, path: Path): boolean => outer.every((step, index) => path[index] === step);

function moved(name: string, site: Site, from: Path, panelsOf: (value: Json) => JsonObject[]): Probe {
  const values = (): Given[] => variantsAt(FULL_PANEL, site).map((panel) => valueAt(panel, from));
  return {
    id: `probe-${site[0]}-${name}`,
    requirement: site[1],
    op: 'normalize',
    inputs: () => values().flatMap((value) => (value === undefined ? [] : panelsOf(value).map((panel) => ({ panel })))),
  };
}

export const PLACE_PROBES: Probe[] = PANEL_SITES.flatMap((site) => {
  const path = site[2];
  if (isUnder(PIN, path)) return moved('places', site, PIN, (schema) => PLACES.map((put) => panelWith(put(schema))));
  const key = path[PORT.length];
  if (!isUnder(PORT, path) || key === undefined || key === 'kind') return [];
  return moved('kinds', site, [...PORT, key], (value) => KINDS.map((kind) => panelWith({ kind, [key]: value })));
});
