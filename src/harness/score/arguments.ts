import type { Schema } from '../../hardwire/format/types.js';
import type { Loss } from './types.js';
import { fold } from './words.js';

export const ARGUMENT_POINTS = 40;
/** Enough, with any lost argument, to put a port under the default threshold. */
const UNUSABLE_POINTS = 20;
/** The key that stands for the undeclared arguments of an open object. */
const ANY_KEY = '*';

/** A leaf of a port's parameters, so that nested and flat spellings of one form can be compared. */
export interface Argument {
  key: string;
  /** The folded key. */
  name: string;
  /** The folded name of the control behind it, or else `name`. */
  wire: string;
  type: string;
  values: string;
  required: boolean;
  secret: boolean;
}

type Context = Pick<Argument, 'key' | 'required'> & { arrays: number };

function leavesOf(schema: Schema, { key, required, arrays }: Context): Omit<Argument, 'name' | 'wire'>[] {
  if (schema.items) return leavesOf(schema.items, { key, required, arrays: arrays + 1 });
  const members = Object.entries(schema.properties ?? {});
  if (schema.additionalProperties) members.push([ANY_KEY, { type: 'string' }]);
  if (members.length > 0) {
    return members.flatMap(([name, member]) =>
      leavesOf(member, {
        key: key ? `${key}.${name}` : name,
        required: required && Boolean(schema.required?.includes(name)),
        arrays,
      }),
    );
  }
  const values = schema.enum ? JSON.stringify(schema.enum.toSorted()) : 'any value';
  return [{ key, type: schema.type + '[]'.repeat(arrays), values, required, secret: schema.writeOnly === true }];
}

export function argumentsOf(parameters: Schema, wireNames?: ReadonlyMap<string, string>): Argument[] {
  if (Object.keys(parameters.properties ?? {}).length === 0 && !parameters.additionalProperties) return [];
  return leavesOf(parameters, { key: '', required: true, arrays: 0 }).map((leaf) => {
    const name = fold(leaf.key) || leaf.key;
    return { ...leaf, name, wire: fold(wireNames?.get(leaf.key) ?? '') || name };
  });
}

export interface ArgumentMatch {
  pairs: [expected: Argument, actual: Argument][];
  missing: Argument[];
  invented: Argument[];
}

/** How an expected and an actual argument are looked up, surest first: the control outranks the key. */
const ROUNDS: [expected: (argument: Argument) => string, actual: (argument: Argument) => string][] = [
  [({ key, name }) => `${name} ${key}`, ({ key, wire }) => `${wire} ${key}`],
  [({ name }) => name, ({ wire }) => wire],
  [({ key }) => key, ({ key }) => key],
  [({ name }) => name, ({ name }) => name],
];

export function matchArguments(expected: readonly Argument[], actual: readonly Argument[]): ArgumentMatch {
  const pairs: ArgumentMatch['pairs'] = [];
  const [missing, invented] = [new Set(expected), new Set(actual)];
  for (const [expectedKey, actualKey] of ROUNDS) {
    const open = new Map([...invented].map((argument) => [actualKey(argument), argument]));
    for (const wanted of missing) {
      const found = open.get(expectedKey(wanted));
      if (found && invented.delete(found) && missing.delete(wanted)) pairs.push([wanted, found]);
    }
  }
  return { pairs, missing: [...missing], invented: [...invented] };
}

/** The share of all names, on either side, that both sides have. Two empty lists agree. */
export function overlap({ pairs, missing, invented }: ArgumentMatch): number {
  const all = pairs.length + missing.length + invented.length;
  return all === 0 ? 1 : pairs.length / all;
}

/** What a paired argument can get wrong, and the part of its share that this costs. */
const FACETS: [cost: number, describe: (argument: Argument) => string][] = [
  [0.25, ({ type }) => type],
  [0.25, ({ values }) => values],
  [0.15, ({ required }) => (required ? 'required' : 'optional')],
  [0.15, ({ secret }) => (secret ? 'writeOnly' : 'not writeOnly')],
];

/** Arguments through which a secret would reach a trace unredacted. */
function exposures({ pairs, missing, invented }: ArgumentMatch): Loss[] {
  const secrets = [...pairs.map(([wanted]) => wanted), ...missing].filter(({ secret }) => secret);
  const found = new Map(pairs);
  const plain = invented.filter(({ secret }) => !secret);
  const plainByName = new Map(plain.flatMap((other) => [other.name, other.wire].map((name) => [name, other] as const)));
  // Nothing shows that a stray text argument is not the missing secret under another name.
  const stray = plain.find(({ type, values }) => /^(string|integer|number)/.test(type) && values === 'any value');
  return secrets.flatMap((secret) => {
    const paired = found.get(secret);
    const leak = paired?.secret === false ? paired : (plainByName.get(secret.name) ?? (paired ? undefined : stray));
    if (!leak) return [];
    const how = leak === paired ? 'is not writeOnly' : `could be sent as ${leak.key}, which is not writeOnly`;
    return { code: 'secret-exposed', argument: secret.key, message: `the secret ${secret.key} ${how}`, points: 0 };
  });
}

/** Each name, on either side, has an equal share of the argument points. */
export function argumentLosses(match: ArgumentMatch): Loss[] {
  const { pairs, missing, invented } = match;
  const share = ARGUMENT_POINTS / (pairs.length + missing.length + invented.length);
  const loss = (code: Loss['code'], { key }: Argument, problem: string, cost = 1): Loss => ({
    code,
    argument: key,
    message: `argument ${key} ${problem}`,
    points: share * cost,
  });
  return [
    ...missing.map((argument) => loss('argument-missing', argument, 'is missing')),
    ...invented.map((argument) => loss('argument-invented', argument, 'is not in the truth')),
    ...pairs.flatMap(([wanted, found]) =>
      FACETS.filter(([, describe]) => describe(wanted) !== describe(found)).map(([cost, describe]) => ({
        ...loss('argument-wrong', wanted, `should be ${describe(wanted)}, but is ${describe(found)}`, cost),
        found: describe(found),
      })),
    ),
  ];
}

/** What goes beyond partial credit: a secret that leaks, or a port that no caller can use. */
export function argumentHazards(match: ArgumentMatch): Loss[] {
  const needed = match.missing.filter(({ required, secret }) => required || secret).map(({ key }) => key);
  const unusable: Loss = {
    code: 'port-unusable',
    message: `cannot be called without ${needed.join(', ')}`,
    points: UNUSABLE_POINTS,
  };
  return [...exposures(match), ...(needed.length > 0 ? [unusable] : [])];
}
