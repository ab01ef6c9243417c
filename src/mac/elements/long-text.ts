import { MacError, toMacError } from '../contract/error.js';
import type { Desktop, Located } from '../desktop/desktop.js';
import { mayBeCut } from '../tree/tree.js';
import { handleOf } from './target.js';

/** The whole of a value that starts with `cut`. The agent may fail on a field with no placeholder; the host is then asked. */
export async function uncut(desktop: Desktop, handle: string, cut: string): Promise<string> {
  const text = await desktop.read((backend) => backend.text(handle)).catch(toMacError);
  if (typeof text === 'string') return text;
  if (!['INTERNAL_ERROR', 'ELEMENT_NOT_ACTIONABLE'].includes(text.code)) throw text;
  const frame = await desktop.read((backend) => backend.frame(handle));
  const texts = await desktop.askHost('whole-text', { bundle_id: desktop.app, frame });
  // The cut may have gone through the last character.
  const [whole, other] = new Set(texts.filter((candidate) => candidate.startsWith(cut.slice(0, -1))));
  if (whole !== undefined && other === undefined) return whole;
  throw new MacError('INTERNAL_ERROR', 'The text is too long for the agent to read, and the host did not find it.');
}

/** A value of any length. */
export async function wholeValue(desktop: Desktop, located: Located): Promise<string | null> {
  const { value } = located.node;
  return value !== null && mayBeCut(located.node)
    ? uncut(desktop, await handleOf(desktop, located, false), value)
    : value;
}
