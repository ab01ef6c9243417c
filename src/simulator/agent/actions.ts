import type { App } from '../ui/app.js';
import { centerOf, isEmpty, type Point } from '../ui/geometry.js';
import { MODIFIERS, pressKey } from '../ui/keyboard.js';
import { drag, hover, press } from '../ui/pointer.js';
import { AgentError } from './error.js';
import { Fields, isObject } from './fields.js';
import type { Session } from './session.js';

/** One tick of one input source. Everything is checked before the first tick is performed. */
type Tick = (() => void) | undefined;
type Item = Record<string, unknown>;

const RIGHT_BUTTON = 2;
const MODIFIER_CODES: Record<string, number> = {
  '\uE008': MODIFIERS.shift,
  '\uE009': MODIFIERS.control,
  '\uE00A': MODIFIERS.option,
  '\uE03D': MODIFIERS.command,
};
const NAVIGATION = ['PageUp', 'PageDown', 'End', 'Home', 'LeftArrow', 'UpArrow', 'RightArrow', 'DownArrow'];

/** Runs of W3C code points, by the first of each. */
const KEY_RUNS: [first: number, keys: string[]][] = [
  [0xe002, ['Help', 'Delete', 'Tab', 'Clear', 'Return', 'Enter']],
  [0xe00c, ['Escape', 'Space', ...NAVIGATION]],
  [0xe017, ['ForwardDelete', ...';=0123456789*+,-./']],
  [0xe031, Array.from({ length: 12 }, (_, index) => `F${index + 1}`)],
  [0xe050, ['Shift', 'Control', 'Option', 'Command', ...NAVIGATION]],
  [0xe05d, ['ForwardDelete']],
];
const KEY_CODES = new Map(
  KEY_RUNS.flatMap(([first, keys]) => keys.map((key, index) => [String.fromCharCode(first + index), key] as const)),
);

function refuse(message: string): never {
  throw new AgentError('unknown error', message);
}

function destinationOf(item: Item, from: Point | undefined, session: Session): Point {
  const { origin = 'viewport', x, y, duration } = item;
  if (!(Number(duration) >= 1)) refuse('Pointer move duration must be greater or equal to 1ms');
  if ((x === undefined) !== (y === undefined) || (x === undefined && !isObject(origin))) {
    refuse("Both 'x' and 'y' options should be set");
  }
  let base: Point | undefined = origin === 'viewport' ? { x: 0, y: 0 } : origin === 'pointer' ? from : undefined;
  if (isObject(origin)) {
    const { frame, name } = session.referenced(new Fields(origin));
    if (isEmpty(frame))
      throw new AgentError('element not visible', `The element '${name}' is not visible on the screen`);
    base = centerOf(frame);
  }
  if (!base) refuse(`The origin ${JSON.stringify(origin)} is unsupported, or has no previous item`);
  return { x: base.x + Number(x ?? 0), y: base.y + Number(y ?? 0) };
}

function pointerTicks(items: Item[], session: Session): Tick[] {
  let position: Point | undefined;
  let pressedAt: Point | undefined;
  const lastMove = items.findLastIndex(({ type }) => type !== 'pause');
  return items.map((item, index): Tick => {
    if (item.type === 'pause') return undefined;
    if (item.type === 'pointerMove') {
      const to = destinationOf(item, position, session);
      position = to;
      return index === lastMove ? () => hover(session.desktop, to) : undefined;
    }
    if (item.type !== 'pointerDown' && item.type !== 'pointerUp') refuse(`'${item.type}' is not a pointer action`);
    const [from, to] = [pressedAt, position ?? refuse(`The '${item.type}' action must be preceded by pointerMove`)];
    pressedAt = item.type === 'pointerDown' ? to : undefined;
    if (item.type === 'pointerDown' || !from) return undefined;
    // Each release has a click count of 1, so two of them are never a double click.
    if (from.x !== to.x || from.y !== to.y) return () => drag(session.desktop, from, to);
    return () => press(session.desktop, item.button === RIGHT_BUTTON ? 'right-click' : 'click', to);
  });
}

function keyTicks(items: Item[], app: App): Tick[] {
  const held: string[] = [];
  const ticks = items.map(({ type, value }): Tick => {
    if (type === 'pause') return undefined;
    if (type !== 'keyDown' && type !== 'keyUp') refuse(`'${type}' is not a key action`);
    if (typeof value !== 'string' || value === '') refuse(`A ${type} action must have a value`);
    if (type === 'keyUp') {
      if (!held.includes(value)) refuse(`Key Up action '${value}' is not balanced with a preceding Key Down one`);
      held.splice(held.indexOf(value), 1);
      return undefined;
    }
    held.push(value);
    const flags = held.reduce((sum, key) => sum | (MODIFIER_CODES[key] ?? 0), 0);
    const [character = ''] = value;
    return character in MODIFIER_CODES ? undefined : () => pressKey(app, KEY_CODES.get(character) ?? character, flags);
  });
  if (held.length > 0) refuse(`Key Down action '${held[0]}' must have a closing Key Up successor`);
  return ticks;
}

/** W3C actions as the agent takes them: a mouse and a keyboard, but no touch, pen or wheel. */
export function performActions(session: Session, sources: unknown): void {
  const { app } = session;
  if (!Array.isArray(sources) || sources.length === 0) refuse('It is mandatory to have at least one action');
  const ids = new Set<unknown>();
  const timelines = sources.map((source) => {
    const { id, type, actions, parameters } = new Fields(source).raw;
    if (!id || ids.has(id)) refuse(`The action id '${id}' is missing or not unique`);
    ids.add(id);
    if (!Array.isArray(actions) || actions.length === 0) refuse(`Action with id '${id}' contains no items`);
    const items = actions.map((item) => new Fields(item).raw);
    if (type === 'key') return keyTicks(items, app);
    if (type !== 'pointer') refuse(`Only actions of 'key' and 'pointer' types are supported. '${type}' is given`);
    const { pointerType = 'mouse' } = new Fields(parameters).raw;
    if (pointerType !== 'mouse') refuse(`Only pointer type 'mouse' is supported. '${pointerType}' is given instead`);
    return pointerTicks(items, session);
  });
  const length = Math.max(...timelines.map((ticks) => ticks.length));
  for (let tick = 0; tick < length; tick++) for (const ticks of timelines) ticks[tick]?.();
}
