import { CHOICE, LOCATOR_FLAGS } from '../contract/params.js';
import type { Args } from '../contract/signature.js';
import type { Located } from '../desktop/desktop.js';
import { isRef } from '../desktop/refs.js';
import type { Locator, LocatorArgs } from '../elements/locator.js';
import { bestOf, fits, locatorOf } from '../elements/locator.js';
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
  const { role, title, label, placeholder } = node;
  const [id, name] = [stableIdentifier(node), title || (label ? '' : placeholder)];
  const plain: LocatorArgs[] = [id && { id }, name && { role, name }, label && { role, label }].filter(
    (query) => query !== '',
  );
  const isAlone = (locator: Locator): boolean => {
    const [best, other] = bestOf(
      tree.nodes.filter((candidate) => fits(candidate, locator)),
      locator,
    );
    return best === node && !other;
  };
  return plain.find((query) => isAlone(locatorOf(query))) ?? { xpath: portableXPath(tree, node) };
}

/** The arguments, with each ref replaced by a locator. A ref that never resolved stays. */
export function withoutRefs(args: Args, located: Map<string, Located>): Args {
  if (!usesRef(args)) return args;
  const rest = Object.entries(args).filter(
    ([key]) => ![...REF_KEYS, ...LOCATOR_KEYS, ...Object.keys(CHOICE)].includes(key),
  );
  const replacing = (locators: LocatorArgs | Args): Args => ({ ...Object.fromEntries(rest), ...locators });
  const [element, target, subtree] = ['ref', 'target', 'subtree'].map((key) => located.get(key));
  // A subtree and a drag's destination have no locator flags, and both ends of a drag share one --strategy.
  const xpath = ({ tree, node }: Located): string => portableXPath(tree, node);
  if (subtree) return replacing({ subtree: xpath(subtree), strategy: 'xpath' });
  if (element && target) return replacing({ ref: xpath(element), target: xpath(target), strategy: 'xpath' });
  return element && !('target' in args) ? replacing(stableLocator(element)) : args;
}
