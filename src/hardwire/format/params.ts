import { canonicalJson } from './canonical.js';
import { HardwireError } from './error.js';
import { CANONICAL_LIMITS, type CanonicalLimits, CheckedJson } from './json-value.js';
import { checkPort } from './port.js';
import { throwProblem } from './problems.js';
import { REDACTED, ruleOf } from './rule.js';
import { Snapshot } from './snapshot.js';
import type { Json, JsonObject, Port, Schema } from './types.js';
import { isObject } from './values.js';

export { REDACTED };

const INVALID = 'hardwire_params_invalid';

/** The canonical limits, less room for the largest trace that can wrap the arguments. */
export const PARAMS_LIMITS: Readonly<CanonicalLimits> = {
  maxDepth: CANONICAL_LIMITS.maxDepth - 1,
  maxValues: CANONICAL_LIMITS.maxValues - 16,
  maxBytes: CANONICAL_LIMITS.maxBytes - 64 * 1024,
};

/** Replaces each `writeOnly` value, at any depth, with `[redacted]`. The input is left as it was. */
export function redactParams({ writeOnly, items, properties = {} }: Schema, value: Json): Json {
  if (writeOnly) return REDACTED;
  if (Array.isArray(value)) return items ? value.map((item) => redactParams(items, item)) : value;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [
      name,
      Object.hasOwn(properties, name) ? redactParams(properties[name] as Schema, item) : item,
    ]),
  );
}

/** Gives a checked copy of the arguments. */
type Validator = (params: unknown) => JsonObject;

/** For an object schema that is known to be sound. */
export function validatorOf(parameters: Schema): Validator {
  const rule = ruleOf(parameters, false);
  return (params) => {
    const { value, fault, isNearLimit } = new CheckedJson(params, PARAMS_LIMITS, INVALID, rule);
    if (fault) throw new HardwireError(INVALID, fault.path, fault.detail);
    // The mark can be longer than the secret that it replaces, though not than the longest number.
    if (isNearLimit) new CheckedJson(redactParams(parameters, value), PARAMS_LIMITS, INVALID);
    return value as JsonObject;
  };
}

/** The normal form of a port that is already in it. It shares nothing with the caller's object. */
function ownCopy(port: Port): Port {
  try {
    const normalized = checkPort(port, 'port', throwProblem) as Port;
    if (canonicalJson(normalized) === canonicalJson(port)) return normalized;
  } catch {
    // Every fault of the port has the one refusal below.
  }
  throw new HardwireError('hardwire_panel_invalid', 'port', 'must come from a normalized panel');
}

/** Checking a port costs many times what its arguments do, so it is done again only once the caller has changed it. */
const knownPorts = new WeakMap<Port, { validate: Validator; snapshot: Snapshot }>();

/** Checks arguments against a port of a normalized panel, without coercion. Returns a deep copy, secrets intact. */
export function validateParams(port: Port, params: unknown): JsonObject {
  let known = knownPorts.get(port);
  if (!known?.snapshot.isCurrent()) {
    known = { validate: validatorOf(ownCopy(port).parameters), snapshot: new Snapshot(port) };
    knownPorts.set(port, known);
  }
  return known.validate(params);
}
