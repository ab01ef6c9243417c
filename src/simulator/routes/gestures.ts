import { performActions } from '../agent/actions.js';
import { AgentError } from '../agent/error.js';
import { isEmpty, type Point } from '../ui/geometry.js';
import { hitPoint } from '../ui/hit-test.js';
import { type Aim, drag, hover, press, scroll } from '../ui/pointer.js';
import { elementOf, type Route, type SessionCall, sessionRoutes } from './route.js';

type Handler = (call: SessionCall) => void;

const MENU_STALL_MS = 10_000;
const SWIPE = 200;
const SWIPES = new Map<string, [deltaX: number, deltaY: number]>([
  ['up', [0, -SWIPE]],
  ['down', [0, SWIPE]],
  ['left', [-SWIPE, 0]],
  ['right', [SWIPE, 0]],
]);

/** A screen point is an offset in the current app, which must be running and comes to the front. */
function screenPoint({ desktop, session, body }: SessionCall, x: string, y: string): Point {
  const point = { x: body.number(x), y: body.number(y) };
  desktop.activate(session.app.bundleId);
  return point;
}

function aimOf(call: SessionCall): Aim {
  const { body, desktop, params } = call;
  if (params.uuid === undefined) return screenPoint(call, 'x', 'y');
  const element = elementOf(call);
  if (!body.has('x') || !body.has('y')) return element;
  if (isEmpty(element.frame)) throw new AgentError('invalid element state', 'Screen coordinates cannot be calculated');
  desktop.activate(desktop.ownerOf(element)?.bundleId ?? '');
  return { x: element.frame.x + body.number('x'), y: element.frame.y + body.number('y') };
}

function dragging(...durations: string[]): Handler {
  return (call) => {
    for (const name of durations) call.body.number(name);
    if (call.params.uuid !== undefined) {
      drag(call.desktop, elementOf(call), call.session.referenced(call.body.object('dest')));
    } else drag(call.desktop, screenPoint(call, 'startX', 'startY'), screenPoint(call, 'endX', 'endY'));
  };
}

/** The Touch Bar takes no touches here, so these check their arguments and do nothing. */
function touchBar(coordinates: string[], ...durations: string[]): Handler {
  return (call) => {
    const onElement = call.params.uuid !== undefined && elementOf(call);
    for (const name of [...durations, ...(onElement ? [] : coordinates)]) call.body.number(name);
    if (!onElement) throw new AgentError('invalid element state', 'Screen coordinates cannot be calculated');
  };
}

function titleBarButton(identifier: string): Handler {
  return ({ desktop, session }) => {
    const target = session.app.root.subtree().find((element) => element.identifier === identifier);
    if (!target || !hitPoint(desktop, target)) throw new AgentError('unknown error', `${identifier} is not available`);
    press(desktop, 'click', target);
  };
}

const click: Handler = (call) => {
  const aim = aimOf(call);
  const open = 'frame' in aim ? (call.desktop.ownerOf(aim)?.menus.open ?? []) : [];
  const menu = 'frame' in aim && aim.closest('Menu');
  // XCTest opens the item's parents itself, and waits in vain for one that is open already.
  if (menu && open.length > 0 && !open.includes(menu)) call.agent.stallMs = MENU_STALL_MS;
  press(call.desktop, 'click', aim);
};

/** Each is served for an element and for the screen. */
const GESTURES: Record<string, Handler> = {
  rightClick: (call) => press(call.desktop, 'right-click', aimOf(call)),
  doubleClick: (call) => press(call.desktop, 'double-click', aimOf(call)),
  hover: (call) => hover(call.desktop, aimOf(call)),
  scroll: (call) => scroll(call.desktop, aimOf(call), call.body.number('deltaX'), call.body.number('deltaY')),
  swipe: (call) => {
    const direction = call.body.string('direction');
    const deltas = SWIPES.get(direction.toLowerCase());
    if (!deltas) throw new AgentError('invalid argument', `Unsupported swipe direction '${direction}'`);
    scroll(call.desktop, aimOf(call), ...deltas);
  },
  clickAndDrag: dragging('duration'),
  clickAndDragAndHold: dragging('duration', 'holdDuration'),
  tap: touchBar(['x', 'y']),
  doubleTap: touchBar(['x', 'y']),
  press: touchBar(['x', 'y'], 'duration'),
  pressAndDrag: touchBar(['startX', 'startY', 'endX', 'endY'], 'duration'),
  pressAndDragAndHold: touchBar(['startX', 'startY', 'endX', 'endY'], 'duration', 'holdDuration'),
};

export const GESTURE_ROUTES: Route[] = [
  ...Object.entries(GESTURES).flatMap(([name, handle]) =>
    sessionRoutes('input', { [`POST /wda/${name}`]: handle, [`POST /wda/element/:uuid/${name}`]: handle }),
  ),
  ...sessionRoutes('input', {
    'POST /element/:uuid/click': click,
    'POST /wda/click': click,
    'POST /actions': ({ session, body }) => performActions(session, body.raw.actions),
    'POST /window/maximize': titleBarButton('_XCUI:FullScreenWindow'),
    'POST /window/fullscreen': titleBarButton('_XCUI:FullScreenWindow'),
    'POST /window/minimize': titleBarButton('_XCUI:MinimizeWindow'),
  }),
  ...sessionRoutes('other', { 'DELETE /actions': () => null }),
];
