import type { Keystroke } from '../backend/backend.js';
import { invalid } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';
import { hasSecureField, type Tree } from '../tree/tree.js';
import { withClipboard } from './clipboard.js';
import { hotkey, keystroke, press } from './keyboard.js';

const CONTROL_KEYS: Record<string, string> = { '\n': 'return', '\t': 'tab' };
/** What any Latin keyboard layout has. The agent silently drops a character that the layout lacks. */
const TYPEABLE = /^[\x20-\x7e\n\t]*$/;
/** Each key is a round trip inside XCTest, so more are slower than a paste, and could outlast `command_timeout`. */
const SHORT_TEXT = 64;
const SECURE_FIELD_TYPE = '50';

export interface Entry {
  text: string;
  /** `paste` was asked for, and may cost the clipboard's formatting. `careful-paste` may cost nothing. */
  way: 'keys' | 'paste' | 'careful-paste';
}

export interface Destination {
  isSecure(): boolean | Promise<boolean>;
  /** Whether a lost character would be noticed. */
  isReadBack: boolean;
}

/** Whether a tab or return in the text can move the focus into a secure field, which then gets the rest. */
export function mayStrayIntoSecureField(text: string, tree: Tree): boolean {
  return /[\t\n\r]./s.test(text) && hasSecureField(tree);
}

export async function focusIsSecure(desktop: Desktop): Promise<boolean> {
  const handle = await desktop.read((backend) => backend.focused());
  return (
    handle !== undefined &&
    (await desktop.read((backend) => backend.attribute(handle, 'elementType'))) === SECURE_FIELD_TYPE
  );
}

/** Chooses between keys and the clipboard, before anything is sent. A secret is pasted only on request. */
export async function planEntry(text: string, method: string | undefined, to: Destination): Promise<Entry> {
  if (method === 'paste' && text !== '') return { text, way: 'paste' };
  // As keys, a return would submit the form, and a tab leave the field.
  const hasControls = /\p{Cc}/u.test(text);
  const typeable = TYPEABLE.test(text);
  if (typeable && (method === 'keys' || (!hasControls && text.length <= SHORT_TEXT))) return { text, way: 'keys' };
  if (!(await to.isSecure())) return { text, way: 'careful-paste' };
  if (!hasControls && (typeable || to.isReadBack)) return { text, way: 'keys' };
  throw invalid(
    'This secret has characters that keys may not give. --input-method paste sends it through the clipboard.',
  );
}

/**
 * Enters text where the focus is, in place of what is there if `replacing`. `readBack` runs before the clipboard is
 * put back, since the app may fetch a paste after the keystroke has returned.
 */
export async function enterText<T>(
  desktop: Desktop,
  { text, way }: Entry,
  replacing: boolean,
  readBack: () => Promise<T>,
): Promise<T> {
  // The agent's own clear stops at 512 characters, and then double-clicks.
  const clearing: Keystroke[] = replacing ? [hotkey('cmd+a'), keystroke('delete')] : [];
  if (way !== 'keys') {
    return withClipboard(desktop, text, way === 'paste', () =>
      press(desktop, [...clearing, hotkey('cmd+v')]).then(readBack),
    );
  }
  const strokes = [...clearing, ...Array.from(text, (character) => keystroke(CONTROL_KEYS[character] ?? character))];
  while (strokes.length > 0) await press(desktop, strokes.splice(0, SHORT_TEXT + clearing.length));
  return readBack();
}
