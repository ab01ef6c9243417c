import { type Fields, invalid } from '../contract/error.js';
import { isRef } from '../desktop/refs.js';
import { isEmpty } from '../tree/geometry.js';
import { INTERACTIVE, PRESSABLE, ROWS, typesNamed } from '../tree/roles.js';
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
  /** The only roles that the command can use. They break a tie. */
  usable?: ReadonlySet<string>;
}

/** What XCTest's identifier match accepts: an identifier, a name or a value. */
const TEXT_RANKS = [['identifier'], ['label', 'title', 'placeholderValue'], ['value']];
const TEXT_ATTRIBUTES = TEXT_RANKS.flat();
const ROW_PARTS = new Set([...ROWS, 'Cell']);
/** These stand for any text in them. A window or pane stands only for its own heading. */
const HOLDERS = new Set([...PRESSABLE, ...ROW_PARTS]);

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

/**
 * An identifier beats any other match. A value gives way to a name where it is the caption of the named element,
 * or only repeats a control's name, as a calculator's display does. A row's text never does that: it is a target too.
 */
function closestTo(text: string, nodes: UiNode[]): UiNode[] {
  const [identified = [], named = []] = TEXT_RANKS.map((_, rank) =>
    nodes.filter((node) => rankOf(node, text) === rank),
  );
  if (identified.length > 0) return identified;
  const isNamed = new Set(named);
  const namesControl = named.some(({ role }) => INTERACTIVE.has(role));
  const givesWay = (node: UiNode): boolean => {
    const above = lineage(node).slice(0, -1);
    const isCaption = above.some((outer) => isNamed.has(outer) && (outer === node.parent || HOLDERS.has(outer.role)));
    return isCaption || (namesControl && !above.some(({ role }) => ROW_PARTS.has(role)));
  };
  return nodes.filter((node) => isNamed.has(node) || !givesWay(node));
}

/** Of the nodes that fit, those that a person would mean. A true tie stays a tie. */
export function bestOf(matches: UiNode[], { texts, xpaths, predicate, usable, nth }: Locator): UiNode[] {
  let best = preferring(matches, isOnScreen);
  if (xpaths.length > 0 || predicate) return best;
  for (const text of texts) {
    best = preferring(best, (node) => lineage(node)[0]?.role !== 'MenuBar');
    best = closestTo(text, best);
  }
  if (usable && !nth) best = preferring(best, ({ role }) => usable.has(role));
  // A link and the caption in it are one thing, and so are a toolbar's item and the button that it wraps.
  const controls = new Set(best.filter(({ role }) => PRESSABLE.has(role)));
  return best.filter(
    ({ role, parent }) => !(parent && controls.has(parent) && ['StaticText', parent.role].includes(role)),
  );
}

/** What another element would need in order to match as well as `node` does, where that is simple to say. */
export function rivalryOf({ texts: [text], name, label, roles }: Locator, node: UiNode): Rivalry | undefined {
  const role = roles.some(({ size }) => size === 1) ? node.role : undefined;
  if (text) return { text, role, attributes: rankOf(node, text) === 0 ? ['identifier'] : TEXT_ATTRIBUTES };
  if (label) return { text: label, role, attributes: ['label'] };
  return name ? { text: name, role, attributes: TEXT_ATTRIBUTES.slice(1) } : undefined;
}
