import type { Desktop } from './desktop.js';
import type { Behaviour, UiElement } from './element.js';
import { WINDOWS } from './element-types.js';
import type { Point } from './geometry.js';
import { deepestAt, elementAt, hitPoint } from './hit-test.js';
import type { LogEntry } from './log.js';
import { describeTarget, rowText } from './log.js';

export type Press = 'click' | 'double-click' | 'right-click';

/** A screen point, or an element to be hit wherever it can be. */
export type Aim = Point | UiElement;

interface Landing {
  at: Point;
  /** The deepest element under the pointer. */
  hit: UiElement;
  /** The one that handles the gesture, or else `hit`. */
  receiver: UiElement;
}

function pointOf(desktop: Desktop, aim: Aim): Point | undefined {
  return 'frame' in aim ? hitPoint(desktop, aim) : aim;
}

/** Finds what a gesture reaches, and logs it. XCTest swallows its own failures, so a miss is only logged. */
function land(
  desktop: Desktop,
  action: LogEntry['action'] & keyof Behaviour,
  aim: Aim,
  details: Partial<LogEntry> = {},
): Landing | undefined {
  const aimedApp = 'frame' in aim ? desktop.ownerOf(aim) : undefined;
  if (aimedApp) desktop.activate(aimedApp.bundleId);
  const at = pointOf(desktop, aim);
  const hit = at && ('frame' in aim ? deepestAt(aim, at) : elementAt(desktop, at));
  if (!at || !hit) {
    desktop.record(action, aimedApp, { target: null, ...('frame' in aim ? { missed: aim.name } : {}), ...details });
    return undefined;
  }
  // A control keeps a click of any kind to itself, even one that it makes no use of.
  const keeps = ({ on }: UiElement): boolean => action in on || (action.endsWith('click') && 'click' in on);
  const receiver = hit.lineage().find(keeps) ?? hit;
  desktop.record(action, desktop.ownerOf(hit), { ...describeTarget(receiver), ...details });
  return { at, hit, receiver };
}

export function press(desktop: Desktop, kind: Press, aim: Aim): void {
  if ('frame' in aim && kind === 'click') desktop.ownerOf(aim)?.menus.reveal(aim);
  const landing = land(desktop, kind, aim);
  const { menus } = desktop.frontmost;
  if (menus.open.length > 0 && !landing?.hit.closest('Menu', 'MenuBar', 'StatusItem')) {
    // A click outside an open menu only closes it.
    menus.close();
    return;
  }
  if (!landing) return;
  const { at, hit, receiver } = landing;
  const app = desktop.ownerOf(hit);
  const window = hit.closest(...WINDOWS);
  if (app && window) {
    desktop.activate(app.bundleId);
    app.raise(window);
  }
  if (!receiver.responds) return;
  const field = hit.lineage().find(({ isControl }) => isControl);
  if (field?.buffer && field.responds) {
    app?.focus(field);
    if (kind !== 'right-click') field.buffer.select(kind === 'double-click' ? 'word' : 'nothing');
  }
  if (kind === 'double-click' && !receiver.on[kind]) {
    receiver.on.click?.(at);
    if (desktop.ownerOf(receiver)) receiver.on.click?.(at);
  }
  receiver.on[kind]?.(at);
}

export function hover(desktop: Desktop, aim: Aim): void {
  const landing = land(desktop, 'hover', aim);
  landing?.receiver.on.hover?.(landing.at);
}

/** As with a wheel, a negative `deltaY` moves the content up, to show what is below. */
export function scroll(desktop: Desktop, aim: Aim, deltaX: number, deltaY: number): void {
  land(desktop, 'scroll', aim, { deltaX, deltaY })?.receiver.on.scroll?.(deltaX, deltaY);
}

export function drag(desktop: Desktop, from: Aim, to: Aim): void {
  const end = pointOf(desktop, to);
  const onto = end && elementAt(desktop, end, 'frame' in from ? desktop.ownerOf(from) : undefined);
  const landing = land(desktop, 'drag', from, { onto: onto ? (rowText(onto) ?? onto.name) : null });
  if (onto) landing?.receiver.on.drag?.(onto);
}
