import { type Fields, toMacError } from '../contract/error.js';
import type { SnapshotMode } from '../contract/params.js';
import type { Desktop } from '../desktop/desktop.js';
import { type Issue, refAt, refsOf } from '../desktop/refs.js';
import { describeBriefly, describeElement, listed } from '../tree/listing.js';
import { hasChanged, pairTrees } from '../tree/pairing.js';
import { WEB_CONTENT } from '../tree/roles.js';
import type { Tree, UiNode } from '../tree/tree.js';

/** Gives fresh refs to every listed element. */
export function takeSnapshot({ session, app }: Desktop, tree: Tree): Issue {
  const { refs } = session;
  const last = refs.lastSnapshot;
  refs.lastSnapshot = refs.issue(app, tree, last?.tree === tree ? last.nodes : listed(tree));
  return refs.lastSnapshot;
}

export function snapshotHeader({ generation }: Issue): { snapshot_id: string; generation: number } {
  return { snapshot_id: `snap_${generation}`, generation };
}

export function fullSnapshot(issue: Issue, backend: string, shown: UiNode[] = issue.nodes): Fields {
  const refOf = refsOf(issue);
  const count = shown.filter(({ role }) => WEB_CONTENT.has(role)).length;
  const message = 'Web content can change without notice, so its refs go stale sooner.';
  return {
    ...snapshotHeader(issue),
    backend,
    binding_mode: shown.length > 0 ? 'bound' : 'heuristic',
    binding_warnings: count > 0 ? [{ code: 'WEB_CONTENT_BEST_EFFORT', count, message }] : [],
    elements: shown.map((node) => describeElement(node, refOf(node))),
    count: shown.length,
  };
}

interface Run {
  from: number;
  to: number;
  count: number;
}

/** Joins pairs of numbers that rise in step. */
function toRuns(pairs: [from: number, to: number][]): Run[] {
  const runs: Run[] = [];
  for (const [from, to] of pairs) {
    const last = runs.at(-1);
    if (last && last.from + last.count === from && last.to + last.count === to) last.count++;
    else runs.push({ from, to, count: 1 });
  }
  return runs;
}

interface Comparison {
  /** The snapshot whose refs the caller holds. */
  base: Issue | undefined;
  earlier: Tree | undefined;
  describe: typeof describeElement;
}

/** The trees on either side of an action, where they have been read already. */
export interface Readings {
  before?: Tree;
  tree?: Tree;
}

/** What differs from `base`, and how its refs carry over. Without an earlier tree, everything is new. */
function diffSnapshot(issue: Issue, backend: string, { base, earlier, describe }: Comparison): Fields {
  const origins = earlier ? pairTrees(earlier, issue.tree) : new Map<UiNode, UiNode>();
  const wasListed = new Set(base?.nodes ?? (earlier && listed(earlier)));
  const unclaimed = new Map(base?.nodes.map((node, position) => [node, base.first + position]));
  const kept: [number, number][] = [];
  const added: Fields[] = [];
  const changed: Fields[] = [];
  for (const [position, node] of issue.nodes.entries()) {
    const origin = origins.get(node);
    if (!origin || !wasListed.has(origin)) {
      added.push(describe(node, refAt(issue, position)));
      continue;
    }
    const number = unclaimed.get(origin);
    unclaimed.delete(origin);
    if (number !== undefined) kept.push([number, issue.first + position]);
    if (hasChanged(origin, node)) changed.push(describe(node, refAt(issue, position)));
  }
  const removed = toRuns(Array.from(unclaimed.values(), (number) => [number, number]));
  return {
    ...snapshotHeader(issue),
    backend,
    mode: 'diff',
    base_snapshot_id: base ? snapshotHeader(base).snapshot_id : null,
    count: issue.nodes.length,
    ref_map: toRuns(kept).map(({ from, to, count }) => ({ from: `e${from}`, to: `e${to}`, count })),
    removed: removed.map(({ from, count }) => ({ from: `e${from}`, count })),
    added,
    changed,
  };
}

/** The snapshot in a mutation's reply. The mutation has landed, so a failed read does not fail the command. */
export async function snapshotAfter(desktop: Desktop, mode: SnapshotMode, known: Readings = {}): Promise<Fields> {
  if (mode === 'none') return { snapshot_status: 'skipped' };
  try {
    const tree = known.tree ?? (await desktop.tree());
    const last = desktop.session.refs.lastSnapshot;
    const issue = takeSnapshot(desktop, tree);
    const { backend } = desktop.config;
    const base = last?.app === issue.app ? last : undefined;
    const comparison =
      mode === 'brief'
        ? { base, earlier: base?.tree ?? known.before, describe: describeBriefly }
        : { base, earlier: base?.tree, describe: describeElement };
    const snapshot = mode === 'full' ? fullSnapshot(issue, backend) : diffSnapshot(issue, backend, comparison);
    return { snapshot_status: 'attached', snapshot };
  } catch (cause) {
    return { snapshot_status: 'failed_best_effort', snapshot_error: toMacError(cause).code };
  }
}

/** For mutations whose reply has a snapshot only on request. */
export async function withSnapshot(
  desktop: Desktop,
  mode: SnapshotMode | undefined,
  data: Fields | null,
  tree?: Tree,
): Promise<Fields | null> {
  return mode === undefined || mode === 'none' ? data : { ...data, ...(await snapshotAfter(desktop, mode, { tree })) };
}
