import type { Desktop } from '../../ui/desktop.js';
import type { UiElement } from '../../ui/element.js';
import { typeNamed } from '../attributes.js';
import { AgentError } from '../error.js';
import { type Predicate, parsePredicate } from './predicate.js';

/** A predicate on the element is quoted by backticks, one on its descendants by dollars. Doubling escapes either. */
const FILTER = /\[`(?:[^`]|``)+`\]|\[\$(?:[^$]|\$\$)+\$\]/g;
const STEP = new RegExp(String.raw`(\*\*/)?(\*|\w+)((?:${FILTER.source})*)(?:\[(-?[1-9]\d*)\])?(?:/(?!$)|$)`, 'gy');

function parseFilter(filter: string, desktop: Desktop): Predicate {
  const quote = filter.charAt(1);
  const predicate = parsePredicate(
    filter
      .slice(2, -2)
      .split(quote + quote)
      .join(quote),
    desktop,
  );
  return quote === '`' ? predicate : (element) => element.subtree().some(predicate);
}

export function findByClassChain(root: UiElement, chain: string, desktop: Desktop): UiElement[] {
  const steps = [...chain.matchAll(STEP)];
  const invalid = (): AgentError => new AgentError('invalid selector', `Cannot parse the class chain "${chain}"`);
  if (chain === '' || steps.map(([text]) => text).join('') !== chain) throw invalid();
  let found = [root];
  for (const [, anyDepth, className = '', filters = '', position] of steps) {
    const type = className === '*' ? 'Any' : typeNamed(className);
    if (!type) throw invalid();
    const predicates = (filters.match(FILTER) ?? []).map((filter) => parseFilter(filter, desktop));
    const reached = new Set(found.flatMap((element) => (anyDepth ? element.subtree().slice(1) : element.children)));
    found = [...reached].filter(
      (element) => (type === 'Any' || element.type === type) && predicates.every((test) => test(element)),
    );
    // A position counts through all matches of the step, not through each parent's.
    const picked = position && found.at(Number(position) > 0 ? Number(position) - 1 : Number(position));
    if (position) found = picked ? [picked] : [];
  }
  return found;
}
