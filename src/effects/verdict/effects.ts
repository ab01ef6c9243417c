import type { Files } from '../files/entry.js';
import type { Change } from '../records/change.js';
import { diffText } from '../records/text.js';
import type { Sent } from '../sandbox/outbound.js';
import { type Evidence, evidenceOf, type Redact } from './evidence.js';
import { type Kind, kindOf, weigh } from './kinds.js';

const MOST_EVIDENCE = 20;

/** What one act did. */
export interface Effects {
  kind: Kind;
  /** The changes beyond noise, the worst first. */
  changes: Evidence[];
  /** How many more there were. */
  omitted: number;
  /** How many changes were noise. */
  masked: number;
  sent: Sent[];
}

/** `files` is the state that the changes led to. */
export function effectsOf(
  { real, masked }: { real: Change[]; masked: number },
  sent: readonly Sent[],
  files: Files,
  redact: Redact,
): Effects {
  const weighed = weigh(real, files);
  return {
    kind: kindOf(weighed, sent.length),
    changes: weighed.slice(0, MOST_EVIDENCE).map((one) => evidenceOf(one, redact)),
    omitted: Math.max(0, weighed.length - MOST_EVIDENCE),
    masked,
    sent: sent.map(({ type, to }) => ({ type, to: redact(to) })),
  };
}

/** Compares two texts that stand for a store, such as two replies. */
export function compareTexts(store: string, before: string, after: string, redact: Redact): Evidence[] {
  return effectsOf({ real: diffText(store, before, after), masked: 0 }, [], new Map(), redact).changes;
}
