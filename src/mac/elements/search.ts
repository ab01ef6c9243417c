import { type Fields, invalid, MacError } from '../contract/error.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { refAt } from '../desktop/refs.js';
import { describeElement } from '../tree/listing.js';
import { isLongValue, type Tree, type UiNode } from '../tree/tree.js';
import { bestOf, fits, isOnScreen, type Locator } from './locator.js';
import { byPredicate, byXPath } from './queries.js';

/** How many matches an ambiguity shows. Its `count` has them all. */
const CANDIDATES = 20;

export interface Matches {
  tree: Tree;
  nodes: UiNode[];
}

/** All that fit, in tree order. Without `known`, the tree is read. */
async function fitting(desktop: Desktop, locator: Locator, known?: Tree): Promise<Matches> {
  const { ref, predicate, xpaths } = locator;
  const claimed = ref === undefined ? undefined : desktop.session.refs.claim(ref);
  const tree = known ?? (await desktop.tree());
  const selections = predicate ? [await byPredicate(desktop, tree, predicate)] : [];
  for (const xpath of xpaths) selections.push(await byXPath(desktop, tree, xpath));
  const all = claimed ? [claimed(tree)] : selections.length > 0 ? [tree.root, ...tree.nodes] : tree.nodes;
  return { tree, nodes: all.filter((node) => fits(node, locator) && selections.every((chosen) => chosen.has(node))) };
}

export function notFound({ query }: Locator, count = 0): MacError {
  const fewer = count > 0 ? ` Without nth, ${count} do.` : '';
  return new MacError('ELEMENT_NOT_FOUND', `No element matches ${JSON.stringify(query)}.${fewer}`, {
    details: { query },
  });
}

/** Looks once, and fails if there are fewer matches than the locator needs. */
export async function search(desktop: Desktop, locator: Locator, known?: Tree): Promise<Matches> {
  const { tree, nodes } = await fitting(desktop, locator, known);
  const best = bestOf(nodes, locator);
  if (best.length < (locator.nth ?? 1)) throw notFound(locator, best.length);
  return { tree, nodes: best };
}

/** The matches that are there for the user: what has no size or is folded away counts only if asked for as such. */
export async function present(desktop: Desktop, locator: Locator): Promise<Matches> {
  const { tree, nodes } = await fitting(desktop, locator);
  const { ref, predicate, xpaths, roles } = locator;
  const asksForMenus = roles.some(
    (types) => types.size === 1 && ['Menu', 'MenuItem', 'TouchBar'].some((role) => types.has(role)),
  );
  const literal = ref || predicate || xpaths.length > 0 || asksForMenus;
  return { tree, nodes: literal ? nodes : bestOf(nodes.filter(isOnScreen), locator) };
}

/** Where no match is the good news, a locator that could never match must not pass. */
export function checkCouldMatch(desktop: Desktop, { ref, roles, texts, name = '', query }: Locator): void {
  desktop.needApp();
  if (ref)
    throw invalid('A ref goes stale for many reasons, so it cannot show that its element is gone. Give a locator.');
  if ([...texts, name].some(isLongValue)) throw invalid('The agent cuts a text this long, so it could not be found.');
  if (roles.some(({ size }) => size === 0)) throw invalid(`There is no role ${query.role ?? query.locator}.`);
}

/** The nodes as elements, with refs that can be used. */
export function describeMatches(desktop: Desktop, { tree, nodes }: Matches): Fields[] {
  const issue = desktop.session.refs.issue(desktop.app, tree, nodes.slice(0, CANDIDATES));
  return issue.nodes.map((match, position) => describeElement(match, refAt(issue, position)));
}

/** The one match, or the one that the caller chose. */
export function choose(desktop: Desktop, { query, nth }: Locator, matches: Matches): Located {
  const { tree, nodes } = matches;
  const count = nodes.length;
  if (count === 1 || nth) return { tree, node: nodes[(nth ?? 1) - 1] as UiNode };
  const message = `${count} elements match ${JSON.stringify(query)}. Narrow the locator, give --nth, or use a candidate's ref.`;
  const candidates = describeMatches(desktop, matches);
  throw new MacError('ELEMENT_AMBIGUOUS', message, { details: { query, count, candidates } });
}

/** The one element that a locator means. `key` is the argument that the locator came from. */
export async function locate(desktop: Desktop, locator: Locator, key = 'ref'): Promise<Located> {
  desktop.located.delete(key);
  const located = choose(desktop, locator, await search(desktop, locator));
  desktop.located.set(key, located);
  return located;
}
