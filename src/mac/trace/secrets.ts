import type { Signature } from '../contract/signature.js';
import type { Desktop } from '../desktop/desktop.js';
import { isNamedKey, isShortcut } from '../elements/keyboard.js';
import { focusIsSecure, mayStrayIntoSecureField } from '../elements/text-entry.js';
import { SECURE_FIELD } from '../tree/roles.js';
import { hasSecureField, type Tree } from '../tree/tree.js';

export function secretKeyOf({ params }: Signature): string | undefined {
  return Object.keys(params).find((key) => params[key]?.secret);
}

/** Asked before the keys are sent. On any doubt, the answer is yes. */
export async function goesToSecureFocus(desktop: Desktop, key: string, text: string, tree?: Tree): Promise<boolean> {
  if ((key === 'key' && isNamedKey(text)) || (key === 'combo' && isShortcut(text))) return false;
  try {
    if (await focusIsSecure(desktop)) return true;
    // The recording has just read the tree, unless another app was in front.
    return mayStrayIntoSecureField(text, tree ?? (await desktop.tree()));
  } catch {
    return true;
  }
}

/** Asked afterwards. Text meant for an element that was not found may be a password too. */
export function wentToSecureTarget(desktop: Desktop, command: Signature, text: string): boolean {
  const target = desktop.located.get('ref');
  if (target) return target.node.role === SECURE_FIELD || mayStrayIntoSecureField(text, target.tree);
  const { lastTree } = desktop.setup;
  return command.safety !== 'SAFE' || !lastTree || hasSecureField(lastTree);
}
