import type { Schema } from '../format/types.js';
import { type Change, change } from './change.js';

interface Place {
  path: string;
  schema: Schema;
}

/** Every schema within one, by a key that cannot confuse a property named `a.b` with `b` inside `a`. */
function placesIn(root: Schema | undefined, rootPath: string): Map<string, Place> {
  const places = new Map<string, Place>();
  const visit = (schema: Schema, key: string, path: string): void => {
    places.set(key, { path, schema });
    if (schema.items) visit(schema.items, `${key}[]`, `${path}[]`);
    for (const [name, inner] of Object.entries(schema.properties ?? {})) {
      visit(inner, key + JSON.stringify(name), `${path}.${name}`);
    }
  };
  if (root) visit(root, '', rootPath);
  return places;
}

export function isSecret(schema: Schema | undefined): boolean {
  return (schema?.items ?? schema)?.writeOnly === true;
}

/** Whatever is put in here is neither checked nor redacted. */
function isOpen({ type, items, additionalProperties }: Schema): boolean {
  return additionalProperties === true || (type === 'array' && !items);
}

/**
 * The `writeOnly` values that traces could now record. A secret that is no longer declared may have been renamed or
 * moved, so it counts as exposed if the new schema has an open container or a new plain string to hold it.
 */
export function secretChanges(before: Schema | undefined, after: Schema | undefined, side: string): Change[] {
  const [was, is] = [placesIn(before, side), placesIn(after, side)];
  const isPlain = (schema?: Schema): boolean => schema?.type === 'string' && !schema.writeOnly;
  const gainedSecret = [...is].some(([key, { schema }]) => schema.writeOnly && !was.has(key));
  const open = [...is.values()].find(({ schema }) => isOpen(schema));
  const plain = [...is].find(([key, { schema }]) => isPlain(schema) && !isPlain(was.get(key)?.schema))?.[1];
  const refuge = open ?? (gainedSecret ? undefined : plain);

  return [...was].flatMap(([key, { path, schema }]) => {
    const now = is.get(key)?.schema;
    if (!schema.writeOnly || now?.writeOnly) return [];
    if (now) return change('weakening', 'secret-exposed', path, 'is no longer writeOnly');
    if (!refuge) return [];
    return change('weakening', 'secret-exposed', path, `was writeOnly, and could now go unredacted in ${refuge.path}`);
  });
}
