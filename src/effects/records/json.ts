import { type Change, changeOf, type Fields, type Place, type Value } from './change.js';
import { pairAlike, pairBy } from './pairing.js';
import { isTime } from './words.js';

export type Json = string | number | bigint | boolean | null | Json[] | JsonObject;
type JsonObject = { [name: string]: Json };

const KEYS = ['id', '_id', 'uuid', 'uid', 'pk', 'key', 'slug', 'name', 'path'];
const LONG = '\u0000long:';

const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isScalar = (value: Json | undefined): value is Value & Json => typeof value !== 'object' || value === null;
const own = (object: JsonObject, name: string): Json | undefined =>
  Object.hasOwn(object, name) ? object[name] : undefined;
const joined = (path: string | undefined, name: string): string => (path ? `${path}.${name}` : name);

/** An object or array, with numbers too long for a double kept whole. Nothing for any other text. */
export function parseContainer(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const json = text.trimStart();
  try {
    if (!/[\d.]{16}/.test(json)) return JSON.parse(json);
    const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]{15,}/g;
    const exact = (token: string): boolean => token[0] === '"' || String(Number(token)) === token;
    const tagged = json.replace(tokens, (token) => (exact(token) ? token : JSON.stringify(LONG + token)));
    return JSON.parse(tagged, (_, value) => {
      if (typeof value !== 'string' || !value.startsWith(LONG)) return value;
      const digits = value.slice(LONG.length);
      return /^-?\d+$/.test(digits) ? BigInt(digits) : digits;
    });
  } catch {
    return undefined;
  }
}

/** JSON, or JSON Lines as an array. */
export function parseDocument(text: string): Json | undefined {
  const whole = parseContainer(text);
  if (whole !== undefined) return whole;
  const records: Json[] = [];
  for (const [line] of text.matchAll(/^.*\S.*$/gm)) {
    const record = parseContainer(line);
    if (record === undefined) return undefined;
    records.push(record);
  }
  return records;
}

/** Every scalar, by its dotted path. */
export function flatten(value: Json, path?: string, into: Record<string, Value> = Object.create(null)): Fields {
  if (isScalar(value)) into[path ?? 'value'] = value;
  else for (const [name, inner] of Object.entries(value)) flatten(inner, joined(path, name), into);
  return into;
}

function canonical(value: Json): string {
  if (isScalar(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  const members = Object.entries(value).map(([name, inner]) => `${JSON.stringify(name)}:${canonical(inner)}`);
  return `{${members.sort()}}`;
}

function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (isScalar(a) || isScalar(b) || !a || !b) return a === b;
  const names = Object.keys(a);
  if (Array.isArray(a) !== Array.isArray(b) || names.length !== Object.keys(b).length) return false;
  return names.every((name) => equal((a as JsonObject)[name], own(b as JsonObject, name)));
}

/** The fields of a record in which it differs, and the changes to the collections inside it. */
function diffRecord(place: Place, key: string | undefined, before: Json, after: Json): Change[] {
  const [old, now]: Record<string, Value>[] = [Object.create(null), Object.create(null)];
  const inner: Change[][] = [];
  const walk = (path: string | undefined, a: Json | undefined, b: Json | undefined): void => {
    const within = { ...place, table: path ? joined(place.table, path) : place.table };
    if (isObject(a) && isObject(b)) {
      for (const name of Object.keys({ ...a, ...b })) walk(joined(path, name), own(a, name), own(b, name));
    } else if (Array.isArray(a ?? []) && Array.isArray(b ?? []) && ((a ?? b) as Json[] | null)?.length !== undefined) {
      const changes = diffList(within, (a ?? []) as Json[], (b ?? []) as Json[], key);
      inner.push(changes.length || equal(a, b) ? changes : changeOf(within, key, shell(a), shell(b)));
    } else if (isObject(a) && b === undefined) {
      inner.push(changeOf(within, key, flatten(a), undefined));
    } else {
      if (a !== undefined) Object.assign(old as Fields, filled(a, path));
      if (b !== undefined) Object.assign(now as Fields, filled(b, path));
    }
  };
  walk(undefined, before, after);
  return [...changeOf(place, key, old, now), ...inner.flat()];
}

const shell = (value: Json | undefined): Fields => (value === undefined ? {} : { value: canonical(value) });

/** As `flatten`, but an empty container still counts as something. */
function filled(value: Json, path?: string): Fields {
  const fields = flatten(value, path);
  return Object.keys(fields).length > 0 ? fields : { [path ?? 'value']: canonical(value) };
}

function diffList(place: Place, before: Json[], after: Json[], owner?: string): Change[] {
  let [start, end] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && equal(before[start], after[start])) start++;
  while (end < shorter - start && equal(before.at(-1 - end), after.at(-1 - end))) end++;
  const [gone, come] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const moved = pairBy(gone, come, canonical);
  if (gone.length + come.length === 0)
    return moved.length === 0 ? [] : changeOf(place, owner, { order: 'as it was' }, { order: 'changed' });

  const idOf = (item: Json): [name: string, id: string] | undefined => {
    const name = isObject(item) ? KEYS.find((candidate) => (own(item, candidate) ?? null) !== null) : undefined;
    return name ? [name, Object.values(flatten((item as JsonObject)[name] as Json)).join()] : undefined;
  };
  const keyFor = (item: Json): string | undefined =>
    [owner, idOf(item)?.[1]].filter((part) => part !== undefined).join('/') || undefined;
  const pairs = pairBy(gone, come, (item) => idOf(item)?.[1]);
  // A name may be edited, but a record with another id is another record.
  if (!gone.some((item) => /id|pk/.test(idOf(item)?.[0] ?? '')))
    pairs.push(...pairAlike(gone, come, (item) => flatten(item)));
  return [
    ...pairs.flatMap(([a, b]) => diffRecord(place, keyFor(a), a, b)),
    ...gone.flatMap((item) => changeOf(place, keyFor(item), filled(item), undefined)),
    ...come.flatMap((item) => changeOf(place, keyFor(item), undefined, filled(item))),
  ];
}

