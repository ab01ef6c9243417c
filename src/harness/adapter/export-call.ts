import { inspect } from 'node:util';
import { isObject } from '../../hardwire/format/values.js';

type Container = Record<string | number, unknown>;

const getter = { enumerable: true, get: () => 0 };

/** What JSON cannot carry. In an argument, `{"$js": name}` stands for one of these. */
const JS_VALUES: Record<string, () => unknown> = {
  undefined: () => undefined,
  nan: () => Number.NaN,
  bigint: () => 1n,
  function: () => Object.setPrototypeOf(() => 0, null),
  symbol: () => Symbol(),
  'symbol-key': () => ({ [Symbol()]: 0 }),
  date: () => new Date(0),
  instance: () => new (class {})(),
  hole: () => Object.setPrototypeOf(Array(1), [0]),
  getter: () => Object.defineProperty({}, 'a', getter),
  'item-getter': () => Object.defineProperty([], 0, getter),
  'bare-object': () => Object.assign(Object.create(null), { a: 1 }),
  cycle() {
    const cycle: unknown[] = [];
    cycle.push(cycle);
    return cycle;
  },
};

function revived(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(revived);
  if (!isObject(value)) return value;
  if (typeof value.$js === 'string') return JS_VALUES[value.$js]?.();
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, revived(member)]));
}

function containersIn(value: unknown, found = new Set<unknown>()): Set<unknown> {
  if (typeof value !== 'object' || value === null || found.has(value)) return found;
  found.add(value);
  for (const member of Object.values(value)) containersIn(member, found);
  return found;
}

/** One call to one export of a module, for what the other operations cannot show. */
export interface ExportCall {
  name: string;
  args: unknown[];
  /** After a first call, these are made in the arguments themselves, and the answer is that of a second call. */
  changes?: { path: (string | number)[]; value?: unknown }[];
}

/** A constant answers with its value, and a class of errors with the members of a new one. */
function callable(exported: unknown): (...args: unknown[]) => unknown {
  if (typeof exported !== 'function') return () => exported;
  if (!(exported.prototype instanceof Error)) return (...args) => exported(...args);
  return (...args) => {
    const { name, message, code, path, detail } = Reflect.construct(exported, args);
    return { name, message, code, path, detail };
  };
}

export async function callExport(exported: unknown, { args, changes }: ExportCall): Promise<object> {
  const call = callable(exported);
  const given = revived(args) as unknown[];
  if (changes) await call(...given);
  for (const { path, value } of changes ?? []) {
    const parent = path.slice(0, -1).reduce<unknown>((inner, step) => (inner as Container)[step], given) as Container;
    const key = path.at(-1) as string;
    if (value === undefined) delete parent[key];
    else parent[key] = value;
  }
  const picture = (): string => inspect(given, { depth: 16 });
  const before = picture();
  const value = await call(...given);
  const ofArguments = containersIn(given);
  const ofValue = [...containersIn(value)];
  return {
    value,
    sharesObjects: ofValue.some((container) => ofArguments.has(container)),
    holdsUndefined: ofValue.some((container) => Object.values(container as object).includes(undefined)),
    altersArguments: picture() !== before,
  };
}
