import type { ClipboardType, Keystroke } from '../backend/backend.js';
import { invalid, MacError, toMacError } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';
import { hasSecureField, type Tree } from '../tree/tree.js';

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

async function saveClipboard(desktop: Desktop): Promise<[ClipboardType, Buffer]> {
  const text = await desktop.read((backend) => backend.getClipboard('plaintext'));
  const image = text.length > 0 ? undefined : await desktop.read((backend) => backend.getClipboard('image'));
  return image?.length ? ['image', image] : ['plaintext', text];
}

const CONTROL_KEYS: Record<string, string> = { '\n': 'return', '\t': 'tab' };
/** What any Latin keyboard layout has. The agent silently drops a character that the layout lacks. */
const TYPEABLE = /^[\x20-\x7e\n\t]*$/;

/** A character that the keyboard may have no key for. */
export function needsPasting(key: string): boolean {
  return isCharacter(key) && key > '\x7f';
}

/** Whether a tab or return in the text can move the focus into a secure field, which then gets the rest. */
export function mayStrayIntoSecureField(text: string, tree: Tree): boolean {
  return /[\t\n\r]./s.test(text) && hasSecureField(tree);
}

/**
 * Enters text where the focus is. `readBack` runs before the clipboard is put back,
 * since the app may fetch a paste after the keystroke has returned.
 */
export async function enterText<T>(
  desktop: Desktop,
  text: string,
  method: string | undefined,
  readBack: () => Promise<T>,
): Promise<T> {
  if (text === '') return readBack();
  if (method === 'keys' && TYPEABLE.test(text)) {
    await press(
      desktop,
      Array.from(text, (character) => keystroke(CONTROL_KEYS[character] ?? character)),
    );
    return readBack();
  }
  const saved = await saveClipboard(desktop);
  const paste = async (): Promise<T> => {
    await desktop.request((backend) => backend.setClipboard('plaintext', Buffer.from(text)));
    await press(desktop, [hotkey('cmd+v')]);
    return readBack();
  };
  const result = await paste().catch(toMacError);
  const fault = await desktop.cleanUp((backend) => backend.setClipboard(...saved));
  // The text, perhaps a password, may still be on the clipboard.
  if (fault) throw (result instanceof MacError ? result : fault).with({ details: { clipboard_restored: false } });
  if (result instanceof MacError) throw result;
  return result;
}
