import type { Json, JsonObject } from '../../../../hardwire/format/types.js';
import { type Given, isMembers } from '../judge/findings.js';
import { BLANKS, lengths, nearMisses, ODD_NAMES, type Path, replaced, standIns, valueAt } from './variants.js';

export type Choose = <T>(options: readonly T[]) => T;

const CHARACTERS = [...'aZ09 -_./:?#@%\\"\n\0\x7fé語🚢'];
const LIMITS = [64, 120, 128, 280, 500];

/** The place of every value below the root. */
function pathsIn(value: Given, path: Path = [], paths: Path[] = []): Path[] {
  if (path.length > 0) paths.push(path);
  if (typeof value !== 'object' || value === null) return paths;
  for (const [key, member] of Object.entries(value)) pathsIn(member, [...path, key], paths);
  return paths;
}

function changedText(text: string, choose: Choose): string {
  const chars = [...text];
  const at = choose([...chars.keys(), chars.length]);
  return choose([
    chars.toSpliced(at, choose([0, 1]), choose(CHARACTERS)).join(''),
    chars.toSpliced(at, 1).join(''),
    choose(nearMisses(text)),
    choose(lengths(choose(LIMITS))),
  ]);
}

function changedObject(object: JsonObject, gift: [string, Json], choose: Choose): Json {
  const entries = Object.entries(object);
  const [key, value] = choose([...entries, gift]);
  return choose([
    { ...object, [gift[0]]: gift[1] },
    { ...object, [choose(ODD_NAMES)]: choose([value, ...BLANKS]) },
    Object.fromEntries(entries.map(([name, member]) => [name === key ? changedText(key, choose) : name, member])),
    Object.fromEntries(entries.toReversed()),
  ]);
}

/**
 * The document with one change below its root: a value is altered, removed, or replaced by one of the `donor`.
 * The root keeps its keys, which are those of a request.
 */
export function mutated(document: JsonObject, donor: Json, choose: Choose): JsonObject {
  const path = choose(pathsIn(document));
  const value = valueAt(document, path) as Json;
  const offered = pathsIn(donor);
  const alike = offered.filter((other) => other.at(-1) === path.at(-1));
  const inside = offered.filter((other) => other.at(-2) === path.at(-1));
  const giftPath = choose(inside.length > 0 ? inside : offered);
  const gift: [string, Json] = [String(giftPath.at(-1)), valueAt(donor, giftPath) as Json];

  const options: Given[] = [choose(standIns(value)), valueAt(donor, choose(alike.length > 0 ? alike : offered))];
  if (typeof value === 'string') options.push(changedText(value, choose), changedText(value, choose));
  else if (Array.isArray(value)) options.push(value.toReversed(), [...value, choose([...value, gift[1]])]);
  else if (isMembers(value)) options.push(changedObject(value, gift, choose), changedObject(value, gift, choose));
  const chosen = choose(options);
  return replaced(document, path, chosen === undefined && path.length === 1 ? null : chosen) as JsonObject;
}
