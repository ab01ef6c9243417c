import type { Command } from '../commands/definition.js';
import type { Desktop } from '../daemon/desktop.js';
import { isCharacter } from '../elements/keyboard.js';
import { SECURE_FIELD } from '../tree/roles.js';
import type { Tree } from '../tree/tree.js';

const SECURE_FIELD_TYPE = '50';

export function secretKeyOf({ params }: Command): string | undefined {
  return Object.keys(params).find((key) => params[key]?.secret);
}

const hasSecureField = (tree: Tree | undefined): boolean =>
  tree?.nodes.some(({ role }) => role === SECURE_FIELD) ?? true;

/** Asked before the keys are sent. On any doubt, the answer is yes. */
export async function goesToSecureFocus(desktop: Desktop, key: string, text: string): Promise<boolean> {
  if (key === 'key' && !isCharacter(text)) return false;
  try {
    const handle = await desktop.read((backend) => backend.focused());
    if (handle && (await desktop.read((backend) => backend.attribute(handle, 'elementType'))) === SECURE_FIELD_TYPE)
      return true;
    // A tab or return on the way can move the focus into one.
    return /[\t\n\r]./s.test(text) && hasSecureField(await desktop.tree());
  } catch {
    return true;
  }
}

/** Asked afterwards. Text meant for an element that was not found may be a password too. */
export function wentToSecureTarget(desktop: Desktop, command: Command, text: string): boolean {
  const target = desktop.located.get('ref');
  if (!target) return command.safety !== 'SAFE' || hasSecureField(desktop.setup.lastTree);
  return target.node.role === SECURE_FIELD || (/\t./s.test(text) && hasSecureField(target.tree));
}
