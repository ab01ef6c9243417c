import type { Point, Spot } from '../backend/backend.js';
import { PATIENCE_MS } from '../contract/deadline.js';
import { type ErrorCode, type Fields, MacError, toMacError } from '../contract/error.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { centerOf, contains } from '../tree/geometry.js';
import { uniquePredicate } from '../tree/predicate.js';
import { TEXT_INPUTS } from '../tree/roles.js';
import { isLooseMenu, nameOf, type Tree, visiblePart } from '../tree/tree.js';
import { witnessXPath } from '../tree/witness.js';
import { pinnedXPath } from '../tree/xpath.js';
import { type Locator, rivalryOf, waitsOnMiss } from './locator.js';
import { checksOf, isInMenus, notActionable, obstacleTo, suspicionOf } from './readiness.js';
import { locate, search } from './search.js';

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
  takesText?: boolean;
  /** Nothing is compared with the target's tree, so one from before the last action will do. */
  anyTree?: boolean;
}

/** The agent's handle for a node, if the node is still as the tree has it. */
export async function handleOf(desktop: Desktop, located: Located, still = true): Promise<string> {
  if (located.handle) return located.handle;
  const { tree, node } = located;
  const predicate = still ? undefined : uniquePredicate(tree, node);
  const [only, other] = predicate ? await desktop.read((backend) => backend.find('predicate string', predicate)) : [];
  if (only && !other) return only;
  const [handle] = await desktop.read((backend) => backend.find('xpath', pinnedXPath(tree, node, still)));
  if (handle) return handle;
  const details = { state_source: 'xml', element_bounds: node.frame };
  throw (await desktop.tree()) === tree
    ? new MacError('ELEMENT_UNBOUND', 'The element is in the tree, but the agent gives no handle for it.', { details })
    : new MacError('GEOMETRY_UNRELIABLE', 'The element does not hold still.', { details });
}

async function isHittable(desktop: Desktop, handle: string): Promise<boolean> {
  return (await desktop.read((backend) => backend.attribute(handle, 'hittable'))) === 'true';
}

export async function hasOpenMenu(desktop: Desktop, tree: Tree): Promise<boolean> {
  for (const menu of tree.nodes.filter(({ role, visible }) => role === 'Menu' && visible)) {
    const node = isLooseMenu(menu) && menu.children.find(({ visible, enabled }) => visible && enabled);
    if (!node || (await isHittable(desktop, await handleOf(desktop, { tree, node }, false)))) return true;
  }
  return false;
}

/** Takes the target from the last tree, if the agent confirms in one request that a new tree would give the same. */
async function foresee(
  desktop: Desktop,
  locator: Locator,
  { anyState = false, anyTree }: Needs,
): Promise<Located | undefined> {
  const tree = anyTree ? desktop.setup.lastTree : desktop.likelyTree;
  if (!tree || locator.predicate || locator.xpaths.length > 0 || locator.nth) return undefined;
  const [node] = (await search(desktop, locator, tree).catch(() => undefined))?.nodes ?? [];
  if (!node || obstacleTo(node, anyState)) return undefined;
  const rivalry = locator.ref ? undefined : rivalryOf(locator, node);
  const witness = (locator.ref || rivalry) && witnessXPath(tree, node, rivalry);
  if (!witness) return undefined;
  // An agent that cannot evaluate the query only loses the shortcut.
  const [handle] = await desktop
    .read((backend) => backend.find('xpath', witness))
    .catch((cause: unknown) => (toMacError(cause).code === 'INVALID_ARGUMENT' ? [] : Promise.reject(cause)));
  return handle ? { tree, node, handle } : undefined;
}

/** Finds an element and waits until it can be acted on. A ref is judged once, on its live state. */
export async function acquire(desktop: Desktop, locator: Locator, needs: Needs = {}): Promise<Target> {
  const { key = 'ref', anyState = false, takesText } = needs;
  const retryOn: ErrorCode[] = ['GEOMETRY_UNRELIABLE'];
  if (!locator.ref) retryOn.push('ELEMENT_NOT_ACTIONABLE');
  if (waitsOnMiss(locator)) retryOn.push('ELEMENT_NOT_FOUND');
  let foreseen = await foresee(desktop, locator, needs);
  if (foreseen) desktop.located.set(key, foreseen);

  // An obstacle that time cannot cure is returned, which ends the polling.
  const attempt = async (): Promise<Target | MacError> => {
    const located = foreseen ?? (await locate(desktop, locator, key));
    foreseen = undefined;
    const { tree, node } = located;
    if (takesText && !TEXT_INPUTS.has(node.role)) return notActionable(node, 'takes no text', 'Choose a text field.');
    const obstacle = obstacleTo(node, anyState);
    if (obstacle) return node.foldedIn === 'the Touch Bar' ? obstacle : Promise.reject(obstacle);
    // A press anywhere outside an open menu only closes it.
    if (!anyState && !isInMenus(node) && (await hasOpenMenu(desktop, tree))) {
      throw notActionable(node, 'cannot be pressed while a menu is open', 'Close the menu with mac input key escape.');
    }
    const handle = await handleOf(desktop, located);
    const point = centerOf(visiblePart(node));
    const suspicion = suspicionOf(tree, node, point);
    if (suspicion && !(await isHittable(desktop, handle))) throw suspicion;
    return { tree, node, locator, handle, point };
  };
  const target = await desktop.deadline.poll(attempt, { forMs: PATIENCE_MS, retryOn });
  if (target instanceof MacError) throw target;
  return target;
}

/** Whether the agent's own aim, the centre, is in view. */
export function isCentered({ node }: Target): boolean {
  return contains(visiblePart(node), centerOf(node.frame));
}

export function spotOf(target: Target): Spot {
  const { handle, point, node } = target;
  return isCentered(target) ? { handle } : { handle, x: point.x - node.frame.x, y: point.y - node.frame.y };
}

export function describeTarget({ node, locator }: Target): Fields {
  return {
    ref: locator.ref ?? null,
    role: node.role,
    name: nameOf(node) || null,
    ref_status: locator.ref || locator.query.locator ? 'bound' : 'heuristic',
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
