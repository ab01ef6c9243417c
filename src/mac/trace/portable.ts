import type { Args } from '../commands/definition.js';
import { LOCATOR_FLAGS } from '../commands/params.js';
import type { Located } from '../daemon/desktop.js';
import { type LocatorArgs, selectByAttributes, selectById } from '../elements/locator.js';
import { isRef } from '../elements/refs.js';
import { stableIdentifier } from '../tree/tree.js';
import { portableXPath } from '../tree/xpath.js';

const LOCATOR_KEYS = Object.keys(LOCATOR_FLAGS);
/** Arguments that can hold a ref. */
const REF_KEYS = ['ref', 'target', 'locator', 'subtree'];

export const holdsRef = (value: unknown): boolean => typeof value === 'string' && isRef(value);

export function usesRef(args: Record<string, unknown>): boolean {
  return REF_KEYS.some((key) => holdsRef(args[key]));
}

export function locatorQuery(args: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(LOCATOR_KEYS.filter((key) => args[key]).map((key) => [key, args[key]]));
}

/** The plainest locator that selects this element and no other, and that another run can use. */
export function stableLocator({ tree, node }: Located): LocatorArgs {
  const { role, title, label } = node;
  const id = stableIdentifier(node);
  if (id && selectById(tree, id).length === 1) return { id };
  const byAttributes: LocatorArgs[] = [...(title ? [{ role, name: title }] : []), ...(label ? [{ role, label }] : [])];
  return (
    byAttributes.find((query) => selectByAttributes(tree, query).length === 1) ?? { xpath: portableXPath(tree, node) }
  );
}

/** The arguments, with each ref replaced by a locator. A ref that never resolved stays. */
export function withoutRefs(args: Args, located: Map<string, Located>): Args {
  if (!usesRef(args)) return args;
  const rest = Object.fromEntries(
    Object.entries(args).filter(([key]) => ![...REF_KEYS, ...LOCATOR_KEYS].includes(key)),
  );
  // Two ends of a drag share one --strategy, and a subtree has no flags, so these take XPaths.
  const keys = ['target' in args ? ['ref', 'target'] : [], 'subtree' in args ? ['subtree'] : []].flat();
  const found = (keys.length > 0 ? keys : ['ref']).map((key) => [key, located.get(key)] as const);
  const replaced: Args = {};
  for (const [key, element] of found) {
    if (!element) return args;
    const { tree, node } = element;
    Object.assign(
      replaced,
      keys.length > 0 ? { [key]: portableXPath(tree, node), strategy: 'xpath' } : stableLocator(element),
    );
  }
  return { ...rest, ...replaced };
}
