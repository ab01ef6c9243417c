import { hasAttribute } from '../page/element.js';
import { acts, is, type Phrase, saying, staking } from '../words/phrase.js';
import { isMutating, isReading } from '../words/verbs.js';
import type { Evidence } from './evidence.js';

/** Labels that only take the user somewhere, as "Submit" and "Apply" need not. */
const GOES = /^((go|open|use|jump|los|ir|vai|ga|перейти)$|(manage|go to|back to|return to) )/;

const looksUp = ({ verbs }: Phrase): boolean => verbs.some(is('search', 'preview', 'view')) && !verbs.some(acts);

/** Each fact is a clause for the report. A number is the degree to which it holds. */
type Facts = Record<string, unknown>;

/** What the model weighs. A fact can only pull to its own side, however few or odd the examples are. */
export function factsOf(evidence: Evidence): { forReading: Facts; against: Facts } {
  const { label, verb, pressed, wire, look, hints, traits, likeness, several, guarded, form, method, target, choice } =
    evidence;
  const reads = verb !== undefined && isReading(verb);
  const asks = traits.asks || form.unnamed.length > 0;
  const around = [form.identity, form.heading, ...(target.implied ? [] : [target.whole])];
  const edits = !verb && label.verbs.includes('edit') && (!asks || !guarded);
  const unsaid = !verb && !edits && !looksUp(pressed);
  const previews = /^preview$/.test(label.words);
  const alone = !(several && unsaid);
  const forReading = {
    'it is sent by GET, with no token': !guarded,
    'its label is a word for reading': reads,
    'its label says search': verb === 'search',
    'its label says preview or export': verb === 'preview',
    'its label says calculate or list': /^(calcul|estim|berechn|list \w+s$)/.test(label.words),
    'its label says edit': edits,
    'its label only leads somewhere': GOES.test(label.words) && (!guarded || !asks),
    'its name or icon says to look': !reads && (looksUp(pressed) || looksUp(look)),
    'its action or address says to look': !reads && wire.slice(1).some(looksUp),
    'its action or address opens a form': wire.some(({ words }) => /\b(new|edit)$/.test(words)) && !asks,
    'it has a search box': traits.query && alone,
    'its fields narrow or order a list': traits.lists && (alone || !guarded),
    'it only picks from lists, by GET': !guarded && traits.picks,
    'it looks like a search': alone && likeness.search,
  };
  const against = {
    'its label says update, send or confirm':
      (label.verbs.includes('adjust') && guarded && !reads) ||
      (!verb && label.verbs.some(is('send', 'confirm', 'run'))),
    'its label may mean a change too': verb === 'compute' && guarded,
    'its label has no word that is known':
      label.words !== '' && label.verbs.length === 0 && !GOES.test(label.words) && 1 - likeness.search,
    'its label reads, but it is guarded and asks for nothing':
      reads && verb !== 'preview' && (form.hasToken || Boolean(choice)) && !asks,
    'its label says view, but it posts several boxes':
      verb === 'view' &&
      guarded &&
      !traits.query &&
      !traits.lists &&
      form.fields.filter(({ control }) => control.type === 'text').length > 1,
    'its address sets something':
      !target.implied && /^(set|update|apply|change|modify|edit)\b/.test(target.route.words) && asks,
    'its markup names a change': !reads && saying([look, ...hints], isMutating),
    "it carries out a menu's choice": choice,
    'it is one of several buttons, and does not say that it reads': !alone,
    'it acts on ticked rows': traits.rows && unsaid,
    'its one box takes a value':
      !traits.query &&
      !reads &&
      form.fields.length === 1 &&
      form.fields[0]?.control.type === 'text' &&
      !looksUp(look) &&
      !looksUp(pressed) &&
      1 - likeness.search,
    'it asks who the user is':
      (traits.email || traits.person) && !several && !previews && !(verb === 'search' && evidence.button),
    'it has room for a message': traits.composes && !several && !previews,
    'it takes a quantity, a switch or a value for each row':
      (traits.quantity || traits.sets) && verb !== 'search' && verb !== 'preview',
    'it is about one record': !reads && asks && (traits.record || /\/\d+\/?$/.test(target.url.pathname)),
    'it is about settings or a cart':
      verb !== 'search' &&
      verb !== 'preview' &&
      !traits.query &&
      (staking(around, 'settings') || staking(around, 'replaceable')),
    'it may store a search':
      form.hasToken && method === 'POST' && unsaid && (traits.person || /(filters|searches)$/.test(target.route.words)),
    'it states neither method nor address':
      target.implied && !hasAttribute(form.element, 'method') && !traits.lists && !reads,
    'it looks like a form that sends or stores': !several && !(reads && evidence.button) && likeness.sends,
  };
  return { forReading, against };
}
