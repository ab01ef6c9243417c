import { type Json, type JsonObject, PANEL_VERSION } from '../../../../hardwire/format/types.js';

export const ORIGIN = 'https://a.example';

/** The id of the port under test, and its path in a refusal. */
export const SUBJECT = { id: 'm', path: 'ports[1]' };

/** A schema or a value under test, with what has been built around it so far. */
export interface Placed {
  schema: Json;
  /** A value that the schema admits, for the neighbours of `value`. */
  good: Json;
  value: Json;
  schemaPath: string;
  valuePath: string;
}

type Layer = (inner: Placed) => Placed;

export function objectSchema(properties: JsonObject = {}, required: string[] = [], open = false): JsonObject {
  return { type: 'object', properties, required, additionalProperties: open };
}

/** Between two sound properties: optional in a closed object, required in an open one. */
function property(open: boolean): Layer {
  const around = (m: Json): Json => ({ a: 'A', m, z: 'Z', ...(open && { extra: [null] }) });
  return ({ schema, good, value, schemaPath, valuePath }) => ({
    schema: objectSchema({ a: { type: 'string' }, m: schema, z: { type: 'string' } }, open ? ['a', 'm'] : [], open),
    good: around(good),
    value: around(value),
    schemaPath: `.properties.m${schemaPath}`,
    valuePath: `.m${valuePath}`,
  });
}

const item: Layer = ({ schema, good, value, schemaPath, valuePath }) => ({
  schema: { type: 'array', items: schema },
  good: [good],
  value: [good, good, value, good],
  schemaPath: `.items${schemaPath}`,
  valuePath: `[2]${valuePath}`,
});

const [closed, open] = [property(false), property(true)];

/** Outermost layer first. Each leaves one level of depth for the schema under test. */
const POSITIONS: Record<string, Layer[]> = {
  top: [closed],
  open: [open],
  nested: [open, closed, closed],
  item: [closed, item],
  row: [closed, item, open],
  grid: [open, item, item],
};

export const POSITION_NAMES = Object.keys(POSITIONS);

/** All that is added is in normal form. */
export function place(position: string, schema: Json, good: Json = null, value: Json = good): Placed {
  const leaf: Placed = { schema, good, value, schemaPath: '', valuePath: '' };
  return (POSITIONS[position] ?? []).reduceRight((inner, layer) => layer(inner), leaf);
}

/** A panel whose middle port has these members. It is in normal form if they are. */
export function panelAround(members: JsonObject): JsonObject {
  const port = { kind: 'write', summary: 'S', confirmation: 'owner', reversible: false, preconditions: [] };
  const sound = (id: string): JsonObject => ({ id, ...port, parameters: objectSchema() });
  return {
    panel: PANEL_VERSION,
    origin: ORIGIN,
    ports: [sound('a'), { ...sound(SUBJECT.id), ...members }, sound('z')],
  };
}
