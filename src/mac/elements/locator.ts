import { type Fields, invalid } from '../contract/error.js';
import { isRef } from '../desktop/refs.js';
import { roleMatcher } from '../tree/roles.js';
import type { Tree, UiNode } from '../tree/tree.js';

export interface LocatorArgs {
  ref?: string;
  id?: string;
  role?: string;
  name?: string;
  label?: string;
  xpath?: string;
  strategy?: string;
}

/** Who answers: the session's refs, a pass over the tree, or the agent. `query` is the locator as it was given. */
export type Locator = { query: Fields } & (
  | { kind: 'ref'; ref: string }
  | { kind: 'tree'; exact: boolean; select(tree: Tree): UiNode[] }
  | { kind: 'agent'; strategy: 'xpath' | 'predicate string'; text: string }
);

/** XCTest's identifier match also accepts a label or title. True identifiers come first. */
export function selectById({ nodes }: Tree, id: string): UiNode[] {
  const named = nodes.filter((node) => node.identifier !== id && (node.label === id || node.title === id));
  return [...nodes.filter(({ identifier }) => identifier === id), ...named];
}

export function selectByAttributes({ nodes }: Tree, { role, name, label }: LocatorArgs): UiNode[] {
  const hasRole = roleMatcher(role || 'Any');
  return nodes.filter(
    (node) =>
      (!name || node.title === name || node.value === name) && (!label || node.label === label) && hasRole(node.role),
  );
}

function byText(text: string, strategy: string | undefined, query: Fields): Locator {
  if (strategy === 'xpath') return { kind: 'agent', strategy, text, query };
  if (strategy === 'ios_predicate') return { kind: 'agent', strategy: 'predicate string', text, query };
  const select = (tree: Tree): UiNode[] =>
    strategy === 'class_name' ? selectByAttributes(tree, { role: text }) : selectById(tree, text);
  return { kind: 'tree', exact: false, select, query };
}

/** One source counts: the positional, then `--id`, then role, name and label together, then `--xpath`. */
export function locatorOf({ ref, id, role, name, label, xpath, strategy }: LocatorArgs): Locator {
  if (ref) return isRef(ref) ? { kind: 'ref', ref, query: { ref } } : byText(ref, strategy, { locator: ref });
  if (id) return byText(id, 'id', { id });
  if (role || name || label) {
    const query = { role, name, label };
    return { kind: 'tree', exact: true, select: (tree) => selectByAttributes(tree, query), query };
  }
  if (xpath) return byText(xpath, 'xpath', { xpath });
  throw invalid('Name an element: give a ref or locator text, or --id, --role, --name, --label or --xpath.');
}

/** Role, name and label fail at once on a miss. Ids, XPaths and locator text wait for the element. */
export function waitsOnMiss(locator: Locator): boolean {
  return locator.kind === 'agent' || (locator.kind === 'tree' && !locator.exact);
}
