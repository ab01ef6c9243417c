import { createHash } from 'node:crypto';
import { HardwireError } from './error.js';

export interface CanonicalLimits {
  /** The root is at depth 0. */
  maxDepth: number;
  /** Containers count as values; keys do not. */
  maxValues: number;
  /** Of the UTF-8 output. */
  maxBytes: number;
}

export const CANONICAL_LIMITS: Readonly<CanonicalLimits> = {
  maxDepth: 64,
  maxValues: 1_000_000,
  maxBytes: 16 * 1024 * 1024,
};

function notJson(what: string): HardwireError {
  return new HardwireError('hardwire_document_invalid', '', `${what} is not a JSON value`);
}

function tooLarge(limit: string): HardwireError {
  return new HardwireError('hardwire_document_too_large', '', `more than ${limit}`);
}

/** Standard, though TypeScript does not declare it. On arrays it is four times as fast as reading a descriptor. */
const { __lookupGetter__: getterOf } = Object.prototype as { __lookupGetter__(key: string | number): unknown };

/** Reads without running a getter, which could answer differently each time. */
function ownValue(container: object, key: string | number): unknown {
  return Object.hasOwn(container, key) && !getterOf.call(container, key)
    ? (container as Record<string, unknown>)[key]
    : undefined;
}

function sortedKeys(value: object): string[] {
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype !== Object.prototype && prototype !== null) throw notJson('a class instance');
  if (Object.getOwnPropertySymbols(value).length > 0) throw notJson('an object with symbol keys');
  return Object.keys(value).sort();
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
  let values = 0;
  let textUnits = 0;

  function quote(text: string): string {
    // A code unit is at least one byte, so this stops before escaping builds a huge output. The exact count follows.
    textUnits += text.length;
    if (textUnits > maxBytes) throw tooLarge(`${maxBytes} bytes`);
    return JSON.stringify(text);
  }

  function write(item: unknown, depth: number): string {
    if (depth > maxDepth) throw new HardwireError('hardwire_document_too_deep', '', `nested deeper than ${maxDepth}`);
    if (++values > maxValues) throw tooLarge(`${maxValues} values`);
    if (typeof item === 'number' && !Number.isFinite(item)) {
      throw new HardwireError('hardwire_document_number_invalid', '', 'numbers must be finite');
    }
    if (typeof item === 'string') return quote(item);
    if (item === null || typeof item === 'number' || typeof item === 'boolean') return String(item);
    if (typeof item !== 'object') throw notJson(typeof item);
    if (Array.isArray(item)) {
      if (values + item.length > maxValues) throw tooLarge(`${maxValues} values`);
      const items: string[] = [];
      for (let index = 0; index < item.length; index++) items.push(write(ownValue(item, index), depth + 1));
      return `[${items.join(',')}]`;
    }
    const members = sortedKeys(item).map((key) => `${quote(key)}:${write(ownValue(item, key), depth + 1)}`);
    return `{${members.join(',')}}`;
  }

  const output = write(value, 0);
  if (Buffer.byteLength(output) > maxBytes) throw tooLarge(`${maxBytes} bytes`);
  return output;
}

/** `canonicalJson`, with any refusal reported under the caller's error `code`. */
export function canonicalOr(code: string, value: unknown, limits?: Partial<CanonicalLimits>): string {
  try {
    return canonicalJson(value, limits);
  } catch (error) {
    throw error instanceof HardwireError ? new HardwireError(code, '', error.detail) : error;
  }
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
