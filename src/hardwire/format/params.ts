import { CANONICAL_LIMITS, type CanonicalLimits, canonicalJson, canonicalOr } from './canonical.js';
import { HardwireError } from './error.js';
import { checkPort } from './port.js';
import { throwProblem } from './problems.js';
import { HAS_TYPE } from './schema.js';
import type { Json, JsonObject, Port, Schema } from './types.js';
import { isObject, isOneOf, isReserved } from './values.js';

export const REDACTED = '[redacted]';
const INVALID = 'hardwire_params_invalid';

/** The canonical limits, less room for the largest trace that can wrap the arguments. */
export const PARAMS_LIMITS: Readonly<CanonicalLimits> = {
  maxDepth: CANONICAL_LIMITS.maxDepth - 1,
  maxValues: CANONICAL_LIMITS.maxValues - 16,
  maxBytes: CANONICAL_LIMITS.maxBytes - 64 * 1024,
};

function propertySchema({ properties = {} }: Schema, name: string): Schema | undefined {
  return Object.hasOwn(properties, name) ? properties[name] : undefined;
}

/** Throws at the first fault. With `redacted`, each `writeOnly` schema admits only the redaction mark. */
export function checkValue(schema: Schema, value: unknown, path: string, redacted: boolean): void {
  const refuse = (at: string, detail: string): never => throwProblem({ code: INVALID, path: at, detail });
  const allowed = redacted && schema.writeOnly ? [REDACTED] : schema.enum;
  if (allowed && !isOneOf(allowed, value)) {
    refuse(path, schema.writeOnly ? 'is not an allowed value' : `must be one of ${JSON.stringify(allowed)}`);
  }
  if (!HAS_TYPE[schema.type](value)) refuse(path, `must be of type ${schema.type}`);

  if (Array.isArray(value) && schema.items) {
    for (const [index, item] of value.entries()) checkValue(schema.items, item, `${path}[${index}]`, redacted);
  }
  if (!isObject(value)) return;
  for (const name of schema.required ?? []) {
    if (!Object.hasOwn(value, name)) refuse(`${path}.${name}`, 'is required');
  }
  for (const name of Object.keys(value).sort()) {
    if (isReserved(name)) refuse(`${path}.${name}`, 'is a reserved name');
    const declared = propertySchema(schema, name);
    if (declared) checkValue(declared, value[name], `${path}.${name}`, redacted);
    else if (!schema.additionalProperties) refuse(`${path}.${name}`, 'is not a declared argument');
  }
}

/** Replaces each `writeOnly` value, at any depth, with `[redacted]`. The input is left as it was. */
export function redactParams(schema: Schema, value: Json): Json {
  const { writeOnly, items } = schema;
  if (writeOnly) return REDACTED;
  if (Array.isArray(value)) return items ? value.map((item) => redactParams(items, item)) : value;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => {
      const declared = propertySchema(schema, name);
      return [name, declared ? redactParams(declared, item) : item];
    }),
  );
}

function hasSecret({ writeOnly, items, properties = {} }: Schema): boolean {
  return writeOnly === true || (items ? [items] : Object.values(properties)).some(hasSecret);
}

/** Checking a port costs several times what its arguments do. Its text is kept, since a caller may change the object. */
const textWhenChecked = new WeakMap<Port, string>();

function isNormalized(port: Port): boolean {
  try {
    const checked = textWhenChecked.get(port);
    if (checked && checked === JSON.stringify(port)) return true;
    if (canonicalJson(checkPort(port, 'port', throwProblem)) !== canonicalJson(port)) return false;
    textWhenChecked.set(port, JSON.stringify(port));
    return true;
  } catch {
    return false;
  }
}

/** Checks arguments against a port of a normalized panel, without coercion. Returns a deep copy, secrets intact. */
export function validateParams(port: Port, params: unknown): JsonObject {
  if (!isNormalized(port))
    throw new HardwireError('hardwire_panel_invalid', 'port', 'must come from a normalized panel');
  const copy: JsonObject = JSON.parse(canonicalOr(INVALID, params, PARAMS_LIMITS));
  checkValue(port.parameters, copy, '', false);
  // The mark can be longer than the secret that it replaces.
  if (hasSecret(port.parameters)) {
    canonicalOr(INVALID, redactParams(port.parameters, copy), PARAMS_LIMITS);
  }
  return copy;
}
