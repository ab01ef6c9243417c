import type { Point, Spot } from '../backend/backend.js';
import { PATIENCE_MS } from '../contract/deadline.js';
import { type ErrorCode, type Fields, MacError } from '../contract/error.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { centerOf, contains, isEmpty } from '../tree/geometry.js';
import { summarize } from '../tree/listing.js';
import { MODALS, SURFACES, WINDOWS } from '../tree/roles.js';
import { lineage, mayBeCut, nameOf, type Tree, type UiNode, visiblePart } from '../tree/tree.js';
import { pinnedXPath } from '../tree/xpath.js';
import { type Locator, waitsOnMiss } from './locator.js';
import { locate } from './search.js';

/** An element that is ready to be acted on. */
export interface Target extends Located {
  locator: Locator;
  handle: string;
  /** The middle of the part that can be seen. */
  point: Point;
}

export interface Needs {
  /** The argument that the locator came from. */
  key?: string;
  /** Hovering, scrolling and dropping work on a disabled element too. */
  anyState?: boolean;
}

/** A window always says that it is disabled. */
const isEnabled = (node: UiNode): boolean => node.enabled || WINDOWS.has(node.role);

function checksOf(node: UiNode): Fields {
  return { has_ref: true, has_geometry: !isEmpty(node.frame), visible: node.visible, enabled: isEnabled(node) };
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

const isInMenus = (node: UiNode): boolean => lineage(node).some(({ role }) => role === 'Menu' || role === 'MenuBar');

function checkActionable({ tree, node }: Located, anyState: boolean): void {
  if (node.inClosedMenu) throw notActionable(node, 'is in a closed menu', 'Use mac menu click.');
  if (isEmpty(node.frame)) throw notActionable(node, 'has no size', 'Choose an element that is shown.');
  if (!node.visible) throw notActionable(node, 'is out of view', 'Bring it into view with mac element scroll.');
  if (isBehindSheet(node)) throw notActionable(node, 'is behind a sheet', 'Answer the sheet first.');
  if (anyState) return;
  if (!isEnabled(node)) throw notActionable(node, 'is disabled', 'Do what the app needs to enable it.');
  // A press anywhere outside an open menu only closes it.
  if (!isInMenus(node) && tree.nodes.some(({ role, visible }) => role === 'Menu' && visible)) {
    throw notActionable(node, 'cannot be pressed while a menu is open', 'Close the menu with mac input key escape.');
  }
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

/** The agent's handle for a node, if the node is still as the tree has it. */
export async function handleOf(desktop: Desktop, located: Located, still = true): Promise<string> {
  if (located.handle) return located.handle;
  const { tree, node } = located;
  const [handle] = await desktop.read((backend) => backend.find('xpath', pinnedXPath(tree, node, still)));
  if (handle) return handle;
  const details = { state_source: 'xml', element_bounds: node.frame };
  throw (await desktop.tree()) === tree
    ? new MacError('ELEMENT_UNBOUND', 'The element is in the tree, but the agent gives no handle for it.', { details })
    : new MacError('GEOMETRY_UNRELIABLE', 'The element does not hold still.', { details });
}

/** Finds an element and waits until it can be acted on. A ref is judged once, on its live state. */
export function acquire(desktop: Desktop, locator: Locator, { key, anyState = false }: Needs = {}): Promise<Target> {
  const retryOn: ErrorCode[] = ['GEOMETRY_UNRELIABLE'];
  if (locator.kind !== 'ref') retryOn.push('ELEMENT_NOT_ACTIONABLE');
  if (waitsOnMiss(locator)) retryOn.push('ELEMENT_NOT_FOUND');

  const attempt = async (): Promise<Target> => {
    const located = await locate(desktop, locator, key);
    const { tree, node } = located;
    checkActionable(located, anyState);
    const handle = await handleOf(desktop, located);
    const point = centerOf(visiblePart(node));
    // The tree only hints at what is on top, so the agent has the last word.
    if (mayBeCovered(tree, node, point)) {
      const hittable = await desktop.read((backend) => backend.attribute(handle, 'hittable'));
      if (hittable !== 'true') throw notActionable(node, 'is covered', 'Close the menu, or use mac window focus.');
    }
    return { tree, node, locator, handle, point };
  };
  return desktop.deadline.poll(attempt, { forMs: PATIENCE_MS, retryOn });
}

/** Whether the agent's own aim, the centre, is in view. */
export function isCentered({ node }: Target): boolean {
  return contains(visiblePart(node), centerOf(node.frame));
}

export function spotOf(target: Target): Spot {
  const { handle, point, node } = target;
  return isCentered(target) ? { handle } : { handle, x: point.x - node.frame.x, y: point.y - node.frame.y };
}

/** A value of any length. */
export async function wholeValue(desktop: Desktop, located: Located): Promise<string | null> {
  if (!mayBeCut(located.node)) return located.node.value;
  const handle = await handleOf(desktop, located, false);
  return desktop.read((backend) => backend.text(handle));
}

export function describeTarget({ node, locator }: Target): Fields {
  return {
    ref: locator.kind === 'ref' ? locator.ref : null,
    role: node.role,
    name: nameOf(node) || null,
    ref_status: 'ref' in locator.query || 'locator' in locator.query ? 'bound' : 'heuristic',
    state_source: 'xml',
    element_bounds: node.frame,
    center: centerOf(node.frame),
  };
}

/** The contract's ACTION. */
export function describeAction(target: Target): Fields {
  const { node } = target;
  return {
    element_bounds: node.frame,
    center: centerOf(node.frame),
    resolved_element: describeTarget(target),
    actionability_used: { actionable: true, checks: checksOf(node), evidence_source: 'xml' },
  };
}
