import { messageOf } from '../../platform/error.js';
import { invalid, MacError } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';
import { TYPE_PREFIX } from '../tree/roles.js';
import type { Tree, UiNode } from '../tree/tree.js';

/** Telling which node a handle is costs requests. */
const MOST_PREDICATE_MATCHES = 200;

/** Handles and page source share no id, so a handle is recognized by its frame and, among equals, its attributes. */
async function identify(desktop: Desktop, tree: Tree, handle: string): Promise<UiNode> {
  const frame = await desktop.read((backend) => backend.frame(handle));
  // Page source rounds frames to whole points.
  const isNear = ({ frame: other }: UiNode): boolean =>
    (['x', 'y', 'width', 'height'] as const).every((key) => Math.abs(other[key] - frame[key]) <= 1);
  let candidates = [tree.root, ...tree.nodes].filter(isNear);
  for (const key of ['elementType', 'identifier', 'title', 'label', 'value'] as const) {
    if (candidates.every((node) => node[key] === candidates[0]?.[key])) continue;
    const value = await desktop.read((backend) => backend.attribute(handle, key));
    candidates = candidates.filter((node) => (node[key] ?? '') === (value ?? ''));
  }
  const [node] = candidates;
  if (!node) throw new MacError('GEOMETRY_UNRELIABLE', 'The element moved while it was being looked up.');
  return node;
}

/** Only the agent can judge an NSPredicate. */
export async function byPredicate(desktop: Desktop, tree: Tree, predicate: string): Promise<Set<UiNode>> {
  const handles = await desktop.read((backend) => backend.find('predicate string', predicate));
  if (handles.length > MOST_PREDICATE_MATCHES) {
    throw new MacError('ELEMENT_AMBIGUOUS', `${handles.length} elements match. Narrow the predicate, or use an XPath.`);
  }
  const nodes = new Set<UiNode>();
  for (const handle of handles) nodes.add(await identify(desktop, tree, handle));
  return nodes;
}

/** Runs on the tree in hand, which saves the agent two reads. As there, a leading `/` starts below the application. */
export async function byXPath({ deadline }: Desktop, { root }: Tree, xpath: string): Promise<Set<UiNode>> {
  const { selectByXPath } = await import('../../platform/xpath.js');
  const query = xpath.replaceAll(`${TYPE_PREFIX}Any`, '*').replace(/^(\(*)\//, '$1./');
  const onStep = (): void => {
    if (deadline.remainingMs === 0) throw new Error('out of time');
  };
  try {
    return selectByXPath(root, query, {
      name: ({ role }) => TYPE_PREFIX + role,
      attributes: ({ attributes }) => attributes,
      children: ({ children }) => children,
      onStep,
    });
  } catch (cause) {
    if (deadline.remainingMs === 0) throw new MacError('TIMEOUT', 'The XPath took too long on this tree.');
    throw invalid(
      `Cannot evaluate the XPath: ${/[A-Z]{4}\d{4}.*/.exec(messageOf(cause))?.[0].slice(0, 200) ?? messageOf(cause)}`,
    );
  }
}
