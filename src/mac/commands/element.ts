import type { Gesture } from '../backend/backend.js';
import type { Fields } from '../contract/error.js';
import type { SnapshotMode } from '../contract/params.js';
import { SNAPSHOT, TARGET, TYPING } from '../contract/params.js';
import type { Desktop } from '../desktop/desktop.js';
import { locatorOf } from '../elements/locator.js';
import type { Readings } from '../elements/snapshot.js';
import { snapshotAfter } from '../elements/snapshot.js';
import { acquire, describeAction, describeTarget, isCentered, spotOf, type Target } from '../elements/target.js';
import { changesOnClick, confirmToggle, showsChange } from '../elements/toggle.js';
import { typeInto } from '../elements/typing.js';
import { centerOf } from '../tree/geometry.js';
import { TEXT_INPUTS } from '../tree/roles.js';
import { visiblePart } from '../tree/tree.js';
import { type Command, command } from './definition.js';

const DIRECTIONS = { up: [0, 1], down: [0, -1], left: [1, 0], right: [-1, 0] } as const;
/** Less than a whole view, so that no row is skipped. */
const SCROLL_FRACTION = 0.8;

/** The agent accepts a gesture that does nothing. The trees on either side are read anyway, and are some evidence. */
async function reply(
  desktop: Desktop,
  target: Target,
  snapshot: SnapshotMode = 'full',
  { before = target.tree, tree }: Readings = {},
): Promise<Fields> {
  const after = await snapshotAfter(desktop, snapshot, { before, tree });
  const tree_changed = after.snapshot ? desktop.session.refs.lastSnapshot?.tree.xml !== before.xml : undefined;
  return { ...describeAction(target), tree_changed, ...after };
}

/** The tree that the reply needs anyway usually shows the change, which saves a request. */
async function toggled(desktop: Desktop, target: Target, snapshot?: SnapshotMode): Promise<Fields> {
  const tree = snapshot === 'none' ? undefined : await desktop.tree();
  if (tree && showsChange(target, tree))
    return { verified: true, ...(await reply(desktop, target, snapshot, { tree })) };
  return { verified: await confirmToggle(desktop, target), ...(await reply(desktop, target, snapshot)) };
}

function pointer(action: string, gesture: Gesture, summary: string): Command {
  return command({
    name: `element.${action}`,
    safety: 'GUARDED',
    summary,
    params: { ...TARGET, ...SNAPSHOT },
    returns: `ACTION, AFTER, tree_changed${gesture === 'click' ? '; for a toggle: verified' : ''}`,
    async onDesktop(desktop, args) {
      const target = await acquire(desktop, locatorOf(args), {
        anyState: gesture === 'hover',
        anyTree: args.snapshot === 'none',
      });
      await desktop.act((backend) => backend.pointer(gesture, spotOf(target)));
      return (gesture === 'click' && changesOnClick(target.node) ? toggled : reply)(desktop, target, args.snapshot);
    },
  });
}

export const ELEMENT_COMMANDS: Command[] = [
  pointer('click', 'click', 'Click an element.'),
  pointer('right-click', 'rightClick', 'Right-click an element.'),
  pointer('double-click', 'doubleClick', 'Double-click an element.'),
  pointer('hover', 'hover', 'Move the pointer over an element.'),
  command({
    name: 'element.type',
    safety: 'GUARDED',
    summary: "Replace a field's text, and read it back.",
    params: { ...TARGET, ...TYPING, ...SNAPSHOT },
    returns: 'ACTION, AFTER, expected, typed_value, verified',
    onDesktop: async (desktop, args) =>
      typeInto(desktop, await acquire(desktop, { ...locatorOf(args), usable: TEXT_INPUTS }, { takesText: true }), args),
  }),
  command({
    name: 'element.scroll',
    safety: 'GUARDED',
    summary: 'Scroll at an element by most of a view.',
    params: {
      ...TARGET,
      direction: {
        type: 'string',
        positional: true,
        choices: ['up', 'down', 'left', 'right'],
        description: 'Default: down.',
      },
      ...SNAPSHOT,
    },
    returns: 'ACTION, AFTER, tree_changed',
    async onDesktop(desktop, args) {
      const target = await acquire(desktop, locatorOf(args), { anyState: true });
      const { node } = target;
      const view = node.role === 'ScrollView' ? visiblePart(node) : (node.viewport ?? node.frame);
      const [signX, signY] = DIRECTIONS[args.direction ?? 'down'];
      const [deltaX, deltaY] = [signX * view.width, signY * view.height];
      await desktop.act((backend) =>
        backend.scroll(spotOf(target), Math.round(deltaX * SCROLL_FRACTION), Math.round(deltaY * SCROLL_FRACTION)),
      );
      return reply(desktop, target, args.snapshot);
    },
  }),
  command({
    name: 'element.drag',
    safety: 'GUARDED',
    summary: 'Drag one element onto another.',
    params: {
      ...TARGET,
      ref: { ...TARGET.ref, metavar: 'SOURCE' },
      target: { ...TARGET.ref, required: true, metavar: 'DEST', description: 'Where to drop: a ref or locator text.' },
      ...SNAPSHOT,
    },
    returns: 'ACTION, AFTER, tree_changed, resolved_target, target_bounds, target_center',
    async onDesktop(desktop, args) {
      const destination = locatorOf({ ref: args.target, strategy: args.strategy });
      const from = await acquire(desktop, locatorOf(args));
      const to = await acquire(desktop, destination, { key: 'target', anyState: true });
      // Between handles, the agent drags from centre to centre.
      const byHandle = isCentered(from) && isCentered(to);
      await desktop.act((backend) =>
        byHandle ? backend.drag(spotOf(from), spotOf(to)) : backend.drag(from.point, to.point),
      );
      const { frame } = to.node;
      const end = { resolved_target: describeTarget(to), target_bounds: frame, target_center: centerOf(frame) };
      return { ...end, ...(await reply(desktop, from, args.snapshot, { before: to.tree })) };
    },
  }),
];
