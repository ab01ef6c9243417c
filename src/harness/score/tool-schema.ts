import { HAS_TYPE } from '../../hardwire/format/schema.js';
import { PANEL_LIMITS, SCHEMA_TYPES, type Scalar, type Schema, type SchemaType } from '../../hardwire/format/types.js';
import { isObject, isOneOf } from '../../hardwire/format/values.js';

type Node = Record<string, unknown>;

/** References can make a short schema stand for a vast one. */
const MAX_NODES = 20_000;
const MAX_DEPTH = 32;

/** One argument of a tool, as a panel would declare it. */
export interface Leaf {
  /** The names that lead to it. Empty for the undeclared arguments of an open tool. */
  path: string[];
  schema: Schema;
  required: boolean;
}

interface Place extends Omit<Leaf, 'schema'> {
  secret: boolean;
  arrays: number;
  /** The schemas that enclose this one, at which a recursive reference ends. */
  above: readonly Node[];
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const membersOf = ({ properties }: Node): [string, unknown][] => Object.entries(isObject(properties) ? properties : {});
const valuesOf = (node: Node): unknown[] | undefined =>
  'const' in node ? [node.const] : Array.isArray(node.enum) ? node.enum : undefined;

function target(root: unknown, reference: string): unknown {
  const steps = reference
    .split('/')
    .map((step) => decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  const step = (node: unknown, key: string): unknown => Object.getOwnPropertyDescriptor(node ?? {}, key)?.value;
  const found = steps[0] === '#' ? steps.slice(1).reduce(step, root) : undefined;
  if (found === undefined) throw new Error(`its $ref ${reference} leads to nothing in the same schema`);
  return found;
}

/** One schema that declares the properties of them all. */
function joined(nodes: readonly Node[], combinator: 'allOf' | 'anyOf'): Node {
  const members = new Map<string, unknown[]>();
  for (const [name, member] of nodes.flatMap(membersOf)) members.set(name, [...(members.get(name) ?? []), member]);
  const properties = [...members].map(([name, all]) => [name, all.length === 1 ? all[0] : { [combinator]: all }]);
  return { ...Object.assign({}, ...nodes.toReversed()), properties: Object.fromEntries(properties) };
}

function allOf(nodes: readonly Node[]): Node {
  const required = nodes.flatMap((node) => listOf(node.required));
  return { ...joined(nodes, 'allOf'), required, writeOnly: nodes.some(({ writeOnly }) => writeOnly === true) };
}

/** A value is required or secret only if every alternative says so. */
function anyOf(alternatives: readonly Node[]): Node {
  const nodes = alternatives.filter(({ type }) => type !== 'null');
  if (nodes.length === 0) return {};
  const values = nodes.map(valuesOf);
  const { const: _const, enum: _enum, ...rest } = joined(nodes, 'anyOf');
  return {
    ...rest,
    ...(values.every(Boolean) && { enum: values.flat() }),
    required: listOf(nodes[0]?.required).filter((name) => nodes.every((node) => listOf(node.required).includes(name))),
    writeOnly: nodes.every(({ writeOnly }) => writeOnly === true),
  };
}

function typeOf(node: Node): SchemaType {
  const declared = [node.type].flat().find((type) => type !== 'null');
  if (declared === 'number' && Number.isInteger(node.multipleOf)) return 'integer';
  if (isOneOf(SCHEMA_TYPES, declared)) return declared;
  if (node.items || node.prefixItems) return 'array';
  const values = valuesOf(node)?.filter((value) => value !== null) ?? [];
  const scalars = ['string', 'integer', 'number', 'boolean'] as const;
  return node.type === 'null' ? 'null' : (scalars.find((type) => values.every(HAS_TYPE[type])) ?? 'string');
}

function scalarOf(node: Node, secret: boolean): Schema {
  // A panel keeps secrets in strings alone.
  const type = secret ? 'string' : typeOf(node);
  const values = [...new Set(valuesOf(node))].filter(HAS_TYPE[type]) as Scalar[];
  const isListed = values.length > 0 && values.length <= PANEL_LIMITS.enum && type !== 'object' && type !== 'array';
  return { type, ...(isListed && { enum: values }), ...(secret && { writeOnly: true }) };
}

/** The arguments that a JSON Schema of any dialect declares. Keywords that a panel lacks, such as `format`, are dropped. */
export function leavesOfTool(root: unknown): Leaf[] {
  let nodes = 0;
  /** The schema with its references and combinators folded in. `met` collects every schema that went into it. */
  const flattened = (schema: unknown, above: readonly Node[], met: Node[]): Node => {
    if (++nodes > MAX_NODES || above.length > MAX_DEPTH) throw new Error('it is too large or too deeply nested');
    if (!isObject(schema) || above.includes(schema)) return {};
    met.push(schema);
    const { $ref, allOf: all, anyOf: any, oneOf: one, ...own } = schema;
    const inner = (part: unknown): Node => flattened(part, [...above, schema], met);
    const parts = [
      ...(typeof $ref === 'string' ? [inner(target(root, $ref))] : []),
      ...listOf(all).map(inner),
      ...[any, one].filter(Array.isArray).map((alternatives) => anyOf(alternatives.map(inner))),
    ];
    return parts.length === 0 ? own : allOf([own, ...parts]);
  };

  const leaves = (schema: unknown, place: Place): Leaf[] => {
    if (schema === false) return [];
    const met: Node[] = [];
    const node = flattened(schema, place.above, met);
    const secret = place.secret || node.writeOnly === true;
    const within = { ...place, secret, above: [...place.above, ...met.filter((part) => !valuesOf(part))] };
    const leaf = (innermost: Schema): Leaf => {
      const depth = Math.min(place.arrays, PANEL_LIMITS.schemaDepth - 1);
      const wrapped = Array.from({ length: depth }).reduce<Schema>((items) => ({ type: 'array', items }), innermost);
      return { path: place.path, schema: wrapped, required: place.required };
    };
    const items = isObject(node.items) ? node.items : [node.items ?? node.prefixItems].flat()[0];
    if (typeOf(node) === 'array' && isObject(items)) return leaves(items, { ...within, arrays: place.arrays + 1 });
    const members = membersOf(node).flatMap(([name, member]) =>
      leaves(member, {
        ...within,
        path: [...place.path, name],
        required: place.required && listOf(node.required).includes(name),
      }),
    );
    const isOpen = node.additionalProperties === true || isObject(node.additionalProperties);
    if (isOpen) return [...members, leaf({ type: 'object', additionalProperties: true })];
    return members.length > 0 || place.path.length === 0 ? members : [leaf(scalarOf(node, secret))];
  };
  return leaves(root, { path: [], required: true, secret: false, arrays: 0, above: [] });
}
