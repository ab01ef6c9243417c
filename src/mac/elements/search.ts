import { type Fields, MacError } from '../contract/error.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { refAt } from '../desktop/refs.js';
import { describeElement } from '../tree/listing.js';
import { lineage, type Tree, type UiNode } from '../tree/tree.js';
import { type Locator, selectByAttributes } from './locator.js';

/** How many matches an ambiguity shows. Its `count` has them all. */
const CANDIDATES = 20;

/** The agent forgets all but this many handles, so a search with more matches loses its first ones. */
const KEPT_HANDLES = 1000;

export interface Matches {
  count: number;
  /** Lazy, since telling which node a handle is costs requests. */
  at(position: number): Promise<Located>;
}

/** Handles and page source share no id, so a handle is recognized by its frame and, among equals, its attributes. */
async function identify(desktop: Desktop, tree: Tree, handle: string): Promise<Located> {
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
  return { tree, node, handle };
}

function notFound({ query }: Locator, tree?: Tree): MacError {
  const { role, name } = query as Record<string, string | undefined>;
  const labelled = tree && name && selectByAttributes(tree, { role, label: name }).length > 0;
  const hint = labelled ? ' An element has that label: use --label.' : '';
  return new MacError('ELEMENT_NOT_FOUND', `No element matches ${JSON.stringify(query)}.${hint}`, {
    details: { query },
  });
}

async function findAgain(desktop: Desktop, locator: Locator & { kind: 'agent' }, position: number): Promise<string> {
  if (locator.strategy !== 'xpath') {
    throw new MacError('ELEMENT_AMBIGUOUS', `Over ${KEPT_HANDLES} elements match. Narrow the predicate.`);
  }
  // The agent reads a leading slash as `./`, which it would not do after a bracket.
  const query = `(${locator.text.replace(/^\//, './')})[${position + 1}]`;
  const [handle] = await desktop.read((backend) => backend.find('xpath', query));
  if (!handle) throw notFound(locator);
  return handle;
}

/** Looks once, in the live tree. Fails if nothing matches. `key` is the argument that the locator came from. */
export async function search(desktop: Desktop, locator: Locator, key = 'ref'): Promise<Matches> {
  if (locator.kind === 'agent') {
    const all = await desktop.read((backend) => backend.find(locator.strategy, locator.text));
    if (all.length === 0) throw notFound(locator);
    const tree = await desktop.tree();
    const at = async (position: number): Promise<Located> => {
      const kept = all.length <= KEPT_HANDLES ? all[position] : undefined;
      return identify(desktop, tree, kept ?? (await findAgain(desktop, locator, position)));
    };
    return { count: all.length, at };
  }
  const check = locator.kind === 'ref' ? desktop.session.refs.claim(locator.ref) : locator.select;
  const tree = await desktop.tree();
  const nodes = [check(tree)].flat();
  if (!nodes[0]) throw notFound(locator, tree);
  if (locator.kind === 'ref') desktop.located.set(key, { tree, node: nodes[0] });
  return { count: nodes.length, at: async (position) => ({ tree, node: nodes[position] as UiNode }) };
}

/** The first matches as elements, with refs that can be used. */
export async function describeMatches(desktop: Desktop, matches: Matches, limit: number): Promise<Fields[]> {
  const { tree, node } = await matches.at(0);
  const nodes = [node];
  while (nodes.length < Math.min(limit, matches.count)) nodes.push((await matches.at(nodes.length)).node);
  const issue = desktop.session.refs.issue(desktop.app, tree, nodes);
  return nodes.map((match, position) => describeElement(match, refAt(issue, position)));
}

export async function ambiguous(desktop: Desktop, { kind, query }: Locator, matches: Matches): Promise<MacError> {
  const { count } = matches;
  // Past the agent's limit, each candidate would cost another search.
  const shown = kind === 'agent' && count > KEPT_HANDLES ? 1 : CANDIDATES;
  const candidates = await describeMatches(desktop, matches, shown);
  const message = `${count} elements match ${JSON.stringify(query)}. Narrow the locator, or use a candidate's ref.`;
  return new MacError('ELEMENT_AMBIGUOUS', message, { details: { query, count, candidates } });
}

async function choose(desktop: Desktop, locator: Locator, matches: Matches): Promise<Located> {
  if (locator.kind === 'tree' && locator.exact && matches.count > 1) throw await ambiguous(desktop, locator, matches);
  let first: Located | undefined;
  for (let position = 0; position < matches.count; position++) {
    const match = await matches.at(position);
    if (!lineage(match.node).some(({ role }) => role === 'MenuBar')) return match;
    if (!first || (match.node.visible && !first.node.visible)) first = match;
  }
  return first as Located;
}

/** The one element that a locator means. */
export async function locate(desktop: Desktop, locator: Locator, key = 'ref'): Promise<Located> {
  desktop.located.delete(key);
  const located = await choose(desktop, locator, await search(desktop, locator, key));
  desktop.located.set(key, located);
  return located;
}
