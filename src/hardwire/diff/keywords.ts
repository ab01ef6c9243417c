import { isWithin, keyOf, listOf, typeOf, type Variant } from './variants.js';

/** What a change does to the values that a schema admits. `exposes` is a lost `writeOnly`. */
export type Effect = 'narrows' | 'widens' | 'both' | 'neither' | 'exposes';

export interface Finding {
  effect: Effect;
  code: string;
  /** Below the schema that was compared. */
  path: string;
  message: string;
}

export const finding = (effect: Effect, code: string, message: string, path = ''): Finding => ({
  effect,
  code,
  path,
  message,
});

const ALL_VALUES = new Map<unknown, unknown[]>([
  ['boolean', [true, false]],
  ['null', [null]],
]);
const valuesOf = (variant: Variant): unknown[] | undefined =>
  variant.enum ? listOf(variant.enum) : ALL_VALUES.get(variant.type);

const fitsType = (variant: Variant, type: unknown): boolean =>
  valuesOf(variant)?.every((value) => isWithin(typeOf(value), type)) ?? isWithin(variant.type, type);

export function typeFindings(before: Variant, after: Variant): Finding[] {
  if (before.type === after.type) return [];
  const message = `was ${before.type ?? 'of any type'}, is now ${after.type ?? 'of any type'}`;
  const [keepsAll, addsNone] = [fitsType(before, after.type), fitsType(after, before.type)];
  if (keepsAll)
    return [addsNone ? finding('neither', 'type-rewritten', message) : finding('widens', 'type-widened', message)];
  return [addsNone ? finding('narrows', 'type-narrowed', message) : finding('both', 'type-changed', message)];
}

export function enumFindings(before: Variant, after: Variant): Finding[] {
  if (keyOf(before.enum) === keyOf(after.enum)) return [];
  const list = (values: string[]): string =>
    before.writeOnly || after.writeOnly ? 'some secret values' : values.join(', ');
  const [was, is] = [before, after].map((variant) => valuesOf(variant) && new Set(valuesOf(variant)?.map(keyOf)));
  if (!was) return [finding('narrows', 'enum-narrowed', `now allows only ${list([...(is ?? [])])}`)];
  if (!is) return [finding('widens', 'enum-widened', `now allows any ${after.type ?? 'value'}`)];
  const [lost, gained] = [[...was].filter((value) => !is.has(value)), [...is].filter((value) => !was.has(value))];
  if (lost.length + gained.length === 0)
    return [finding('neither', 'enum-rewritten', 'lists the same values another way')];
  return [
    ...(lost.length > 0 ? [finding('narrows', 'enum-narrowed', `no longer allows ${list(lost)}`)] : []),
    ...(gained.length > 0 ? [finding('widens', 'enum-widened', `now also allows ${list(gained)}`)] : []),
  ];
}

/** Each bound, with the types that it applies to, and the value that its absence stands for. */
const BOUNDS: Record<string, [types: RegExp, absent: number]> = {
  minimum: [/number|integer/, -Infinity],
  maximum: [/number|integer/, Infinity],
  minLength: [/string/, 0],
  maxLength: [/string/, Infinity],
  minItems: [/array/, 0],
  maxItems: [/array/, Infinity],
  minProperties: [/object/, 0],
  maxProperties: [/object/, Infinity],
};
/** Keywords that only ever narrow, with the types that they apply to. */
const RESTRICTIONS: Record<string, RegExp> = {
  pattern: /string/,
  format: /string/,
  multipleOf: /number|integer/,
  uniqueItems: /array/,
};
/** Generators state these on every integer. */
const UNBOUNDED = Number.MAX_SAFE_INTEGER;

/** How far in from its absent value a bound lies, and whether the bound itself is excluded. */
function tightness(variant: Variant, keyword: string, absent: number): [number, number] {
  const sign = absent === Infinity ? -1 : 1;
  const exclusive = variant[keyword.replace(/^m(?=..imum)/, 'exclusiveM')];
  const stated =
    typeof variant[keyword] === 'number' && Math.abs(variant[keyword]) < UNBOUNDED ? variant[keyword] : absent;
  const strict = keyword.endsWith('imum') && typeof exclusive === 'number' && sign * exclusive >= sign * stated;
  const [bound, excluded] = [sign * (strict ? exclusive : stated), strict || exclusive === true];
  return variant.type === 'integer'
    ? [excluded ? Math.floor(bound) + 1 : Math.ceil(bound), 0]
    : [bound, Number(excluded)];
}

const applies = (types: RegExp, ...variants: Variant[]): boolean =>
  variants.every(({ type }) => type === undefined || types.test(String(type)));

export function limitFindings(before: Variant, after: Variant): Finding[] {
  const findings: Finding[] = [];
  const note = (keyword: string, effect: Effect, shown = keyword): void => {
    const show = (variant: Variant): string => keyOf(variant[keyword] ?? variant[shown]) ?? 'none';
    const code = { narrows: 'limit-narrowed', widens: 'limit-widened' }[effect as string] ?? 'limit-changed';
    findings.push(finding(effect, code, `had ${keyword} ${show(before)}, and now has ${show(after)}`));
  };
  for (const [keyword, [types, absent]] of Object.entries(BOUNDS)) {
    const [[was, wasExcluded], [is, isExcluded]] = [
      tightness(before, keyword, absent),
      tightness(after, keyword, absent),
    ];
    const order = was === is ? isExcluded - wasExcluded : is - was;
    if (order !== 0 && applies(types, before, after))
      note(keyword, order > 0 ? 'narrows' : 'widens', keyword.replace(/^m/, 'exclusiveM'));
  }
  for (const [keyword, types] of Object.entries(RESTRICTIONS)) {
    const [was, is] = [before[keyword] || undefined, after[keyword] || undefined];
    if (keyOf(was) === keyOf(is) || !applies(types, before, after)) continue;
    const divides = (a: unknown, b: unknown): boolean => typeof a === 'number' && Number.isInteger(Number(b) / a);
    note(keyword, !was || divides(was, is) ? 'narrows' : !is || divides(is, was) ? 'widens' : 'both');
  }
  return findings;
}

export function annotationFindings(before: Variant, after: Variant): Finding[] {
  const findings: Finding[] = [];
  if (keyOf(before.description) !== keyOf(after.description))
    findings.push(finding('neither', 'text-changed', 'has another description'));
  if (after.writeOnly && !before.writeOnly) findings.push(finding('neither', 'secret-added', 'is now writeOnly'));
  if (before.writeOnly && !after.writeOnly)
    findings.push(finding('exposes', 'secret-exposed', 'is no longer writeOnly'));
  // A call that leaves the argument out still validates, and now does something else.
  if ('default' in before && 'default' in after && keyOf(before.default) !== keyOf(after.default))
    findings.push(finding('narrows', 'default-changed', 'has another default'));
  return findings;
}
