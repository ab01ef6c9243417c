import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';

/** The keywords that shape an argument. */
export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  description?: string;
  title?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
  format?: string;
  contentEncoding?: string;
  writeOnly?: boolean;
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number | boolean;
  exclusiveMaximum?: number | boolean;
  multipleOf?: number;
  items?: Schema | Schema[];
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;
}

export const listOf = <T>(value: T[] | undefined): T[] => (Array.isArray(value) ? value : []);

/** One schema that asks for what both do. */
export function merged(a: Schema, b: Schema): Schema {
  const properties = { ...a.properties };
  for (const [name, schema] of Object.entries(b.properties ?? {}))
    properties[name] = properties[name] ? { allOf: [properties[name], schema] } : schema;
  const required = [...listOf(a.required), ...listOf(b.required)];
  return { ...a, ...b, ...((a.properties ?? b.properties) && { properties }), required };
}

function target(reference: string, root: Schema): unknown {
  const steps = reference.split('/').slice(1);
  const names = steps.map((step) => decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~'));
  // A reference to another document is not fetched.
  if (!reference.startsWith('#')) return {};
  return names.reduce((node: unknown, name) => (node as Record<string, unknown> | undefined)?.[name], root);
}

/** A schema with its `$ref` and `allOf` folded in. */
export function resolved(schema: unknown, root: Schema, trail: readonly string[] = []): Schema {
  if (typeof schema !== 'object' || schema === null) return {};
  const { $ref, allOf, ...own } = schema as Schema;
  const follow = typeof $ref === 'string' && !trail.includes($ref);
  const parts = [
    ...(follow ? [resolved(target($ref, root), root, [...trail, $ref])] : []),
    ...listOf(allOf).map((part) => resolved(part, root, trail)),
  ];
  return [...parts, own].reduce(merged);
}

/** The alternatives of a union, each whole, with `null` last. Nothing for any other schema. */
export function branchesOf({ anyOf, oneOf, ...rest }: Schema, root: Schema): Schema[] {
  const listed = listOf(anyOf ?? oneOf).map((branch) => merged(rest, resolved(branch, root)));
  const all = listed.length > 0 || !Array.isArray(rest.type) ? listed : rest.type.map((type) => ({ ...rest, type }));
  return all.sort((a, b) => Number(a.type === 'null') - Number(b.type === 'null'));
}

const validators = new WeakMap<Schema, ValidateFunction | undefined>();

/** Whether arguments fit. Where the schema does not compile, only its required names are checked. */
export function fits(root: Schema, args: Record<string, unknown>): boolean {
  if (!validators.has(root)) {
    try {
      const ajv = new Ajv2020({ strict: false, validateSchema: false, validateFormats: false });
      validators.set(root, ajv.compile({ ...root, $schema: undefined }));
    } catch {
      validators.set(root, undefined);
    }
  }
  return validators.get(root)?.(args) ?? listOf(root.required).every((name) => name in args);
}
