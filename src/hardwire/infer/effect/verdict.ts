import type { Confidence } from '../../bindings/candidate.js';
import type { Kind } from '../../format/types.js';
import type { Phrase } from '../operations/phrase.js';
import { tidy } from '../page/text.js';
import type { Signals } from './signals.js';

export interface Verdict {
  kind: Kind;
  confidence: Confidence;
  reason: string;
}

/** Decides an operation's kind, or leaves it to the next rule. */
export type Rule = (signals: Signals) => Verdict | undefined;

export const quote = ({ source, text }: Phrase): string => `${source} says "${tidy(text, 80)}"`;

export const percent = (probability: number): string => `${Math.round(100 * probability)}%`;

export function verdict(kind: Kind, confidence: Confidence, because: Phrase | string): Verdict {
  return { kind, confidence, reason: typeof because === 'string' ? because : quote(because) };
}
