import { PATIENCE_MS } from '../contract/deadline.js';
import { CHOICE, SEARCH } from '../contract/params.js';
import { refsOf } from '../desktop/refs.js';
import { locatorOf, waitsOnMiss } from '../elements/locator.js';
import { choose, describeMatches, locate, search } from '../elements/search.js';
import { fullSnapshot, snapshotHeader, takeSnapshot } from '../elements/snapshot.js';
import { nestingOf, outline } from '../tree/listing.js';
import { INTERACTIVE } from '../tree/roles.js';
import { subtree, type UiNode } from '../tree/tree.js';
import { type Command, command } from './definition.js';

const NOTE = 'Refs are good until the next action. Its reply, or another inspect, gives fresh ones.';

interface Filters {
  root?: UiNode;
  depth?: number;
  interactive?: boolean;
}

function filtered(all: UiNode[], { root, depth, interactive }: Filters): UiNode[] {
  const inside = root && new Set(subtree(root));
  let nodes = inside ? all.filter((node) => inside.has(node)) : all;
  if (depth !== undefined) nodes = [...nestingOf(nodes)].filter(([, at]) => at.depth <= depth).map(([node]) => node);
  return interactive ? nodes.filter(({ role }) => INTERACTIVE.has(role)) : nodes;
}

export const INSPECT_COMMANDS: Command[] = [
  command({
    name: 'element.inspect',
    safety: 'SAFE',
    summary: "List the app's elements, each with a ref.",
    params: {
      compact: { type: 'boolean', description: 'Give a line of text per element in place of objects.' },
      interactive: { type: 'boolean', description: 'Show only controls, fields, rows and scroll views.' },
      depth: { type: 'integer', metavar: 'N', range: [1, 1000], description: 'Show only the top N levels.' },
      subtree: {
        type: 'string',
        metavar: 'TARGET',
        description: 'Show only this ref or locator text and its content.',
      },
    },
    returns: 'SNAPSHOT, total, note; with --compact: snapshot_id, generation, count, total, text',
    async onDesktop(desktop, args) {
      const scope = { ref: args.subtree, strategy: args.strategy };
      const within = args.subtree === undefined ? undefined : await locate(desktop, locatorOf(scope), 'subtree');
      const issue = takeSnapshot(desktop, within?.tree ?? (await desktop.tree()));
      const shown = filtered(issue.nodes, { ...args, root: within?.node });
      const total = issue.nodes.length;
      return args.compact
        ? { ...snapshotHeader(issue), count: shown.length, total, text: outline(shown, refsOf(issue)) }
        : { ...fullSnapshot(issue, desktop.config.backend, shown), total, note: NOTE };
    },
  }),
  command({
    name: 'element.find',
    safety: 'SAFE',
    summary: 'Find one element and give it a ref.',
    params: { ...SEARCH, ...CHOICE },
    returns: 'match_status, elements, count, note',
    async onDesktop(desktop, args) {
      const locator = locatorOf({ ...args, ref: args.locator });
      const matches = await desktop.deadline.poll(() => search(desktop, locator), {
        forMs: waitsOnMiss(locator) ? PATIENCE_MS : 0,
        retryOn: ['ELEMENT_NOT_FOUND'],
      });
      const count = matches.nodes.length;
      const { tree, node } = choose(desktop, locator, matches);
      desktop.located.set('ref', { tree, node });
      const elements = describeMatches(desktop, { tree, nodes: [node] });
      return { match_status: count > 1 ? 'multiple_matches' : 'exactly_one_match', elements, count, note: NOTE };
    },
  }),
];
