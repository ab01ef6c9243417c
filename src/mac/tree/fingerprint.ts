import { createHash } from 'node:crypto';
import { MODALS, ROWS } from './roles.js';
import { atSamePath, lineage, type Tree, type UiNode } from './tree.js';

/** In elements. A larger group is a pane, whose texts can change without changing what its buttons do. */
const LARGEST_ROW_GROUP = 8;

const contents = new WeakMap<UiNode, string>();

/** What a node is called. Its state and place are left out, so a window can move without harm. */
export function identityOf({ role, identifier, label, title, placeholder }: UiNode): string {
  return `${role}\0${identifier}\0${label}\0${title}\0${placeholder}`;
}

/** Equal for two nodes that say the same, all the way down. */
export function contentOf(node: UiNode): string {
  let content = contents.get(node);
  if (content === undefined) {
    content = `${identityOf(node)}\0${node.value ?? ''}`;
    if (node.children.length > 0) {
      content = createHash('sha1')
        .update(JSON.stringify([content, ...node.children.map(contentOf)]))
        .digest('base64');
    }
    contents.set(node, content);
  }
  return content;
}

/** Web pages and SwiftUI make a row of a small group with a text in it. */
function isCaptionedGroup(node: UiNode): boolean {
  if (node.role !== 'Group') return false;
  const members = [node];
  for (const { children } of members) {
    if (members.length + children.length > LARGEST_ROW_GROUP) return false;
    members.push(...children);
  }
  return members.some(({ role }) => role === 'StaticText');
}

/** Whether its text says what the controls in it apply to. With other text, it is another one. */
export function isRowLike(node: UiNode): boolean {
  return ROWS.has(node.role) || MODALS.has(node.role) || node.role === 'Cell' || isCaptionedGroup(node);
}

/** A table's row comes before the cells and groups in it. */
export function enclosingRow(node: UiNode): UiNode | undefined {
  const chain = lineage(node);
  return chain.findLast(({ role }) => ROWS.has(role)) ?? chain.findLast(isRowLike);
}

/** The smallest part of the tree around a node that has no look-alike: its row, or more among identical rows. */
export function distinctScope(tree: Tree, node: UiNode): UiNode {
  const hasTwin = (scope: UiNode): boolean =>
    tree.nodes.some((other) => other !== scope && other.role === scope.role && contentOf(other) === contentOf(scope));
  let scope = enclosingRow(node) ?? node;
  while (scope.parent && hasTwin(scope)) scope = scope.parent;
  return scope;
}

function fingerprint(tree: Tree, node: UiNode): string {
  const scope = distinctScope(tree, node);
  const identity = identityOf(node);
  // A container that its name alone tells apart stays the same one when its content changes.
  const standsAlone =
    scope === node &&
    !enclosingRow(node) &&
    !tree.nodes.some((other) => other !== node && other.role === node.role && identityOf(other) === identity);
  return JSON.stringify([lineage(node).map(identityOf), node.value, standsAlone || contentOf(scope)]);
}

/** The live counterpart of a node seen earlier, unless there is any doubt. It is never searched for by name. */
export function sameElement(then: Tree, node: UiNode, now: Tree): UiNode | undefined {
  if (then === now) return node;
  const candidate = atSamePath(now, node);
  return candidate && fingerprint(now, candidate) === fingerprint(then, node) ? candidate : undefined;
}
