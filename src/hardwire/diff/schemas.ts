import { isObject } from '../format/values.js';
import { type Change, change } from './change.js';
import {
  annotationFindings,
  type Effect,
  enumFindings,
  type Finding,
  finding,
  limitFindings,
  typeFindings,
} from './keywords.js';
import { isWithin, keyOf, listOf, membersOf, type Variant, Variants } from './variants.js';

/** Callers send arguments and receive results, so what breaks them on one side is harmless on the other. */
const BREAKS: Record<'parameters' | 'expects', Effect[]> = {
  parameters: ['narrows', 'both'],
  expects: ['widens', 'both'],
};
/** Keywords whose effect is not worked out: any change to one may break a caller. Most hold schemas. */
const OTHER_SCHEMAS = [
  'oneOf',
  'not',
  'if',
  'then',
  'else',
  'contains',
  'propertyNames',
  'unevaluatedProperties',
  'unevaluatedItems',
];
const OTHER_MAPS = ['patternProperties', 'dependentSchemas', 'dependencies'];
const OTHER_VALUES = ['$ref', '$dynamicRef', 'dependentRequired', 'minContains', 'maxContains'];
/** A definition that is used in many places is reported in each, which could multiply without end. */
const MAX_FINDINGS = 5000;

const under = (path: string, findings: Finding[]): Finding[] =>
  findings.map((one) => ({ ...one, path: path + one.path }));
const has = (findings: Finding[], effect: Effect): boolean =>
  findings.some((one) => one.effect === effect || one.effect === 'both');
const isHarmless = ({ effect }: Finding): boolean => effect === 'neither';

/** The schemas of a tuple's places and of all further items, in the spelling of any draft. */
const itemsOf = ({ items, prefixItems, additionalItems }: Variant): { first: unknown[]; rest: unknown } =>
  Array.isArray(items) ? { first: items, rest: additionalItems } : { first: listOf(prefixItems), rest: items };

/** Compares the values that two JSON Schemas admit. Where it cannot tell, it takes a change to be both ways. */
class Comparison {
  readonly #known = new Map<unknown, Map<unknown, Finding[]>>();

  constructor(
    private readonly was: Variants,
    private readonly is: Variants,
  ) {}

  schemas(before: unknown, after: unknown): Finding[] {
    const known = this.#known.get(before) ?? new Map<unknown, Finding[]>();
    this.#known.set(before, known);
    if (!known.has(after)) {
      // A schema that holds itself has changed only if something else in it has.
      known.set(after, []);
      const found = this.#unions(this.was.of(before), this.is.of(after));
      if (found.length > MAX_FINDINGS) found.sort((a, b) => Number(isHarmless(a)) - Number(isHarmless(b)));
      known.set(after, found.slice(0, MAX_FINDINGS));
    }
    return known.get(after) as Finding[];
  }

