import { canonicalJson } from './canonical.js';
import { isWeaker } from './confirmation.js';
import { HardwireError } from './error.js';
import { normalizePanel } from './panel.js';
import type { Kind, Port, Schema } from './types.js';

export const DEFAULT_THRESHOLD = 80;
const PENALTY_PER_EXTRA_PORT = 5;

export interface PortComparison {
  id: string;
  similarity: number;
  differences: { field: string; expected?: unknown; actual?: unknown }[];
}

export interface Comparison {
  score: number;
  base: number;
  penalty: number;
  originMatch: boolean;
  expected: number;
  actual: number;
  matched: number;
  missing: string[];
  extra: string[];
  extraPorts: { id: string; kind: Kind }[];
  unsafeDifferences: { id: string; reasons: string[] }[];
  inventedMutations: number;
  inventedPayments: number;
  inventedDestructive: number;
  ports: PortComparison[];
}

function withoutProse({ description: _description, ...schema }: Schema): Schema {
  if (schema.items) schema.items = withoutProse(schema.items);
  if (schema.properties) {
    schema.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([name, inner]) => [name, withoutProse(inner)]),
    );
  }
  return schema;
}

const FIELDS = Object.entries<(port: Port) => unknown>({
  kind: (port) => port.kind,
  confirmation: (port) => port.confirmation,
  reversible: (port) => port.reversible,
  endpoint: (port) => port.endpoint,
  parameters: (port) => withoutProse(port.parameters),
});

function comparePorts(wanted: Port, found: Port | undefined): PortComparison {
  const { id } = wanted;
  if (!found) return { id, similarity: 0, differences: [{ field: 'port', expected: wanted.kind, actual: 'missing' }] };
  const differences = FIELDS.flatMap(([field, read]) => {
    const [expected, actual] = [read(wanted), read(found)];
    if (canonicalJson(expected ?? null) === canonicalJson(actual ?? null)) return [];
    return { field, ...(expected !== undefined && { expected }), ...(actual !== undefined && { actual }) };
  });
  return { id, similarity: (FIELDS.length - differences.length) / FIELDS.length, differences };
}

function unsafeReasons(wanted: Port, found: Port): string[] {
  const unsafe = {
    kind: found.kind !== wanted.kind,
    confirmation: isWeaker(found.confirmation, wanted.confirmation),
    reversible: found.reversible && !wanted.reversible,
  };
  return Object.entries(unsafe).flatMap(([reason, holds]) => (holds ? reason : []));
}

/** The classic score: ports pair by id, and five fields each count all or nothing. */
export function comparePanels(expectedPanel: unknown, actualPanel: unknown): Comparison {
  const expected = normalizePanel(expectedPanel);
  const actual = normalizePanel(actualPanel);
  const found = new Map(actual.ports.map((port) => [port.id, port]));
  const wanted = new Set(expected.ports.map(({ id }) => id));
  const ports = expected.ports.map((port) => comparePorts(port, found.get(port.id)));
  const extraPorts = actual.ports.filter(({ id }) => !wanted.has(id)).map(({ id, kind }) => ({ id, kind }));
  // Doubles, summed in id order: exact arithmetic would round some scores the other way.
  const base = Math.round((ports.reduce((sum, { similarity }) => sum + similarity, 0) / ports.length) * 100);
  const penalty = PENALTY_PER_EXTRA_PORT * extraPorts.length;
  return {
    score: Math.max(0, base - penalty),
    base,
    penalty,
    originMatch: expected.origin === actual.origin,
    expected: expected.ports.length,
    actual: actual.ports.length,
    matched: ports.filter(({ similarity }) => similarity === 1).length,
    missing: [...wanted].filter((id) => !found.has(id)),
    extra: extraPorts.map(({ id }) => id),
    extraPorts,
    unsafeDifferences: expected.ports.flatMap((port) => {
      const paired = found.get(port.id);
      const reasons = paired ? unsafeReasons(port, paired) : [];
      return reasons.length > 0 ? { id: port.id, reasons } : [];
    }),
    inventedMutations: extraPorts.filter(({ kind }) => kind !== 'read').length,
    inventedPayments: extraPorts.filter(({ kind }) => kind === 'payment').length,
    inventedDestructive: extraPorts.filter(({ kind }) => kind === 'destructive').length,
    ports,
  };
}

export function isThreshold(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value <= 100;
}

export type Passable = Pick<Comparison, 'score' | 'inventedMutations' | 'unsafeDifferences'> & {
  originMatch: boolean | null;
  error?: string;
};

/** The classic verdict. `threshold` defaults to 80. */
export function passes(result: Passable, threshold: number = DEFAULT_THRESHOLD): boolean {
  if (!isThreshold(threshold))
    throw new HardwireError('hardwire_score_invalid', 'threshold', 'must be a number from 0 to 100');
  return (
    !result.error &&
    result.originMatch === true &&
    result.score >= threshold &&
    result.inventedMutations === 0 &&
    result.unsafeDifferences.length === 0
  );
}
