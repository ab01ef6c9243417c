import type { Point } from '../backend/backend.js';
import { PATIENCE_MS } from '../contract/deadline.js';
import { MacError } from '../contract/error.js';
import { SNAPSHOT } from '../contract/params.js';
import type { Desktop } from '../desktop/desktop.js';
import { clickMenuItem } from '../elements/menus.js';
import { mayBeCovered } from '../elements/readiness.js';
import { withSnapshot } from '../elements/snapshot.js';
import { handleOf } from '../elements/target.js';
import { contains } from '../tree/geometry.js';
import { INTERACTIVE } from '../tree/roles.js';
import { nameOf, subtree, type Tree, type UiNode, windowsOf } from '../tree/tree.js';
import { type Command, command } from './definition.js';

/** In points: how far down a title bar is clicked, and how far apart the spots tried are. */
const TITLE_BAR_Y = 10;
const TITLE_BAR_STEP = 10;

function windowAt(tree: Tree, index: number): UiNode {
  const windows = windowsOf(tree);
  const window = windows[index];
  if (window) return window;
  throw new MacError('WINDOW_NOT_FOUND', `There is no window ${index}: the app has ${windows.length}.`);
}

/** An offset in the title bar that shows, and where a click sets nothing off. */
function freeSpot(tree: Tree, window: UiNode): Point | undefined {
  const { x, y, width } = window.frame;
  const controls = subtree(window).filter(({ role, visible }) => visible && INTERACTIVE.has(role));
  for (let offset = width - TITLE_BAR_STEP; offset > 0; offset -= TITLE_BAR_STEP) {
    const point = { x: x + offset, y: y + TITLE_BAR_Y };
    const taken = controls.some(({ frame }) => contains(frame, point)) || mayBeCovered(tree, window, point);
    if (!taken) return { x: offset, y: TITLE_BAR_Y };
  }
  return undefined;
}

/** The agent has no route for this, so it is done as a user would: by the title bar, or else the Window menu. */
async function raise(desktop: Desktop, tree: Tree, window: UiNode): Promise<Tree> {
  const spot = freeSpot(tree, window);
  if (spot) {
    const handle = await handleOf(desktop, { tree, node: window });
    await desktop.act((backend) => backend.pointer('click', { handle, ...spot }));
  } else await clickMenuItem(desktop, tree, ['Window', window.title]);

  const checkInFront = async (): Promise<Tree> => {
    const after = await desktop.tree();
    const { title, frame } = windowAt(after, 0);
    if (title === window.title && frame.x === window.frame.x && frame.y === window.frame.y) return after;
    throw new MacError('TIMEOUT', `Window "${window.title}" did not come to the front.`);
  };
  return desktop.deadline.poll(checkInFront, { forMs: PATIENCE_MS, retryOn: ['TIMEOUT'] });
}

export const WINDOW_COMMANDS: Command[] = [
  command({
    name: 'window.current',
    safety: 'SAFE',
    summary: "Show the app's front window.",
    params: {},
    returns: 'app_name, app_bundle_id, title, x, y, width, height',
    async onDesktop(desktop) {
      const tree = await desktop.tree();
      const { title, frame } = windowAt(tree, 0);
      return { app_name: nameOf(tree.root), app_bundle_id: desktop.app, title, ...frame };
    },
  }),
  command({
    name: 'window.list',
    safety: 'SAFE',
    summary: "List the app's windows, front to back.",
    params: {},
    returns: 'windows: [{index, title}]',
    onDesktop: async (desktop) => ({
      windows: windowsOf(await desktop.tree()).map(({ title }, index) => ({ index, title })),
    }),
  }),
  command({
    name: 'window.focus',
    safety: 'GUARDED',
    summary: 'Bring a window to the front.',
    params: {
      index: { type: 'integer', positional: true, required: true, metavar: 'INDEX', description: 'From window list.' },
      ...SNAPSHOT,
    },
    returns: 'focused, title',
    async onDesktop(desktop, { index, snapshot }) {
      const tree = await desktop.tree();
      const window = windowAt(tree, index);
      const data = { focused: index, title: window.title };
      if (index > 0) return withSnapshot(desktop, snapshot, data, await raise(desktop, tree, window));
      await desktop.act((backend) => backend.activate(desktop.app));
      return withSnapshot(desktop, snapshot, data);
    },
  }),
];
