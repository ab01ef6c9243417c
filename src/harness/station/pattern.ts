import { isObject } from '../../hardwire/format/values.js';

type Operator = (operand: unknown, actual: unknown) => boolean;

const fits = (pattern: unknown, actual: unknown): boolean => mismatch(pattern, actual) === undefined;
const onLists =
  (test: (patterns: unknown[], items: unknown[]) => boolean): Operator =>
  (operand, actual) =>
    Array.isArray(actual) && test(operand as unknown[], actual);

export const OPERATORS: Record<string, Operator> = {
  $regex: (source, actual) => typeof actual === 'string' && new RegExp(String(source), 'u').test(actual),
  $includes: (part, actual) => typeof actual === 'string' && actual.includes(String(part)),
  $min: (least, actual) => typeof actual === 'number' && actual >= Number(least),
  $max: (most, actual) => typeof actual === 'number' && actual <= Number(most),
  $length: (pattern, actual) => (typeof actual === 'string' || Array.isArray(actual)) && fits(pattern, actual.length),
  $not: (pattern, actual) => !fits(pattern, actual),
  $anyOf: (patterns, actual) => (patterns as unknown[]).some((pattern) => fits(pattern, actual)),
  $every: (pattern, actual) => Array.isArray(actual) && actual.every((item) => fits(pattern, item)),
  $none: (pattern, actual) => Array.isArray(actual) && !actual.some((item) => fits(pattern, item)),
  $once: (pattern, actual) => Array.isArray(actual) && actual.filter((item) => fits(pattern, item)).length === 1,
  $contains: onLists((patterns, items) => patterns.every((pattern) => items.some((item) => fits(pattern, item)))),
  $startsWith: onLists((patterns, items) => fits(patterns, items.slice(0, patterns.length))),
  $present: (wanted, actual) => (actual !== undefined) === wanted,
};

function brief(value: unknown): string {
  const text = JSON.stringify(value) ?? 'absent';
  return text.length > 200 ? `${text.slice(0, 200)}...` : text;
}

/**
 * Where `actual` first departs from `pattern`, or nothing if it fits. An object may have more keys than its pattern,
 * an array must have the same length, and a key of `OPERATORS` is a test.
 */
export function mismatch(pattern: unknown, actual: unknown, path: string = ''): string | undefined {
  const differs = (expected: unknown): string => `${path} is ${brief(actual)}, expected ${brief(expected)}`.trim();
  if (typeof pattern !== 'object' || pattern === null) return pattern === actual ? undefined : differs(pattern);
  const keys = Object.keys(pattern);
  const shapeFits = Array.isArray(pattern)
    ? Array.isArray(actual) && actual.length === pattern.length
    : isObject(actual) || (keys.length > 0 && keys.every((key) => Object.hasOwn(OPERATORS, key)));
  if (!shapeFits) return differs(pattern);
  for (const [key, part] of Object.entries(pattern)) {
    const operator = Object.hasOwn(OPERATORS, key) ? OPERATORS[key] : undefined;
    if (operator && !operator(part, actual)) return differs({ [key]: part });
    const inner = operator ? undefined : mismatch(part, (actual as Record<string, unknown>)[key], `${path}.${key}`);
    if (inner) return inner;
  }
  return undefined;
}

/** The value at a path such as `data.elements.0.ref`. */
export function valueAt(document: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Record<string, unknown> | null)?.[key], document);
}

/** Fills each `<<name>>`, in keys too. A string that is only a placeholder becomes the value, whatever its type. */
export function fill<T>(template: T, variables: ReadonlyMap<string, unknown>): T {
  const lookUp = (name: string): unknown => {
    if (!variables.has(name)) throw new Error(`a scenario uses <<${name}>>, which no earlier step saved`);
    return variables.get(name);
  };
  const inText = (text: string): string => text.replace(/<<(\w+)>>/g, (_match, name: string) => String(lookUp(name)));
  return JSON.parse(JSON.stringify(template), (_key, value: unknown) => {
    if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [inText(key), item]));
    if (typeof value !== 'string') return value;
    const whole = /^<<(\w+)>>$/.exec(value)?.[1];
    return whole ? lookUp(whole) : inText(value);
  });
}
