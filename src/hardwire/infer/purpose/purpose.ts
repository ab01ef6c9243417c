import type { Purpose } from '../../format/candidate.js';
import type { Kind } from '../../format/types.js';
import type { Signals } from '../effect/signals.js';
import type { Verb } from '../words/verbs.js';
import { likeliest } from './model.js';

/** Verbs that settle the purpose of one button among several. */
const STATED: Readonly<Partial<Record<Verb, Purpose>>> = {
  search: 'search',
  login: 'login',
  register: 'register',
  recover: 'recover',
  subscribe: 'subscribe',
  cart: 'order',
  checkout: 'order',
  logout: 'other',
  retract: 'other',
  preview: 'other',
};

/** The model judges the whole form. The operation's kind and its own button then have the last word. */
export function purposeOf({ odds, label, submission }: Signals, kind: Kind): Purpose {
  const likely = likeliest(odds);
  if (kind === 'destructive' || submission.choice) return 'other';
  if (kind === 'payment') return likely === 'register' && !label.verbs.includes('pay') ? likely : 'order';
  const stated = label.verbs.map((verb) => STATED[verb]).find(Boolean);
  if (kind === 'read')
    return stated === 'search' || (stated !== 'other' && odds.search > odds.other) ? 'search' : 'other';
  if (
    stated &&
    stated !== 'search' &&
    (submission.form.buttons.length > 1 || stated === 'order' || label.verbs.includes('logout'))
  )
    return stated;
  return likely;
}
