import { toMacError } from '../contract/error.js';
import type { Desktop } from '../desktop/desktop.js';
import { identityOf } from '../tree/fingerprint.js';
import { MODALS, TOGGLES } from '../tree/roles.js';
import { atSamePath, type Tree, type UiNode } from '../tree/tree.js';
import { notActionable } from './readiness.js';
import type { Target } from './target.js';

/** How long a toggle may take to show its click. */
const SETTLING_MS = 1000;

/** A radio button that is on stays on. */
export function changesOnClick({ role, value }: UiNode): boolean {
  return TOGGLES.has(role) && Boolean(value) && !(role === 'RadioButton' && value === '1');
}

export function showsChange({ node }: Target, after: Tree): boolean {
  const later = atSamePath(after, node);
  return later !== undefined && identityOf(later) === identityOf(node) && later.value !== node.value;
}

const modalsIn = ({ nodes }: Tree): number => nodes.filter(({ role }) => MODALS.has(role)).length;

/** True once a clicked toggle has another value. False if it went away or brought up a question. Otherwise it fails. */
export async function confirmToggle(desktop: Desktop, { tree, node, handle }: Target): Promise<boolean> {
  const check = async (): Promise<boolean> => {
    if ((await desktop.read((backend) => backend.attribute(handle, 'value'))) !== node.value) return true;
    throw notActionable(node, 'was clicked, but kept its value', 'Inspect, to see what holds it.');
  };
  try {
    return await desktop.deadline.poll(check, { forMs: SETTLING_MS, retryOn: ['ELEMENT_NOT_ACTIONABLE'] });
  } catch (cause) {
    const { code } = toMacError(cause);
    if (code === 'ELEMENT_REFERENCE_STALE') return false;
    if (code === 'ELEMENT_NOT_ACTIONABLE' && modalsIn(await desktop.tree().catch(() => tree)) > modalsIn(tree))
      return false;
    throw cause;
  }
}
