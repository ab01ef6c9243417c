import type { Phrase } from '../operations/phrase.js';
import { isMutating, isReading } from '../words/verbs.js';
import { is, isPlainlySearch, mutationOdds, type Signals } from './signals.js';
import { percent, type Rule, verdict } from './verdict.js';

/** Verbs that are seldom the topic of a page, as "contact" and "register" are. */
export const acts = is('change', 'finish', 'retract', 'trash', 'cart', 'logout');

/**
 * English puts the verb first, so what follows one of these is a noun: "Search the archive".
 * German and Dutch borrow the same words as nouns, and end on an infinitive: "Filter speichern".
 */
const READS_FIRST =
  /^(search|find|filter|show|view|browse|list|download|export|preview|print|track)\b(?!.*[^e]e[lr]?n$)/;

/** First in a label, "ver" is Spanish for "view". Last, it is Turkish for "give". */
const GIVES = / ver$/;

export const labelMutates: Rule = ({ label, verb }) => {
  if (!verb) return undefined;
  if (GIVES.test(label.words)) return verdict('write', 'medium', label);
  const joined = label.verbs.includes('and') || /[&+/]/.test(label.text);
  const second = joined
    ? label.verbs.some((found) => acts(found) || is('send', 'subscribe', 'register')(found))
    : label.verbs.some(acts) && !READS_FIRST.test(label.words);
  return isMutating(verb) || second || label.verbs.includes('recover') ? verdict('write', 'high', label) : undefined;
};

/** "Save" stores the choice "Show all results". It does not show them. */
export const savesChoice: Rule = ({ submission: { choice, button } }) =>
  choice && button?.label.verbs.some((verb) => isMutating(verb) || verb === 'adjust')
    ? verdict('write', 'medium', button.label)
    : undefined;

/** Asking for something again, or for a search to begin, is still asking. */
const STILL_READS = /^(get|check|refresh|reload|select|choose)\b|^(update|start) (preview|search|filters?)$/;
/** A reading word that is the object of the label: "Cancel export", "Provide details", "Keep this search". */
const OBJECT = /^(start|submit|email|mail|provide|enter) | (this|my|from|for) (search|export|view|filter|list)$/;

/** Unlike the search in the form, these may be kept on the server, or sent to someone. */
const STORED = /filt|фильтр|query| (this|my) /;

/** In a form that is posted or guarded, the word for reading may only name what another verb acts on. */
export const actsOnReading: Rule = ({ label, verb, traits, submission: { form, method } }) => {
  if (!verb || !isReading(verb) || (method === 'GET' && !form.hasToken)) return undefined;
  if (READS_FIRST.test(label.words) ? !/^download (update|upgrade)/.test(label.words) : STILL_READS.test(label.words))
    return undefined;
  // "Modify search" and "Suche absenden" are about the search in the form.
  if (verb === 'search' && traits.asks && !STORED.test(label.words)) return undefined;
  const acting = label.verbs.some(is('adjust', 'edit', 'send', 'confirm', 'cancel')) || OBJECT.test(label.words);
  return acting ? verdict('write', 'low', label) : undefined;
};

/** What rules out a read whatever the button says, by the reason to give. */
const VETOES: Readonly<Record<string, (signals: Signals) => unknown>> = {
  'it sends mail': ({ submission }) => submission.target.url.protocol === 'mailto:',
  'it takes a password': ({ traits }) => traits.password,
  'it takes card data': ({ traits }) => traits.card,
  'it acts as PUT, PATCH or DELETE': ({ submission }) => /^(PUT|PATCH|DELETE)$/.test(submission.form.override ?? ''),
  'it asks for confirmation': ({ warning }) => warning.text,
  'one of its fields deletes': ({ traits, verb }) => traits.deletes && verb !== 'search',
  'its address speaks of paying': ({ submission: { target } }) =>
    !target.implied && target.segments.some((segment) => /^(pay|purchase|charge)$/i.test(segment)),
  'a hidden field says to save': ({ traits, verb }) => traits.saves && verb !== 'search',
  'a script posts it': ({ traits, verb }) => traits.scripted && !traits.query && !verb,
  // "Update filter" changes a stored one, unless the form is a plain query.
  'it updates something, and is guarded by a token': ({ label, submission }) =>
    label.verbs.includes('adjust') && submission.form.hasToken,
};

export const formMutates: Rule = (signals) => {
  for (const reason in VETOES) if (VETOES[reason]?.(signals)) return verdict('write', 'medium', reason);
  return undefined;
};

/** Whether a mutating word in the request is more than a habit or the page's topic. */
function counts(said: Phrase, signals: Signals): boolean {
  const { verb, pressed, several, odds, traits, submission } = signals;
  const { verbs } = said;
  const reads = verb !== undefined && isReading(verb);
  // Rails names every button `commit`, and a lone button's name tells the server nothing.
  if (said === pressed && (said.words === 'commit' || (reads && !several))) return false;
  if (!verbs.some(isMutating)) return false;
  if (said !== submission.target.route) return verbs.some(acts) || !verbs.some(isReading);
  // Several buttons share one address, and a search may live at /contacts or /schedule.
  if (reads && several) return false;
  if (verbs.some(acts)) return !(isPlainlySearch(signals) && (reads || traits.query) && !/\bsave\b/.test(said.words));
  if (reads) return verbs.includes('recover');
  return !verbs.includes('search') && !(odds.search > 0.7 && traits.query);
}

/** The button's name, the hidden action or the address names a change. */
export const wireMutates: Rule = (signals) => {
  const { wire, look, verb, several } = signals;
  const said = (several && !verb ? [...wire, look] : wire).find((one) => counts(one, signals));
  return said && verdict('write', verb ? 'low' : 'medium', said);
};

export const modelMutates: Rule = (signals) => {
  const odds = mutationOdds(signals);
  return odds > 0.7
    ? verdict('write', 'medium', `it looks like a form that sends or stores (${percent(odds)})`)
    : undefined;
};