  /** Each old alternative needs a new one that admits as much, and each new one an old one. */
  #unions(was: Variant[], is: Variant[]): Finding[] {
    if (was.length === 1 && is.length === 1) return this.#variants(was[0] as Variant, is[0] as Variant);
    const table = was.map((before) =>
      is.map((after) =>
        isWithin(before.type, after.type) || isWithin(after.type, before.type)
          ? this.#variants(before, after)
          : undefined,
      ),
    );
    const nearest = (options: (Finding[] | undefined)[], effect: Effect): Finding[] | undefined =>
      options
        .filter((option) => option !== undefined)
        .sort((a, b) => Number(has(a, effect)) - Number(has(b, effect)) || a.length - b.length)[0];
    const lost = was.flatMap(({ type = 'anything' }, row) => {
      const options = table[row] ?? [];
      const found = nearest(options, 'narrows')?.filter(({ effect }) => effect !== 'widens');
      const oneWay = found?.map((one): Finding => (one.effect === 'both' ? { ...one, effect: 'narrows' } : one));
      return oneWay ?? finding('narrows', 'type-narrowed', `no longer allows ${type}`);
    });
    const gained = is.flatMap(({ type = 'anything' }, column) => {
      const found = nearest(
        table.map((row) => row[column]),
        'widens',
      );
      const widening = found
        ?.filter((one) => has([one], 'widens'))
        .map((one): Finding => ({ ...one, effect: 'widens' }));
      return widening ?? finding('widens', 'type-widened', `now also allows ${type}`);
    });
    return [...new Map([...lost, ...gained].map((one) => [keyOf(one), one])).values()];
  }

  #variants(before: Variant, after: Variant): Finding[] {
    const findings = [...annotationFindings(before, after), ...typeFindings(before, after)];
    if (!isWithin(before.type, after.type) && !isWithin(after.type, before.type)) return findings;
    const mayBe = (type: string): boolean => isWithin(type, before.type) && isWithin(type, after.type);
    return findings.concat(
      enumFindings(before, after),
      limitFindings(before, after),
      mayBe('object') ? this.#objects(before, after) : [],
      mayBe('array') ? this.#arrays(before, after) : [],
      this.#others(before, after),
    );
  }

  #objects(before: Variant, after: Variant): Finding[] {
    const [was, is] = [membersOf(before.properties), membersOf(after.properties)];
    const [needed, needs] = [new Set(listOf(before.required)), new Set(listOf(after.required))];
    const [wasRest = true, isRest = true] = [before.additionalProperties, after.additionalProperties];
    const findings: Finding[] = [];
    for (const name of new Set([...was.keys(), ...is.keys(), ...needed, ...needs].map(String))) {
      const note = (effect: Effect, code: string, message: string): unknown =>
        findings.push(finding(effect, code, message, `.${name}`));
      const isNew = is.has(name) && !was.has(name);
      if (was.has(name) && !is.has(name)) note('both', 'property-removed', 'is gone');
      else if (needs.has(name) && !needed.has(name))
        note('narrows', 'required-added', isNew ? 'is new, and required' : 'is now required');
      else if (needed.has(name) && !needs.has(name)) note('widens', 'required-removed', 'is now optional');
      // Most schemas leave `additionalProperties` out, and invite no caller to send undeclared keys by that.
      else if (isNew && before.additionalProperties)
        note('narrows', 'property-declared', 'could hold anything, and now has a schema');
      else if (isNew) note('neither', 'property-added', 'is new, and optional');
      if (was.has(name) && is.has(name)) findings.push(...under(`.${name}`, this.schemas(was.get(name), is.get(name))));
    }
    if (wasRest === isRest) return findings;
    if (wasRest === false) return [...findings, finding('widens', 'object-opened', 'now allows undeclared keys')];
    if (isRest === false) return [...findings, finding('narrows', 'object-closed', 'no longer allows undeclared keys')];
    return findings.concat(under('.*', this.schemas(wasRest, isRest)));
  }

  #arrays(before: Variant, after: Variant): Finding[] {
    const [was, is] = [itemsOf(before), itemsOf(after)];
    const places = Array.from({ length: Math.max(was.first.length, is.first.length) }, (_, at) =>
      under(`[${at}]`, this.schemas(was.first[at] ?? was.rest, is.first[at] ?? is.rest)),
    ).flat();
    const rest = this.schemas(was.rest, is.rest);
    if (rest.every(isHarmless) || (was.rest !== undefined && is.rest !== undefined))
      return places.concat(under('[]', rest));
    return places.concat(
      was.rest === undefined
        ? finding('narrows', 'items-added', 'could hold anything, and now has a schema', '[]')
        : finding('widens', 'items-removed', 'can now hold anything', '[]'),
    );
  }

  #others(before: Variant, after: Variant): Finding[] {
    const isAlike = (was: unknown, is: unknown): boolean => {
      if (Array.isArray(was) && Array.isArray(is))
        return was.length === is.length && was.every((one, at) => isAlike(one, is[at]));
      return isObject(was) && isObject(is) ? this.schemas(was, is).every(isHarmless) : keyOf(was) === keyOf(is);
    };
    const isAlikeMap = (was: Map<string, unknown>, is: Map<string, unknown>): boolean =>
      [...was.keys(), ...is.keys()].every((name) => isAlike(was.get(name), is.get(name)));
    const changed = [
      ...OTHER_SCHEMAS.filter((keyword) => !isAlike(before[keyword], after[keyword])),
      ...OTHER_MAPS.filter((keyword) => !isAlikeMap(membersOf(before[keyword]), membersOf(after[keyword]))),
      ...OTHER_VALUES.filter((keyword) => keyOf(before[keyword]) !== keyOf(after[keyword])),
    ];
    return changed.map((keyword) =>
      finding('both', 'schema-changed', `has another ${keyword}, which may admit other values`),
    );
  }
}

/** How the values that two JSON Schemas admit differ, and which lose `writeOnly`. Paths start with `name`. */
export function jsonSchemaChanges(before: unknown, after: unknown, side: keyof typeof BREAKS, name: string): Change[] {
  const findings = new Comparison(new Variants(before), new Variants(after)).schemas(before, after);
  return findings.map(({ effect, code, path, message }) => {
    const severity = effect === 'exposes' ? 'weakening' : BREAKS[side].includes(effect) ? 'breaking' : 'safe';
    return change(severity, code, name + path, message);
  });
}

/** The same for a panel's schemas, whose lost secrets `secretChanges` finds, also where they have moved. */
export function schemaChanges(before: unknown, after: unknown, side: keyof typeof BREAKS): Change[] {
  return jsonSchemaChanges(before, after, side, side).filter(({ severity }) => severity !== 'weakening');
}
