import type { Desktop } from '../../ui/desktop.js';
import type { UiElement } from '../../ui/element.js';
import { cutValue, typeNamed } from '../attributes.js';
import { AgentError } from '../error.js';
import { findByClassChain } from './class-chain.js';
import { parsePredicate } from './predicate.js';
import { findByXPath } from './xpath.js';

type Strategy = (root: UiElement, value: string, desktop: Desktop) => UiElement[];

/** XCTest's identifier match also takes a label, title, value or placeholder. The search root counts by its identifier alone. */
const byIdentifier: Strategy = (root, value) =>
  root
    .subtree()
    .filter(
      (element) =>
        element.identifier === value ||
        (element !== root && [element.label, element.title, cutValue(element), element.placeholder].includes(value)),
    );

const byClassName: Strategy = (root, value) => {
  const type = typeNamed(value);
  if (!type) throw new AgentError('invalid argument', `Invalid argument for class used '${value}'`);
  return root.subtree().filter((element) => type === 'Any' || element.type === type);
};

const STRATEGIES = new Map<string, Strategy>([
  ['id', byIdentifier],
  ['name', byIdentifier],
  ['accessibility id', byIdentifier],
  ['class name', byClassName],
  ['class chain', findByClassChain],
  ['predicate string', (root, value, desktop) => root.subtree().filter(parsePredicate(value, desktop))],
  ['xpath', findByXPath],
]);

export function strategyNamed(using: string): Strategy {
  const strategy = STRATEGIES.get(using);
  if (!strategy) throw new AgentError('invalid argument', `Invalid locator requested: ${using}`);
  return strategy;
}
