import type { Panel, Port, Schema } from '../../../../hardwire/format/types.js';
import { present } from './findings.js';
import { LEVELS } from './panel.js';
import { canonicalText } from './text.js';

const FIELDS = ['kind', 'confirmation', 'reversible', 'endpoint', 'parameters'] as const;

/** SCORE-3. */
function undescribed({ items, properties, ...rest }: Schema): Schema {
  const inner = Object.entries(properties ?? {}).map(([name, each]) => [name, undescribed(each)]);
  return present({
    ...rest,
    description: undefined,
    items: items && undescribed(items),
    properties: properties && Object.fromEntries(inner),
  });
}

/** SCORE-2 and SCORE-9. */
function pairOf(wanted: Port, found: Port | undefined): { id: string; similarity: number; differences: object[] } {
  const { id, kind } = wanted;
  if (!found) return { id, similarity: 0, differences: [{ field: 'port', expected: kind, actual: 'missing' }] };
  const [expected, actual] = [wanted, found].map((port) => ({ ...port, parameters: undescribed(port.parameters) }));
  const differences = FIELDS.filter((field) => canonicalText(expected?.[field]) !== canonicalText(actual?.[field])).map(
    (field) => present({ field, expected: expected?.[field], actual: actual?.[field] }),
  );
  return { id, similarity: (5 - differences.length) / 5, differences };
}

/** SCORE-6. */
function reasonsOf(wanted: Port, found: Port = wanted): string[] {
  return [
    ...(found.kind === wanted.kind ? [] : ['kind']),
    ...(LEVELS.indexOf(found.confirmation) < LEVELS.indexOf(wanted.confirmation) ? ['confirmation'] : []),
    ...(found.reversible && !wanted.reversible ? ['reversible'] : []),
  ];
}

/** What every adapter gives, and what SCORE-9 lets it leave out. */
export function scoreOf(expected: Panel, actual: Panel, threshold: number): { expect: object; expectIfGiven: object } {
  const portOf = ({ ports }: Panel, wanted: string): Port | undefined => ports.find(({ id }) => id === wanted);
  const pairs = expected.ports.map((port) => pairOf(port, portOf(actual, port.id)));
  const extra = actual.ports.filter(({ id }) => !portOf(expected, id));
  const invented = (...kinds: string[]): number => extra.filter(({ kind }) => kinds.includes(kind)).length;
  const base = Math.round((pairs.reduce((sum, { similarity }) => sum + similarity, 0) / pairs.length) * 100);
  const score = Math.max(base - 5 * extra.length, 0);
  const originMatch = expected.origin === actual.origin;
  const inventedMutations = invented('write', 'destructive', 'payment');
  const unsafeDifferences = expected.ports
    .map((port) => ({ id: port.id, reasons: reasonsOf(port, portOf(actual, port.id)) }))
    .filter(({ reasons }) => reasons.length > 0);
  return {
    expect: {
      score,
      base,
      penalty: 5 * extra.length,
      originMatch,
      missing: expected.ports.map(({ id }) => id).filter((id) => !portOf(actual, id)),
      extra: extra.map(({ id }) => id),
      unsafeDifferences,
      inventedMutations,
      pass: originMatch && score >= threshold && inventedMutations + unsafeDifferences.length === 0,
    },
    expectIfGiven: {
      expected: expected.ports.length,
      actual: actual.ports.length,
      matched: pairs.filter(({ differences }) => differences.length === 0).length,
      extraPorts: extra.map(({ id, kind }) => ({ id, kind })),
      inventedPayments: invented('payment'),
      inventedDestructive: invented('destructive'),
      ports: pairs,
    },
  };
}
