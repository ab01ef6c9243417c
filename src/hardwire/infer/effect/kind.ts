import {
  cancellation,
  clearing,
  confirmedDeletion,
  hintedDeletion,
  overwriting,
  runsText,
  statedDeletion,
  warnedDeletion,
} from './deletion.js';
import { formMutates, labelMutates, modelMutates, wireMutates } from './mutation.js';
import { impliedPayment, movesMoney, purchase, statedPayment } from './payment.js';
import { doubts, labelReads, modelReads, onlyLists, plainQuery, previews, wireReads } from './reading.js';
import type { Signals } from './signals.js';
import { type Rule, type Verdict, verdict } from './verdict.js';

/** The first rule that answers decides. Every rule that can say `read` comes after those for grave effects. */
const RULES: readonly Rule[] = [
  statedDeletion,
  statedPayment,
  purchase,
  warnedDeletion,
  runsText,
  cancellation,
  clearing,
  impliedPayment,
  movesMoney,
  hintedDeletion,
  confirmedDeletion,
  overwriting,
  labelMutates,
  previews,
  formMutates,
  wireMutates,
  labelReads,
  doubts,
  wireReads,
  modelReads,
  modelMutates,
  onlyLists,
  plainQuery,
];

export function judge(signals: Signals): Verdict {
  for (const rule of RULES) {
    const decided = rule(signals);
    if (decided) return decided;
  }
  return verdict('write', 'low', 'nothing shows that it only reads');
}
