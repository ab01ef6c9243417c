import { type Fields, invalid } from '../contract/error.js';
import { isRef } from '../desktop/refs.js';
import { isEmpty } from '../tree/geometry.js';
import { PRESSABLE, typesNamed } from '../tree/roles.js';
import { lineage, nameOf, type UiNode } from '../tree/tree.js';
import type { Rivalry } from '../tree/witness.js';

export interface LocatorArgs {
  ref?: string;
  id?: string;
  role?: string;
  name?: string;
  label?: string;
  xpath?: string;
  strategy?: string;
  first_match?: boolean;
  nth?: number;
}

/** Every part that is given must hold. `query` is the locator as it was given. */
export interface Locator {
  query: Fields;
  ref?: string;
  predicate?: string;
  xpaths: string[];
  /** Locator text and `--id`. */
  texts: string[];
  roles: ReadonlySet<string>[];
  name?: string;
  label?: string;
  /** Which of several matches, from 1. */
  nth?: number;
}

/** What XCTest's identifier match accepts. The earlier an attribute, the better the match. */
const TEXT_RANKS = [['identifier'], ['label', 'title'], ['placeholderValue'], ['value']];
const TEXT_ATTRIBUTES = TEXT_RANKS.flat();

const given = (...words: (string | false | undefined)[]): string[] => words.flatMap((word) => word || []);

export function locatorOf({
  ref: word,
  id,
  role,
  name,
  label,
  xpath,
  strategy,
  first_match,
  nth,
}: LocatorArgs): Locator {
  if (given(word, id, role, name, label, xpath).length === 0) {
    throw invalid('Name an element: give a ref or locator text, or --id, --role, --name, --label or --xpath.');
  }
  if (first_match && nth) throw invalid('Give --first-match or --nth, not both.');
  const [ref, text] = word && isRef(word) ? [word, undefined] : [undefined, word || undefined];
  const isPlain = !['xpath', 'class_name', 'ios_predicate'].includes(strategy ?? '');
  return {
    query: { ref, locator: text, id, role, name, label, xpath, nth },
    ref,
    predicate: strategy === 'ios_predicate' ? text : undefined,
    xpaths: given(strategy === 'xpath' && text, xpath),
    texts: given(isPlain && text, id),
    roles: given(strategy === 'class_name' && text, role).map(typesNamed),
    name,
    label,
    nth: first_match ? 1 : nth,
  };
}

/** A ref, and role, name and label alone, fail at once on a miss. The others wait for the element. */
export function waitsOnMiss({ ref, query }: Locator): boolean {
  return !ref && Boolean(query.locator ?? query.id ?? query.xpath);
}

const rankOf = ({ attributes }: UiNode, text: string): number =>
  TEXT_RANKS.findIndex((names) => names.some((name) => attributes[name] === text));

/** Judges all but the locator's ref, predicate and XPaths. */
export function fits(node: UiNode, { texts, roles, name, label }: Locator): boolean {
  return (
    roles.every((types) => types.has(node.role)) &&
    (!label || node.label === label) &&
    (!name || [nameOf(node), node.title, node.value].includes(name)) &&
    texts.every((text) => rankOf(node, text) >= 0)
  );
}

/** Whether a snapshot could list it. */
export const isOnScreen = (node: UiNode): boolean => !node.foldedIn && !isEmpty(node.frame);

/** Those that pass, unless none does. */
function preferring(nodes: UiNode[], test: (node: UiNode) => boolean): UiNode[] {
  const passing = nodes.filter(test);
  return passing.length > 0 ? passing : nodes;
}

/** Of the nodes that fit, those that a person would mean. A true tie stays a tie. */
export function bestOf(matches: UiNode[], { texts, xpaths, predicate }: Locator): UiNode[] {
  let best = preferring(matches, isOnScreen);
  if (xpaths.length > 0 || predicate) return best;
  for (const text of texts) {
    best = preferring(best, (node) => lineage(node)[0]?.role !== 'MenuBar');
    const rank = best.reduce((least, node) => Math.min(least, rankOf(node, text)), TEXT_RANKS.length);
    best = best.filter((node) => rankOf(node, text) === rank);
  }
  // A link and the caption in it are one thing.
  const controls = new Set(best.filter(({ role }) => PRESSABLE.has(role)));
  return best.filter((node) => node.role !== 'StaticText' || !controls.has(node.parent as UiNode));
}

/** What another element would need in order to match as well as `node` does, where that is simple to say. */
export function rivalryOf({ texts: [text], name, label, roles }: Locator, node: UiNode): Rivalry | undefined {
  const role = roles.some(({ size }) => size === 1) ? node.role : undefined;
  if (text) return { text, role, attributes: TEXT_RANKS.slice(0, rankOf(node, text) + 1).flat() };
  if (label) return { text: label, role, attributes: ['label'] };
  return name ? { text: name, role, attributes: TEXT_ATTRIBUTES.slice(1) } : undefined;
}
