import { createHash } from 'node:crypto';
import { CANONICAL_LIMITS, type CanonicalLimits, CheckedJson } from './json-value.js';
import { sortedKeys } from './values.js';

export { CANONICAL_LIMITS, type CanonicalLimits };

/** The canonical text of a value that is known to be JSON within the limits. */
export function serialize(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(serialize).join(',')}]`;
  let members = '';
  for (const key of sortedKeys(value)) {
    members += `${members && ','}${JSON.stringify(key)}:${serialize((value as Record<string, unknown>)[key])}`;
  }
  return `{${members}}`;
}

/**
 * Serializes as RFC 8785 does, except that a lone surrogate is escaped rather than refused.
 * Limits default to `CANONICAL_LIMITS`. A cycle is refused as too deep.
 */
export function canonicalJson(value: unknown, limits: Partial<CanonicalLimits> = {}): string {
  const {
    maxDepth = CANONICAL_LIMITS.maxDepth,
    maxValues = CANONICAL_LIMITS.maxValues,
    maxBytes = CANONICAL_LIMITS.maxBytes,
  } = limits;
  return serialize(new CheckedJson(value, { maxDepth, maxValues, maxBytes }).value);
}

/** `sha256:` and the lower-case hex SHA-256 of text that is already canonical. */
export function hashCanonical(canonical: string): string {
  return `sha256:${createHash('sha256').update(canonical).digest('hex')}`;
}

export function digestOf(value: unknown): string {
  return hashCanonical(canonicalJson(value));
}

export function isDigest(value: unknown): value is string {
  return typeof value === 'string' && /^sha256:[0-9a-f]{64}$/.test(value);
}
