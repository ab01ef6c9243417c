import { bestPairs } from '../../platform/assignment.js';
import type { PlacedPort } from './ports.js';
import { isSameButForIds, isSameRoute } from './route.js';

/** An operation of a page has a `trigger`: the words of the button, link or menu entry that starts it. */
type Pairable = PlacedPort & { trigger?: string };

interface Traits<P> {
  port: P;
  names: Set<string>;
  words: Set<string>;
  trigger: string[];
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function traitsOf<P extends Pairable>(port: P): Traits<P> {
  return {
    port,
    names: new Set(Object.keys(port.parameters.properties)),
    words: new Set(wordsOf(`${port.id} ${port.summary}`)),
    trigger: wordsOf(port.trigger ?? ''),
  };
}

/** The share of members that two sets have in common. Two empty sets are alike. */
function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((member) => b.has(member)).length;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

/** 2 for one route, 1.5 for the routes of two records, and otherwise 0. */
function closeness({ route: a }: PlacedPort, { route: b }: PlacedPort): number {
  if (!a || !b || a.origin !== b.origin) return 0;
  return isSameRoute(a, b) ? 2 : isSameButForIds(a, b) ? 1.5 : 0;
}

/** Zero unless the ports look like one operation. Kind is no evidence, since it is what is being checked. */
function affinity(a: Traits<PlacedPort>, b: Traits<PlacedPort>): number {
  const near = closeness(a.port, b.port);
  const sameName = a.port.id === b.port.id || a.port.summary === b.port.summary;
  const sharedArguments = overlap(a.names, b.names);
  if (near === 0 && !sameName && (a.names.size === 0 || sharedArguments < 0.5)) return 0;
  // The buttons of one form share its address, its arguments and most of their summaries.
  const named = b.trigger.filter((word) => a.words.has(word)).length / Math.max(1, b.trigger.length);
  return near + 2 * sharedArguments + Number(sameName) + named + overlap(a.words, b.words);
}

export const likeness = (a: Pairable, b: Pairable): number => affinity(traitsOf(a), traitsOf(b));

/** Pairs ports by what they do. Each is used once, and some may stay single. */
export function pairPorts<P extends Pairable>(before: PlacedPort[], after: P[]): Map<PlacedPort, P> {
  const offered = after.map(traitsOf);
  // Cubed, so that one true pair is not given up for two poor ones.
  const weights = before
    .map(traitsOf)
    .map((old) => offered.map((current) => BigInt(Math.round(100 * affinity(old, current))) ** 3n));
  return new Map(bestPairs(weights).map(([row, column]) => [before[row] as PlacedPort, after[column] as P]));
}
