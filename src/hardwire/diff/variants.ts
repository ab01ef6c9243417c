import { HardwireError } from '../format/error.js';
import { isObject } from '../format/values.js';

/** One way to satisfy a JSON Schema: its keywords, with one `type` or none, and no reference or union left. */
export type Variant = Record<string, unknown>;

const MAX_VARIANTS = 512;
const COMBINING = ['$ref', 'allOf', 'anyOf', 'oneOf', 'nullable', 'const', '$defs', 'definitions'];

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const membersOf = (value: unknown): Map<string, unknown> =>
  new Map(Object.entries(isObject(value) ? value : {}));

/** Text that is equal for equal JSON values. */
export const keyOf = (value: unknown): string =>
  JSON.stringify(value, (_, inner) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );

export function typeOf(value: unknown): string {
  if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'number';
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export const isWithin = (type: unknown, other: unknown): boolean =>
  other === undefined || type === other || (type === 'integer' && other === 'number');

function follow(root: unknown, reference: string): unknown {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const steps = decodeURIComponent(reference).split('/').slice(1);
  return steps.reduce<unknown>((at, step) => {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    return typeof at === 'object' && at !== null && Object.hasOwn(at, key) ? (at as Variant)[key] : undefined;
  }, root);
}

function joinKeyword(keyword: string, a: unknown, b: unknown): unknown {
  if (keyword === 'required') return [...new Set([...listOf(a), ...listOf(b)])];
  if (keyword === 'enum') return listOf(a).filter((value) => listOf(b).map(keyOf).includes(keyOf(value)));
  if (keyword === 'type') return isWithin(a, b) ? a : b;
  if (/^(exclusiveM|m)in/.test(keyword)) return Math.max(Number(a), Number(b));
  if (/^(exclusiveM|m)ax/.test(keyword)) return Math.min(Number(a), Number(b));
  if (keyword === 'items' || keyword === 'additionalProperties') return { allOf: [a, b] };
  if (keyword !== 'properties') return [a, b];
  const merged = membersOf(a);
  for (const [name, schema] of membersOf(b))
    merged.set(name, merged.has(name) ? { allOf: [merged.get(name), schema] } : schema);
  return Object.fromEntries(merged);
}

/** What satisfies both, if anything does. */
function both(a: Variant, b: Variant): Variant[] {
  if (!isWithin(a.type, b.type) && !isWithin(b.type, a.type)) return [];
  const joined = membersOf(a);
  for (const [keyword, value] of Object.entries(b)) {
    const clashes = joined.has(keyword) && keyOf(joined.get(keyword)) !== keyOf(value);
    joined.set(keyword, clashes ? joinKeyword(keyword, joined.get(keyword), value) : value);
  }
  return [Object.fromEntries(joined)];
}

function haveNoValueInCommon(a: unknown, b: unknown): boolean {
  const [one, other] = [a, b].map((schema) =>
    isObject(schema) && 'const' in schema ? [schema.const] : membersOf(schema).get('enum'),
  );
  return Array.isArray(one) && Array.isArray(other) && !one.some((value) => other.map(keyOf).includes(keyOf(value)));
}

/** Whether no value can fit both: by type, by value, or by a property that tells objects apart. */
function areApart(a: Variant, b: Variant): boolean {
  const excludes = (one: Variant, other: Variant): boolean =>
    listOf(one.required).some((name) => {
      const [own, rival] = [one, other].map(({ properties }) => membersOf(properties).get(String(name)));
      return rival === undefined ? other.additionalProperties === false : haveNoValueInCommon(own, rival);
    });
  return both(a, b).length === 0 || haveNoValueInCommon(a, b) || excludes(a, b) || excludes(b, a);
}

function ownVariants(schema: Variant): Variant[] {
  const own = Object.fromEntries(Object.entries(schema).filter(([keyword]) => !COMBINING.includes(keyword)));
  if ('const' in schema) own.enum = [schema.const];
  const implied = Array.isArray(own.enum) ? [...new Set(own.enum.map(typeOf))] : [undefined];
  const types = own.type === undefined ? implied : [own.type, ...(schema.nullable === true ? ['null'] : [])].flat();
  return types.flatMap((type) => {
    const values = Array.isArray(own.enum) ? own.enum.filter((value) => isWithin(typeOf(value), type)) : undefined;
    return values?.length === 0
      ? []
      : [{ ...own, ...(type !== undefined && { type }), ...(values && { enum: values }) }];
  });
}

/** Reads the schemas of one document, each once, so that a recursive schema meets the very same parts again. */
export class Variants {
  readonly #known = new Map<unknown, Variant[]>();

  constructor(private readonly root: unknown) {}

  of(schema: unknown): Variant[] {
    if (!isObject(schema)) return schema === false ? [] : [{}];
    if (!this.#known.has(schema)) this.#known.set(schema, [{}]).set(schema, this.#expand(schema));
    return this.#known.get(schema) as Variant[];
  }

  #expand(schema: Variant): Variant[] {
    const demands = listOf(schema.allOf).map((part) => this.of(part));
    if (typeof schema.$ref === 'string') {
      const target = follow(this.root, schema.$ref);
      // What cannot be followed is compared as text, with every definition that it might name.
      const { $defs, definitions } = this.root as Variant;
      demands.push(target === undefined ? [{ $ref: [schema.$ref, $defs, definitions] }] : this.of(target));
    }
    if (Array.isArray(schema.anyOf)) demands.push(schema.anyOf.flatMap((part) => this.of(part)));
    if (Array.isArray(schema.oneOf)) {
      const branches = schema.oneOf.flatMap((part) => this.of(part));
      const overlap = branches.some((a, at) => branches.slice(0, at).some((b) => !areApart(a, b)));
      // What fits two branches fits none, so such a union is also kept whole.
      demands.push(branches, [overlap ? { oneOf: schema.oneOf } : {}]);
    }
    const all = demands.reduce((variants, demand) => {
      if (variants.length * demand.length <= MAX_VARIANTS || variants.length === 1)
        return variants.flatMap((a) => demand.flatMap((b) => both(a, b)));
      throw new HardwireError('hardwire_tools_invalid', '', `a schema combines into over ${MAX_VARIANTS} alternatives`);
    }, ownVariants(schema));
    return joinEnums(all);
  }
}

/** A union of constants is an enum. */
function joinEnums(variants: Variant[]): Variant[] {
  const joined = new Map<unknown, Variant>();
  for (const variant of variants) {
    const { enum: values, title, description, ...rest } = variant;
    const key = values && variants.length > 1 ? keyOf(rest) : variant;
    const known = joined.get(key);
    joined.set(key, known ? { ...known, enum: [...listOf(known.enum), ...listOf(values)] } : variant);
  }
  return [...joined.values()];
}
