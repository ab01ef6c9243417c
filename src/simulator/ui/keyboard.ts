import type { App } from './app.js';
import type { UiElement } from './element.js';
import { describeTarget } from './log.js';

export const MODIFIERS = { command: 16, control: 4, option: 8, shift: 2, function: 32, capslock: 1 } as const;

const FUNCTION_KEYS = Array.from({ length: 19 }, (_, index) => `F${index + 1}`);

/** The keys that XCTest names `XCUIKeyboardKey...`. */
// biome-ignore format: a list of words
export const NAMED_KEYS: ReadonlySet<string> = new Set([
  'Delete', 'ForwardDelete', 'Return', 'Enter', 'Tab', 'Space', 'Escape', 'UpArrow', 'DownArrow', 'LeftArrow',
  'RightArrow', 'Home', 'End', 'PageUp', 'PageDown', 'Clear', 'Help', 'CapsLock', 'SecondaryFn',
  ...['Shift', 'Control', 'Option', 'Command'].flatMap((name) => [name, `Right${name}`]),
  ...FUNCTION_KEYS,
]);

const CONTROL_CHARACTERS = new Map<string, string>([
  ['\n', 'Return'],
  ['\r', 'Return'],
  ['\t', 'Tab'],
  [' ', 'Space'],
  ['\b', 'Delete'],
  ['\x7f', 'Delete'],
  ['\x1b', 'Escape'],
  // AppKit's characters for function keys.
  ...['UpArrow', 'DownArrow', 'LeftArrow', 'RightArrow', ...FUNCTION_KEYS].map(
    (name, index) => [String.fromCharCode(0xf700 + index), name] as const,
  ),
  ['\uf728', 'ForwardDelete'],
  ['\uf729', 'Home'],
  ['\uf72b', 'End'],
  ['\uf72c', 'PageUp'],
  ['\uf72d', 'PageDown'],
]);

/** The layout is US English: a character that it lacks is lost, as on a real Mac. */
const ON_LAYOUT = /^[!-~]$/;

function focusNext(app: App): void {
  const fields = app.keyView?.subtree().filter(({ buffer, responds }) => buffer && responds) ?? [];
  const next = fields[(fields.indexOf(app.focused ?? app.root) + 1) % fields.length];
  if (next) app.focus(next);
}

function insertedBy(key: string, flags: number, field: UiElement): string | undefined {
  if (ON_LAYOUT.test(key)) return flags & (MODIFIERS.shift | MODIFIERS.capslock) ? key.toUpperCase() : key;
  if (key === 'Space') return ' ';
  return field.type === 'TextView' ? { Return: '\n', Enter: '\n', Tab: '\t' }[key] : undefined;
}

function deliver(app: App, key: string, flags: number): void {
  if (app.desktop.prompt) return;
  if (!ON_LAYOUT.test(key) && !NAMED_KEYS.has(key)) return;
  const { focused, menus } = app;
  const inserted = focused && insertedBy(key, flags, focused);
  if (menus.open.length > 0) {
    if (key === 'Escape') menus.close();
  } else if (flags & (MODIFIERS.command | MODIFIERS.control | MODIFIERS.option)) {
    if (flags === MODIFIERS.command) menus.pressShortcut(key.toLowerCase());
  } else if (inserted) focused?.buffer?.insert(inserted);
  else if (focused && key === 'Delete') focused.buffer?.deleteBackward();
  else if (key === 'Tab') focusNext(app);
  else app.onKey(key);
}

/** One keystroke: a character or a named key, with a sum of `MODIFIERS`. */
export function pressKey(app: App, pressed: string, flags: number): void {
  const key = CONTROL_CHARACTERS.get(pressed) ?? pressed;
  const held = Object.entries(MODIFIERS).flatMap(([name, flag]) => (flags & flag ? [name] : []));
  app.desktop.activate(app.bundleId);
  app.desktop.record('key', app, { ...describeTarget(app.focused), key: [...held, key].join('+') });
  deliver(app, key, flags);
}

export function typeText(app: App, text: string, flags: number): void {
  app.desktop.record('type', app, { ...describeTarget(app.focused), text });
  for (const character of text) deliver(app, CONTROL_CHARACTERS.get(character) ?? character, flags);
}
