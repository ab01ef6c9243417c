import { addressOf, type PlacedPort } from './ports.js';

/** An operation of a page has a `trigger`: the words of the button, link or menu entry that starts it. */
type Pairable = PlacedPort & { trigger?: string };

interface Traits<P> {
  port: P;
  address: string | undefined;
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
    address: addressOf(port),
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

/** Zero unless the ports look like one operation. Kind is no evidence, since it is what is being checked. */
function likeness(a: Traits<PlacedPort>, b: Traits<PlacedPort>): number {
  const sameAddress = a.address !== undefined && a.address === b.address;
  const sameName = a.port.id === b.port.id || a.port.summary === b.port.summary;
  const sharedArguments = overlap(a.names, b.names);
  if (!sameAddress && !sameName && (a.names.size === 0 || sharedArguments < 0.5)) return 0;
  // The buttons of one form share its address, its arguments and most of their summaries.
  const named = b.trigger.filter((word) => a.words.has(word)).length / Math.max(1, b.trigger.length);
  return 2 * Number(sameAddress) + 2 * sharedArguments + Number(sameName) + named + overlap(a.words, b.words);
}

/** Pairs ports by what they do, the most alike first. Each is used once, and some may stay single. */
export function pairPorts<P extends Pairable>(before: PlacedPort[], after: P[]): Map<PlacedPort, P> {
  const offered = after.map(traitsOf);
  const options = before
    .map(traitsOf)
    .flatMap((old) =>
      offered.map((current) => ({ old: old.port, current: current.port, score: likeness(old, current) })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const pairs = new Map<PlacedPort, P>();
  const taken = new Set<P>();
  for (const { old, current } of options) {
    if (pairs.has(old) || taken.has(current)) continue;
    pairs.set(old, current);
    taken.add(current);
  }
  return pairs;
}