/** An object whose members are records, or at the top, whole collections. */
function diffMap(place: Place, before: JsonObject, after: JsonObject): Change[] {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    const [a, b] = [own(before, name), own(after, name)];
    if (equal(a, b)) return [];
    const within = { ...place, table: joined(place.table, name) };
    const listed = Array.isArray(a ?? []) && Array.isArray(b ?? []) && diffList(within, asList(a), asList(b));
    if (listed && listed.length > 0) return listed;
    if (isObject(a) && isObject(b))
      return place.table === undefined && !('id' in a) ? diffMap(within, a, b) : diffRecord(place, name, a, b);
    // A flag or a time that is dropped is a setting changed, not a record lost.
    const setting = b === undefined && isScalar(a) && (typeof a === 'boolean' || a === null || isTime(name, a));
    return changeOf(place, name, a === undefined ? a : filled(a), b === undefined ? (setting ? {} : b) : filled(b));
  });
}

const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** Compares two documents record by record. Layout and the order of members mean nothing. */
export function diffJson(place: Place, before: Json, after: Json): Change[] {
  // JSON Lines of one line reads as an object.
  const [a, b] = [before, after].map((value) => (Array.isArray(value) ? value : [value])) as [Json[], Json[]];
  const isMap = isObject(before) && isObject(after) && !(before.id && after.id && !equal(before.id, after.id));
  const changes = isMap ? diffMap(place, before, after) : diffList(place, a, b);
  // Flattened, two values may look alike, as `{}` and `"{}"` do.
  return changes.length > 0 || equal(before, after) ? changes : changeOf(place, undefined, shell(before), shell(after));
}

/** Looks into the edited columns that hold JSON, where a whole record may come or go. */
export function openJsonColumns(change: Change): Change[] {
  if (change.type !== 'edited') return [change];
  const { store, table, key, before, after } = change;
  const inner: Change[] = [];
  const fields = change.fields.filter((name) => {
    const [a, b] = [before[name], after[name]].map((text) => (typeof text === 'string' ? parseContainer(text) : null));
    const found = a && b ? diffRecord({ store, table }, key, { [name]: a }, { [name]: b }) : [];
    for (const one of found)
      inner.push(one.table === table ? { ...one, before: { ...before, ...one.before } } : { ...one });
    return found.length === 0;
  });
  return fields.length > 0 ? [{ ...change, fields }, ...inner] : inner;
}
