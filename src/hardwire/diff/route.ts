import { withoutTokens } from '../../platform/url-tokens.js';

/** An address as a server would route it: without tokens, and with the spellings of one path made alike. */
export interface Route {
  origin: string;
  segments: string[];
  query: Map<string, string>;
}

const SLOT = /^\{\w+\}$/;
const RECORD_ID = /^(\d+|[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}|[\da-f]{24})(\.\w+)?$/i;
/** A number after one of these says which interface or step is meant, not which record. */
const NOT_A_RECORD = /^(api|v|version|step|action|act|do|op|cmd|mode|task|_method)$/i;

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function routeOf(address: string, origin: string): Route {
  const url = new URL(withoutTokens(address), origin);
  const segments = url.pathname.split('/').map((segment) => decode(segment.replace(/;.*/, '')));
  return {
    origin: url.origin === 'null' ? url.protocol : url.origin,
    segments: segments.filter(Boolean),
    query: new Map(url.searchParams),
  };
}

export const isRecordId = (value: unknown): boolean => RECORD_ID.test(String(value));
export const isSlot = (value: string): boolean => SLOT.test(value);

/** A place where two routes differ: the name or segment before it, and the two values. */
interface Difference {
  after: string;
  values: [string, string];
}

/** Undefined if the routes are not of one shape. A `{name}` stands for any value. Origins are not compared. */
export function differences(a: Route, b: Route): Difference[] | undefined {
  const names = [...a.query.keys()];
  if (a.segments.length !== b.segments.length || a.query.size !== b.query.size) return undefined;
  if (!names.every((name) => b.query.has(name))) return undefined;
  const places = [
    ...a.segments.map((value, at) => ({ after: a.segments[at - 1] ?? '', values: [value, b.segments[at]] })),
    ...names.map((name) => ({ after: name, values: [a.query.get(name), b.query.get(name)] })),
  ] as Difference[];
  return places.filter(({ values }) => values[0] !== values[1] && !values.some(isSlot));
}

export function isSameRoute(a: Route, b: Route): boolean {
  return a.origin === b.origin && differences(a, b)?.length === 0;
}

/** Whether two routes differ at most in their origin and in the numbers or ids of records. */
export function isSameButForIds(a: Route, b: Route): boolean {
  return (
    differences(a, b)?.every(({ after, values }) => !NOT_A_RECORD.test(after) && values.every(isRecordId)) ?? false
  );
}

/** Whether two routes differ in just one value that could be a record's name, as /users/ada and /users/bo do. */
export function isSameButForName(a: Route, b: Route): boolean {
  const [only, second] = differences(a, b) ?? [];
  return only !== undefined && !second && only.after !== '' && !NOT_A_RECORD.test(only.after);
}
