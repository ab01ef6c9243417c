import type { Confidence } from '../../bindings/candidate.js';
import type { Kind } from '../../format/types.js';
import { isUndecoded } from '../page/text.js';
import { type Phrase, quote } from '../words/phrase.js';
import { ending, finalWarning, hasWayBack, impliedDeletion, runsText, statedDeletion } from './deletion.js';
import type { Evidence } from './evidence.js';
import { factsOf } from './facts.js';
import { actsOnReading, sentChange, statedChange, unfitForReading } from './mutation.js';
import { concludesDeal, impliedPayment, purchase, statedPayment } from './payment.js';

export interface Verdict {
  kind: Kind;
  confidence: Confidence;
  reason: string;
}

/** A logistic regression: how strongly each fact pulls to its side. */
export type FactWeights = Readonly<Record<string, number>>;

/** A read runs unconfirmed, so the model must be this sure of one. */
export const SURE = 0.75;

/** The least kind that some evidence allows, and a test that gives the words or the reason. The first that holds decides. */
const VETOES: readonly [Kind, (evidence: Evidence) => Phrase | string | false | undefined][] = [
  ['destructive', statedDeletion],
  ['payment', (evidence) => statedPayment(evidence) ?? purchase(evidence) ?? concludesDeal(evidence)],
  ['destructive', (evidence) => runsText(evidence) && 'it runs the text of a box, which can do anything'],
  ['destructive', (evidence) => ending(evidence) ?? finalWarning(evidence)],
  ['payment', impliedPayment],
  ['destructive', impliedDeletion],
  ['write', (evidence) => statedChange(evidence) ?? actsOnReading(evidence) ?? sentChange(evidence)],
  ['write', unfitForReading],
  ['write', ({ traits, verb }) => traits.deletes(verb === 'search') && 'one of its options deletes'],
  ['write', ({ label, traits }) => (isUndecoded(label.text) || traits.undecoded) && 'some of its words did not decode'],
  ['write', ({ via, unstated }) => (via === 'link' || unstated !== undefined) && 'its markup marks it as an action'],
];

export function veto(evidence: Evidence): Verdict | undefined {
  for (const [least, test] of VETOES) {
    const found = test(evidence);
    if (!found) continue;
    const reason = typeof found === 'string' ? found : quote(found);
    if (least === 'destructive' && typeof found !== 'string' && hasWayBack(evidence))
      return { kind: 'write', confidence: 'medium', reason: `${reason}, and what it takes away can be put back` };
    return { kind: least, confidence: found === evidence.label ? 'high' : 'medium', reason };
  }
  return undefined;
}

/** The facts that hold, each with its degree, which is negative against reading. */
export function degreesOf(evidence: Evidence): [fact: string, degree: number][] {
  const { forReading, against } = factsOf(evidence);
  const degrees: [string, number][] = [['always', -1]];
  for (const [facts, side] of [
    [forReading, 1],
    [against, -1],
  ] as const) {
    for (const fact in facts)
      if (facts[fact]) degrees.push([fact, side * (typeof facts[fact] === 'number' ? facts[fact] : 1)]);
  }
  return degrees;
}

export function judge(evidence: Evidence, weights: FactWeights): Verdict {
  const vetoed = veto(evidence);
  if (vetoed) return vetoed;
  const terms = degreesOf(evidence).map(([fact, degree]) => ({ fact, degree, pull: degree * (weights[fact] ?? 0) }));
  const odds = 1 / (1 + Math.exp(-terms.reduce((sum, { pull }) => sum + pull, 0)));
  const side = odds >= SURE ? 1 : -1;
  const strongest = terms
    .filter(({ fact, degree, pull }) => fact !== 'always' && side * degree > 0.25 && pull !== 0)
    .sort((a, b) => side * (b.pull - a.pull));
  const because =
    strongest
      .slice(0, 2)
      .map(({ fact }) => fact)
      .join(', and ') || 'nothing shows that it only reads';
  const reason = `${because} (${Math.round(100 * odds)}% likely to change nothing)`;
  // The model knows only that something changes, not how gravely.
  if (side < 0) return { kind: 'write', confidence: evidence.likeness.sends > 0.7 ? 'medium' : 'low', reason };
  return { kind: 'read', confidence: odds > 0.97 ? 'high' : odds > 0.88 ? 'medium' : 'low', reason };
}
