import { REDACTED } from '../../hardwire/format/params.js';
import { type Fields, MacError } from '../contract/error.js';
import type { SnapshotMode } from '../contract/params.js';
import type { Desktop } from '../desktop/desktop.js';
import { identityOf } from '../tree/fingerprint.js';
import { SECURE_FIELD } from '../tree/roles.js';
import { atSamePath, isLongValue, mayBeCut, type Tree } from '../tree/tree.js';
import { uncut } from './long-text.js';
import { snapshotAfter } from './snapshot.js';
import { describeAction, spotOf, type Target } from './target.js';
import { enterText, mayStrayIntoSecureField, planEntry } from './text-entry.js';

export interface Typing {
  text: string;
  input_method?: string;
  snapshot?: SnapshotMode;
}

interface Reading {
  value: string;
  tree?: Tree;
}

/** A secure field shows one bullet per character, so only its length can be checked. */
function holds({ node }: Target, value: string, text: string): boolean {
  return node.role === SECURE_FIELD ? [text.length, [...text].length].includes(value.length) : value === text;
}

/** The tree that the reply needs anyway usually shows the value, which saves a request. */
async function readBack(desktop: Desktop, target: Target, { text, snapshot }: Typing): Promise<Reading> {
  const { node, handle } = target;
  const tree = snapshot === 'none' ? undefined : await desktop.tree();
  const after = tree && atSamePath(tree, node);
  if (after && identityOf(after) === identityOf(node) && holds(target, after.value ?? '', text)) {
    if (!mayBeCut(after)) return { value: after.value ?? '', tree };
  }
  const value = (await desktop.read((backend) => backend.attribute(handle, 'value'))) ?? '';
  if (isLongValue(value)) return { value: await uncut(desktop, handle, value), tree };
  // An empty field may report its placeholder.
  return { value: text === '' && value === node.placeholder ? '' : value, tree };
}

/** Replaces a field's text, and checks that it took. */
export async function typeInto(desktop: Desktop, target: Target, typing: Typing): Promise<Fields> {
  const { node, handle } = target;
  const { text, input_method: method, snapshot = 'full' } = typing;
  const entry = await planEntry(text, method, { isSecure: () => node.role === SECURE_FIELD, isReadBack: true });
  const isSecret = node.role === SECURE_FIELD || mayStrayIntoSecureField(text, target.tree);
  const result = (value: string | null, verified: boolean): Fields => {
    const [expected, typed_value] = isSecret ? [REDACTED, REDACTED] : [text, value];
    return { ...describeAction(target), expected, typed_value, verified };
  };

  await desktop.act((backend) => backend.pointer('click', spotOf(target)));
  // Otherwise the text, perhaps a password, would go to whichever field has the focus.
  if ((await desktop.read((backend) => backend.attribute(handle, 'focused'))) !== 'true') {
    throw new MacError('TYPE_VERIFICATION_FAILED', 'The element did not take the focus, so nothing was typed.', {
      details: result(node.value, false),
    });
  }
  const { value, tree } = await enterText(desktop, entry, true, () => readBack(desktop, target, typing));
  const verified = holds(target, value, text);
  const data = {
    ...result(value, verified),
    ...(await snapshotAfter(desktop, snapshot, { tree, before: target.tree })),
  };
  if (verified) return data;
  const advice = entry.way === 'keys' ? ' If keys were lost or corrected, try --input-method paste.' : '';
  throw new MacError('TYPE_VERIFICATION_FAILED', `The field does not hold the text that was typed.${advice}`, {
    details: data,
  });
}
