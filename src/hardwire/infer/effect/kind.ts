import { confirmedDeletion, hintedDeletion, runsText, statedDeletion, warnedDeletion } from './deletion.js';
import { impliedPayment, purchase, statedPayment } from './payment.js';
import {
  formMutates,
  labelMutates,
  labelReads,
  modelDecides,
  plainQuery,
  previews,
  wireDecides,
} from './read-or-write.js';
import type { Signals } from './signals.js';
import { type Rule, type Verdict, verdict } from './verdict.js';

/** The first rule that answers decides. Every rule that can say `read` comes after those for grave effects. */
const RULES: readonly Rule[] = [
  statedDeletion,
  statedPayment,
  purchase,
  warnedDeletion,
  runsText,
  impliedPayment,
  hintedDeletion,
  confirmedDeletion,
  labelMutates,
  previews,
  formMutates,
  labelReads,
  wireDecides,
  modelDecides,
  plainQuery,
];

export function judge(signals: Signals): Verdict {
  for (const rule of RULES) {
    const decided = rule(signals);
    if (decided) return decided;
  }
  return verdict('write', 'low', 'nothing shows that it only reads');
}
