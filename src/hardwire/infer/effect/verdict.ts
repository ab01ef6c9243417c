import type { Confidence } from '../../format/candidate.js';
import type { Kind } from '../../format/types.js';
import type { Phrase } from '../operations/phrase.js';
import { tidy } from '../page/text.js';

export interface Verdict {
  kind: Kind;
  confidence: Confidence;
  reason: string;
}

export function verdict(kind: Kind, confidence: Confidence, because: Phrase | string): Verdict {
  const reason = typeof because === 'string' ? because : `${because.source} says "${tidy(because.text, 80)}"`;
  return { kind, confidence, reason };
}
