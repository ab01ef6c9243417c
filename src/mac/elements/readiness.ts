import type { Point } from '../backend/backend.js';
import { type Fields, MacError } from '../contract/error.js';
import { contains, isEmpty } from '../tree/geometry.js';
import { summarize } from '../tree/listing.js';
import { MODALS, SURFACES } from '../tree/roles.js';
import { isLooseMenu, lineage, type Tree, type UiNode } from '../tree/tree.js';

export function checksOf(node: UiNode): Fields {
  return { has_ref: true, has_geometry: !isEmpty(node.frame), visible: node.visible, enabled: node.enabled };
}

export function notActionable(node: UiNode, problem: string, hint: string): MacError {
  return new MacError(
    'ELEMENT_NOT_ACTIONABLE',
    `${summarize({ ...node, value: null, enabled: true }, false)} ${problem}.`,
    {
      details: { state_source: 'xml', checks: checksOf(node), element_bounds: node.frame, recovery_hint: hint },
    },
  );
}

export function isBehindSheet(node: UiNode): boolean {
  const chain = lineage(node);
  return chain
    .slice(0, -1)
    .some(({ children }) =>
      children.some((child) => MODALS.has(child.role) && child.visible && !chain.includes(child)),
    );
}

export const isInMenus = (node: UiNode): boolean =>
  lineage(node).some(({ role }) => ['Menu', 'MenuBar', 'StatusItem'].includes(role));

export function obstacleTo(node: UiNode, anyState: boolean): MacError | undefined {
  if (node.foldedIn)
    return notActionable(node, `is in ${node.foldedIn}`, 'Use mac menu click, or a control in a window.');
  if (isEmpty(node.frame)) return notActionable(node, 'has no size', 'Choose an element that is shown.');
  if (!node.visible) return notActionable(node, 'is out of view', 'Bring it into view with mac element scroll.');
  if (isBehindSheet(node)) return notActionable(node, 'is behind a sheet', 'Answer the sheet first.');
  if (!anyState && !node.enabled) return notActionable(node, 'is disabled', 'Do what the app needs to enable it.');
  return undefined;
}

/** Whether a window in front, or a menu or popover, lies over that point of the node. */
export function mayBeCovered(tree: Tree, node: UiNode, point: Point): boolean {
  if (isInMenus(node)) return false;
  const chain = lineage(node);
  const [top] = chain;
  return tree.nodes.some(
    (other) =>
      SURFACES.has(other.role) &&
      other.visible &&
      contains(other.frame, point) &&
      !chain.includes(other) &&
      (lineage(other)[0]?.role !== 'Window' || (lineage(other)[0]?.index ?? 0) <= (top?.index ?? 0)),
  );
}

/** A dialog stands beside the windows, and the tree does not say whether it is modal. */
function mayBeBehindDialog({ root }: Tree, node: UiNode): boolean {
  const [top] = lineage(node);
  return !isInMenus(node) && root.children.some((other) => other !== top && other.visible && MODALS.has(other.role));
}

/** Why a click might not reach the node. The tree only hints at this, so the agent has the last word. */
export function suspicionOf(tree: Tree, node: UiNode, point: Point): MacError | undefined {
  if (lineage(node).some(isLooseMenu)) return notActionable(node, 'is in a closed menu', 'Open the menu first.');
  if (mayBeBehindDialog(tree, node))
    return notActionable(node, 'is behind a dialog', 'Answer or close the dialog first.');
  if (mayBeCovered(tree, node, point))
    return notActionable(node, 'is covered', 'Close the menu, or use mac window focus.');
  return undefined;
}
