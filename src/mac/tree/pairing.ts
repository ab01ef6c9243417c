import { contentOf, identityOf, isRowLike } from './fingerprint.js';
import type { Tree, UiNode } from './tree.js';

function groupBy(nodes: UiNode[], keyOf: (node: UiNode) => string): Map<string, UiNode[]> {
  const groups = new Map<string, UiNode[]>();
  for (const node of nodes) {
    const key = keyOf(node);
    const group = groups.get(key);
    if (group) group.push(node);
    else groups.set(key, [node]);
  }
  return groups;
}

/** Pairs the nodes whose key occurs exactly once on each side. */
function pairUnique(before: UiNode[], after: UiNode[], keyOf: (node: UiNode) => string): [UiNode, UiNode][] {
  const later = groupBy(after, keyOf);
  return [...groupBy(before, keyOf)].flatMap(([key, [earlier, ...rivals]]) => {
    const [match, ...others] = later.get(key) ?? [];
    return earlier && match && rivals.length + others.length === 0 ? [[earlier, match]] : [];
  });
}

function pairChildren(before: UiNode, after: UiNode): [UiNode, UiNode][] {
  if (contentOf(before) === contentOf(after)) {
    return before.children.map((child, index) => [child, after.children[index] as UiNode]);
  }
  const byName = pairUnique(before.children, after.children, identityOf).filter(([node]) => !isRowLike(node));
  return [...new Map([...pairUnique(before.children, after.children, contentOf), ...byName])];
}

/** For each node of the later tree that surely is one of the earlier tree, that earlier node. Linear in their size. */
export function pairTrees(before: Tree, after: Tree): Map<UiNode, UiNode> {
  const origins = new Map([[after.root, before.root]]);
  // A Map's iterator also visits the entries added on the way.
  for (const [later, earlier] of origins) {
    for (const [from, to] of pairChildren(earlier, later)) origins.set(to, from);
  }
  return origins;
}

export function hasChanged(before: UiNode, after: UiNode): boolean {
  return (['value', 'enabled', 'selected', 'visible'] as const).some((key) => before[key] !== after[key]);
}
