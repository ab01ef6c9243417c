import type { Keystroke } from '../backend/backend.js';
import { invalid } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';

const NAMED = 'XCUIKeyboardKey';

const MODIFIERS = new Map(
  Object.entries({ shift: 2, control: 4, ctrl: 4, option: 8, alt: 8, command: 16, cmd: 16, fn: 32, function: 32 }),
);

const AGENT_KEYS = [
  ...'Return Tab Space Escape Delete ForwardDelete Home End PageUp PageDown Clear Help CapsLock'.split(' '),
  ...Array.from({ length: 19 }, (_, index) => `F${index + 1}`),
];

const KEYS = new Map([
  ...AGENT_KEYS.map((name) => [name.toLowerCase(), name] as const),
  ...['Up', 'Down', 'Left', 'Right'].map((side) => [side.toLowerCase(), `${side}Arrow`] as const),
  ...Object.entries({ enter: 'Return', backspace: 'Delete', esc: 'Escape' }),
]);

/** XCTest's own names, which also reach the keys that have no short one. */
const FULL_NAMES = new Set(
  [
    ...KEYS.values(),
    ...['Enter', 'SecondaryFn'],
    ...['Shift', 'Control', 'Option', 'Command'].flatMap((name) => [name, `Right${name}`]),
  ].map((name) => `${NAMED}${name}`),
);

function isCharacter(key: string): boolean {
  return [...key].length === 1;
}

export function isNamedKey(key: string): boolean {
  return KEYS.has(key.toLowerCase()) || FULL_NAMES.has(key);
}

/** Whether a combo is a command, and not a character such as `shift+a`. */
export function isShortcut(combo: string): boolean {
  const parts = combo.split('+').map((part) => part.trim());
  return parts.some((part) => /^(command|cmd|control|ctrl)$/i.test(part) || isNamedKey(part));
}

/** The agent answers 200 to a key that it does not know, so those are refused here. */
export function keystroke(name: string, modifierFlags = 0): Keystroke {
  const named = KEYS.get(name.toLowerCase());
  if (named) return { key: `${NAMED}${named}`, modifierFlags };
  if (isCharacter(name) || FULL_NAMES.has(name)) return { key: name, modifierFlags };
  throw invalid(`Unknown key. Give one character or one of: ${[...KEYS.keys()].join(', ')}.`);
}

/** Reads `cmd+shift+s`. The key may itself be a plus. */
export function hotkey(combo: string): Keystroke {
  const parts = combo.split(/\+(?!$)/).map((part) => part.trim());
  const key = parts.pop() ?? '';
  const flags = parts.map((part) => {
    const flag = MODIFIERS.get(part.toLowerCase());
    if (flag === undefined) throw invalid(`Unknown modifier. Use ${[...MODIFIERS.keys()].join(', ')}.`);
    return flag;
  });
  // In a shortcut, `cmd+S` names the S key. Shift is spelled out.
  return keystroke(
    flags.length > 0 && isCharacter(key) ? key.toLowerCase() : key,
    flags.reduce((all, flag) => all | flag, 0),
  );
}

export async function press(desktop: Desktop, strokes: Keystroke[]): Promise<void> {
  await desktop.delay(desktop.config.delay_pre_input);
  await desktop.act((backend) => backend.keys(strokes));
}

/** A character that the keyboard may have no key for. AppKit's own characters for function keys are keys. */
export function isBeyondAscii(key: string): boolean {
  return isCharacter(key) && key > '\x7f' && !/[\uf700-\uf747]/.test(key);
}
