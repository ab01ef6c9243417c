import type { Layout, Rule } from './json-value.js';
import { HAS_TYPE } from './schema.js';
import type { Scalar, Schema } from './types.js';
import { isReserved } from './values.js';

export const REDACTED = '[redacted]';

const RESERVED: Rule = { faultOf: () => 'is a reserved name' };
const UNDECLARED: Rule = { faultOf: () => 'is not a declared argument' };

/** Calls to a port mostly have the same keys, so the last layout is kept. That spares each call the sorting. */
function layoutsOf(schema: Schema, redacted: boolean): Rule['layoutOf'] {
  const { properties = {}, required, additionalProperties } = schema;
  const declared = new Map(Object.entries(properties).map(([name, inner]) => [name, ruleOf(inner, redacted)]));
  const undeclared = additionalProperties ? undefined : UNDECLARED;
  const ruleFor = (key: string): Rule | undefined => declared.get(key) ?? (isReserved(key) ? RESERVED : undeclared);
  let last: (Layout & { keys: string[] }) | undefined;
  return (keys) => {
    if (last?.keys.length !== keys.length || last.keys.some((key, at) => key !== keys[at])) {
      const members = keys.toSorted().map((key) => ({ key, rule: ruleFor(key) }));
      last = { keys, members, missing: required?.find((name) => !keys.includes(name)) };
    }
    return last;
  };
}

/** Reads a schema once, for any number of values. With `redacted`, a `writeOnly` schema admits only the mark. */
export function ruleOf(schema: Schema, redacted: boolean): Rule {
  const { type, writeOnly, items } = schema;
  const allowed = redacted && writeOnly ? [REDACTED] : schema.enum;
  const hasType = HAS_TYPE[type];
  return {
    faultOf(value) {
      if (allowed && !allowed.includes(value as Scalar)) {
        return writeOnly ? 'is not an allowed value' : `must be one of ${JSON.stringify(allowed)}`;
      }
      return hasType(value) ? undefined : `must be of type ${type}`;
    },
    items: items && ruleOf(items, redacted),
    layoutOf: type === 'object' ? layoutsOf(schema, redacted) : undefined,
  };
}
