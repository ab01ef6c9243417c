import {
  confirmedDeletion,
  ending,
  hintedDeletion,
  overwriting,
  runsText,
  statedDeletion,
  warnedDeletion,
} from './deletion.js';
import { actsOnReading, formMutates, labelMutates, modelMutates, savesChoice, wireMutates } from './mutation.js';
import { concludesDeal, impliedPayment, movesMoney, purchase, statedPayment } from './payment.js';
import {
  doubts,
  facets,
  labelReads,
  modelReads,
  onlyLists,
  opensEditor,
  opensPage,
  plainQuery,
  previews,
  wireReads,
} from './reading.js';
import type { Signals } from './signals.js';
import { type Rule, type Verdict, verdict } from './verdict.js';

/** The first rule that answers decides. Every rule that can say `read` comes after those for grave effects. */
const RULES: readonly Rule[] = [
  statedDeletion,
  statedPayment,
  purchase,
  warnedDeletion,
  runsText,
  ending,
  concludesDeal,
  impliedPayment,
  movesMoney,
  hintedDeletion,
  confirmedDeletion,
  overwriting,
  labelMutates,
  savesChoice,
  actsOnReading,
  previews,
  formMutates,
  wireMutates,
  labelReads,
  opensEditor,
  doubts,
  wireReads,
  modelReads,
  modelMutates,
  onlyLists,
  facets,
  plainQuery,
  opensPage,
];

export function judge(signals: Signals): Verdict {
  for (const rule of RULES) {
    const decided = rule(signals);
    if (decided) return decided;
  }
  return verdict('write', 'low', 'nothing shows that it only reads');
}
