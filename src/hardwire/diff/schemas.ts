import { HAS_TYPE } from '../format/schema.js';
import type { Scalar, Schema, SchemaType } from '../format/types.js';
import { type Change, change } from './change.js';

type Effect = 'narrows' | 'widens' | 'both' | 'neither';
type Note = (effect: Effect, code: string, path: string, message: string) => void;

/** Callers send arguments and receive results, so what breaks them on one side is harmless on the other. */
const BREAKS = { parameters: ['narrows', 'both'], expects: ['widens', 'both'] };
const ALL_VALUES: Partial<Record<SchemaType, Scalar[]>> = { boolean: [true, false], null: [null] };

function propertiesOf(schema: Schema): Map<string, Schema> {
  return new Map(Object.entries(schema.properties ?? {}));
}

function valuesOf(schema: Schema): Scalar[] | undefined {
  return schema.enum ?? ALL_VALUES[schema.type];
}

function fitsType(schema: Schema, type: SchemaType): boolean {
  return valuesOf(schema)?.every(HAS_TYPE[type]) ?? (schema.type === 'integer' && type === 'number');
}

function compareTypes(before: Schema, after: Schema, path: string, note: Note): void {
  const message = `was ${before.type}, is now ${after.type}`;
  const [keepsAll, addsNone] = [fitsType(before, after.type), fitsType(after, before.type)];
  if (keepsAll && addsNone) note('neither', 'type-rewritten', path, message);
  else if (keepsAll) note('widens', 'type-widened', path, message);
  else if (addsNone) note('narrows', 'type-narrowed', path, message);
  else note('both', 'type-changed', path, message);
}

function compareEnums(before: Schema, after: Schema, path: string, note: Note): void {
  if (JSON.stringify(before.enum) === JSON.stringify(after.enum)) return;
  const list = (values: Scalar[]): string =>
    before.writeOnly || after.writeOnly
      ? 'some secret values'
      : values.map((value) => JSON.stringify(value)).join(', ');
  const [was = [], is = []] = [valuesOf(before), valuesOf(after)];
  const lost = was.filter((value) => !is.includes(value));
  const gained = is.filter((value) => !was.includes(value));
  if (was.length === 0) note('narrows', 'enum-narrowed', path, `now allows only ${list(is)}`);
  else if (is.length === 0) note('widens', 'enum-widened', path, `now allows any ${after.type}`);
  else {
    if (lost.length > 0) note('narrows', 'enum-narrowed', path, `no longer allows ${list(lost)}`);
    if (gained.length > 0) note('widens', 'enum-widened', path, `now also allows ${list(gained)}`);
    if (lost.length + gained.length === 0) note('neither', 'enum-rewritten', path, 'lists the same values another way');
  }
}

function compareObjects(before: Schema, after: Schema, path: string, note: Note): void {
  const [was, is] = [propertiesOf(before), propertiesOf(after)];
  for (const name of new Set([...was.keys(), ...is.keys()])) {
    const [at, old, current] = [`${path}.${name}`, was.get(name), is.get(name)];
    const [wasRequired, isRequired] = [before.required?.includes(name), after.required?.includes(name)];
    if (!current) note('both', 'property-removed', at, 'is gone');
    else if (isRequired && !wasRequired)
      note('narrows', 'required-added', at, old ? 'is now required' : 'is new, and required');
    else if (wasRequired && !isRequired) note('widens', 'required-removed', at, 'is now optional');
    else if (!old && before.additionalProperties)
      note('narrows', 'property-declared', at, 'could hold anything, and now has a schema');
    else if (!old) note('neither', 'property-added', at, 'is new, and optional');
    if (old && current) compare(old, current, at, note);
  }
  if (before.additionalProperties === after.additionalProperties) return;
  if (after.additionalProperties) note('widens', 'object-opened', path, 'now allows undeclared keys');
  else note('narrows', 'object-closed', path, 'no longer allows undeclared keys');
}

function compare(before: Schema, after: Schema, path: string, note: Note): void {
  if (before.description !== after.description) note('neither', 'text-changed', path, 'has another description');
  if (after.writeOnly && !before.writeOnly) note('neither', 'secret-added', path, 'is now writeOnly');
  if (before.type !== after.type) {
    compareTypes(before, after, path, note);
    if (![before, after].every(({ type }) => type === 'number' || type === 'integer')) return;
  }
  compareEnums(before, after, path, note);
  if (before.type === 'object') compareObjects(before, after, path, note);
  else if (before.items && after.items) compare(before.items, after.items, `${path}[]`, note);
  else if (after.items) note('narrows', 'items-added', `${path}[]`, 'could hold anything, and now has a schema');
  else if (before.items) note('widens', 'items-removed', `${path}[]`, 'can now hold anything');
}

/** How the values that two normalized schemas admit differ. Lost secrets are found by `secretChanges`. */
export function schemaChanges(before: Schema, after: Schema, side: keyof typeof BREAKS): Change[] {
  const changes: Change[] = [];
  compare(before, after, side, (effect, code, path, message) => {
    changes.push(change(BREAKS[side].includes(effect) ? 'breaking' : 'safe', code, path, message));
  });
  return changes;
}
