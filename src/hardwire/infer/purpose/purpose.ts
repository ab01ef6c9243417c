import type { Purpose } from '../../bindings/candidate.js';
import type { Kind } from '../../format/types.js';
import type { Evidence } from '../effect/evidence.js';
import { is, saying } from '../words/phrase.js';
import type { Verb } from '../words/verbs.js';
import { likeliest, type Odds } from './model.js';

/** The purpose that a verb stands for. */
const STATED: Readonly<Partial<Record<Verb, Purpose>>> = {
  search: 'search',
  login: 'login',
  register: 'register',
  recover: 'recover',
  contact: 'contact',
  subscribe: 'subscribe',
  cart: 'order',
  checkout: 'order',
  advance: 'order',
  buy: 'order',
  logout: 'other',
  retract: 'other',
  trash: 'other',
  preview: 'other',
  destroy: 'other',
};

/** Verbs that leave no doubt, as "Sign up" does, which may mean an account or a newsletter. */
const decisive = is('cart', 'buy', 'recover', 'logout', 'retract', 'trash', 'destroy');

/**
 * The model has seen public pages only, so it takes any "Save" with a text area for a message, and any with a
 * password for an account. Such a form keeps that purpose only if its own words bear it out.
 */
function isBorneOut({ label, wire, hints, form, target }: Evidence, purpose: Purpose): boolean {
  return (
    saying([label, ...wire, ...hints, form.heading, target.whole], (verb) => STATED[verb] === purpose) !== undefined
  );
}

/** The model judges the whole form. The operation's kind and its own button then have the last word. */
export function purposeOf(evidence: Evidence, odds: Odds, kind: Kind): Purpose {
  const { label, verb, several, choice, via } = evidence;
  // What mutates is no search, however much it looks like one.
  const likely = odds.search > 0.5 ? 'other' : likeliest({ ...odds, search: 0 });
  if (kind === 'destructive' || choice) return 'other';
  if (kind === 'payment') return likely === 'register' && verb !== 'pay' && verb !== 'buy' ? likely : 'order';
  if (kind === 'read')
    return verb === 'search' || (verb !== 'preview' && odds.search > odds.other) ? 'search' : 'other';
  const stated = verb && STATED[verb];
  if (stated && stated !== 'search' && (several || via !== 'form' || decisive(verb))) return stated;
  if (verb === 'register' && likely === 'login') return 'register';
  const stores = verb === 'change' || (!verb && label.verbs.some(is('adjust', 'edit', 'run')));
  return stores && !isBorneOut(evidence, likely) ? 'other' : likely;
}
