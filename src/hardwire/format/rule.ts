import { HAS_TYPE } from './schema.js';
import type { Json, JsonObject, Schema } from './types.js';
import { isReserved } from './values.js';

export const REDACTED = '[redacted]';

/** Its path is put together on the way out, so that a valid value never pays for one. */
export interface Fault {
  path: string;
  detail: string;
}

/** Finds the first fault of a value. */
export type Rule = (value: Json) => Fault | undefined;

/** Inside `for...in`, V8 answers this from the loop's own cache, which it does not for `Object.hasOwn`. */
const { hasOwnProperty: isOwn } = Object.prototype;

function itemsRule(rule: Rule): Rule {
  return (value) => {
    const array = value as Json[];
    for (let index = 0; index < array.length; index++) {
      const fault = rule(array[index] as Json);
      if (fault) return { ...fault, path: `[${index}]${fault.path}` };
    }
    return undefined;
  };
}

function undeclaredFault(name: string, { additionalProperties }: Schema): Fault | undefined {
  if (isReserved(name)) return { path: '', detail: 'is a reserved name' };
  return additionalProperties ? undefined : { path: '', detail: 'is not a declared argument' };
}

function membersRule(schema: Schema, redacted: boolean): Rule {
  const { properties = {}, required = [] } = schema;
  const rules = new Map(Object.entries(properties).map(([name, inner]) => [name, ruleOf(inner, redacted)]));
  return (value) => {
    const object = value as JsonObject;
    for (const name of required) if (!isOwn.call(object, name)) return { path: `.${name}`, detail: 'is required' };
    // Keeping the fault with the least name spares a valid object the sorting of its keys.
    let first: (Fault & { name: string }) | undefined;
    for (const name in object) {
      if (!isOwn.call(object, name)) continue;
      const rule = rules.get(name);
      const fault = rule ? rule(object[name] as Json) : undeclaredFault(name, schema);
      if (fault && (!first || name < first.name)) first = { name, path: `.${name}${fault.path}`, detail: fault.detail };
    }
    return first;
  };
}

/** Reads a schema once, for any number of values. With `redacted`, a `writeOnly` schema admits only the mark. */
export function ruleOf(schema: Schema, redacted: boolean): Rule {
  const { type, writeOnly, items } = schema;
  const allowed: Json[] | undefined = redacted && writeOnly ? [REDACTED] : schema.enum;
  const hasType = HAS_TYPE[type];
  const inner = type === 'object' ? membersRule(schema, redacted) : items && itemsRule(ruleOf(items, redacted));
  return (value) => {
    if (allowed && !allowed.includes(value)) {
      return { path: '', detail: writeOnly ? 'is not an allowed value' : `must be one of ${JSON.stringify(allowed)}` };
    }
    return hasType(value) ? inner?.(value) : { path: '', detail: `must be of type ${type}` };
  };
}
