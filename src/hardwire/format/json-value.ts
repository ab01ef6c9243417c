import { HardwireError } from './error.js';
import type { Json, JsonObject } from './types.js';
import { sortedKeys } from './values.js';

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

/** What a value must be, beside JSON. */
export interface Rule {
  /** What is wrong with the value itself, if anything. Its members are not looked at. */
  faultOf(value: unknown): string | undefined;
  items?: Rule;
  /** For an object with these keys, in any order. */
  layoutOf?(keys: string[]): Layout;
}

export interface Layout {
  /** In sorted order. Nothing is asked of a member that has no rule. */
  members: { key: string; rule?: Rule }[];
  /** The first required name that is not there. */
  missing?: string;
}

/** A code unit takes six bytes when it is escaped. */
const MOST_BYTES_A_UNIT = 6;
/** The longest number has 25 characters, and its key brings two quotes, a colon and a comma. */
const MOST_BYTES_A_VALUE = 29;

/** Standard, though TypeScript does not declare it. On arrays it is four times as fast as reading a descriptor. */
const { __lookupGetter__: getterOf } = Object.prototype as { __lookupGetter__(index: number): unknown };

function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return (prototype === Object.prototype || prototype === null) && Object.getOwnPropertySymbols(value).length === 0;
}

/** An upper bound on the bytes of a value's canonical form, found without writing it. */
function mostBytes(value: unknown): number {
  if (typeof value === 'string') return MOST_BYTES_A_VALUE + value.length * MOST_BYTES_A_UNIT;
  let bytes = MOST_BYTES_A_VALUE;
  if (Array.isArray(value)) for (const item of value) bytes += mostBytes(item);
  else
    for (const key in value as object) bytes += key.length * MOST_BYTES_A_UNIT + mostBytes((value as JsonObject)[key]);
  return bytes;
}

/** Refuses a shallow value of our own making if it is past the limits. Too many values never fit the bound on bytes. */
export function checkSize(value: unknown, code: string): void {
  if (mostBytes(value) > CANONICAL_LIMITS.maxBytes) new CheckedJson(value, CANONICAL_LIMITS, code);
}

/**
 * A deep copy of a caller's value, with sorted keys, that is known to be JSON and to have a canonical form.
 * No getter is run, since it could answer differently each time.
 */
export class CheckedJson {
  readonly value: Json;
  /** The first breach of the rule. It is kept and not thrown, since a limit that is passed later comes before it. */
  fault: { path: string; detail: string } | undefined;
  /** The key or index at each depth, on the way to the value in hand. */
  private readonly steps: (string | number)[] = [];
  private readonly limits: CanonicalLimits;
  private readonly code: string | undefined;
  private values = 0;
  private units = 0;

  /** A refusal has the caller's `code`, if there is one. A cycle is refused as too deep. */
  constructor(value: unknown, limits: CanonicalLimits, code?: string, rule?: Rule) {
    this.limits = limits;
    this.code = code;
    this.value = this.copy(value, 0, rule);
    // Writing the text costs more than all the rest. Its length does not depend on the order of keys.
    if (this.isNearLimit) this.checkBytes(Buffer.byteLength(JSON.stringify(this.value)));
  }

  /** Whether a value with this many members and this much text could have too many bytes. */
  get isNearLimit(): boolean {
    return this.units * MOST_BYTES_A_UNIT + this.values * MOST_BYTES_A_VALUE > this.limits.maxBytes;
  }

  private refuse(code: string, detail: string): never {
    throw new HardwireError(this.code ?? code, '', detail);
  }

  private note(depth: number, detail: string): void {
    const written = (step: string | number): string => (typeof step === 'string' ? `.${step}` : `[${step}]`);
    this.fault ??= { path: this.steps.slice(0, depth).map(written).join(''), detail };
  }

  private checkBytes(bytes: number): void {
    const { maxBytes } = this.limits;
    if (bytes > maxBytes) this.refuse('hardwire_document_too_large', `more than ${maxBytes} bytes`);
  }

  /** A code unit is at least one byte, so this stops before escaping builds a huge output. */
  private text(text: string): string {
    this.units += text.length;
    this.checkBytes(this.units);
    return text;
  }

  private copy(item: unknown, depth: number, rule: Rule | undefined): Json {
    const { maxDepth, maxValues } = this.limits;
    if (depth > maxDepth) this.refuse('hardwire_document_too_deep', `nested deeper than ${maxDepth}`);
    if (++this.values > maxValues) this.refuse('hardwire_document_too_large', `more than ${maxValues} values`);
    const detail = rule?.faultOf(item);
    if (detail) this.note(depth, detail);
    if (typeof item === 'string') return this.text(item);
    if (item === null || typeof item === 'boolean') return item;
    if (typeof item === 'number') {
      if (!Number.isFinite(item)) this.refuse('hardwire_document_number_invalid', 'numbers must be finite');
      // -0 has the canonical form of 0.
      return item || 0;
    }
    if (Array.isArray(item)) return this.copyArray(item, depth, rule?.items);
    if (typeof item === 'object' && isPlain(item)) return this.copyObject(item, depth, rule);
    return this.refuse('hardwire_document_invalid', `this ${typeof item} is not plain JSON data`);
  }

  private copyArray(array: unknown[], depth: number, items: Rule | undefined): Json[] {
    const copy: Json[] = [];
    for (let index = 0; index < array.length; index++) {
      const isData = Object.hasOwn(array, index) && !getterOf.call(array, index);
      this.steps[depth] = index;
      copy.push(this.copy(isData ? array[index] : undefined, depth + 1, items));
    }
    return copy;
  }

  private copyObject(object: object, depth: number, rule: Rule | undefined): JsonObject {
    const { members, missing }: Layout = rule?.layoutOf?.(Object.keys(object)) ?? {
      members: sortedKeys(object).map((key) => ({ key })),
    };
    if (missing !== undefined) {
      this.steps[depth] = missing;
      this.note(depth + 1, 'is required');
    }
    let copy: JsonObject = {};
    for (const { key, rule: inner } of members) {
      this.steps[depth] = this.text(key);
      const { value } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
      const member = this.copy(value, depth + 1, inner);
      // Assigning to this key would set the prototype.
      if (key === '__proto__') copy = { ...copy, [key]: member };
      else copy[key] = member;
    }
    return copy;
  }
}
