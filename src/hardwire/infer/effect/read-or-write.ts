import { isWeb } from '../page/address.js';
import { hasAttribute } from '../page/element.js';
import { isMutating, isReading } from '../words/verbs.js';
import { is, type Signals, saying } from './signals.js';
import { type Rule, verdict } from './verdict.js';

/** How likely a search must be before the model alone may call a form a read. */
const SURE_SEARCH = { GET: 0.5, POST: 0.8, doubted: 0.9 } as const;

/** Verbs that are seldom the topic of a page, as "contact" and "register" are. */
const acts = is('change', 'finish', 'retract', 'trash', 'cart', 'logout');

/** The model's probability that the form has one of the six purposes that always mutate. */
const mutationOdds = ({ odds }: Signals): number => 1 - odds.search - odds.other;
const isPlainlySearch = ({ odds, submission }: Signals): boolean => odds.search > 0.95 && submission.method === 'GET';
const percent = (probability: number): string => `${Math.round(100 * probability)}%`;

export const labelMutates: Rule = ({ label, verb }) => {
  if (!verb || !label.verbs.some(isMutating)) return undefined;
  const second = label.verbs.some(is('and', 'recover')) || /[&+]/.test(label.text);
  return isMutating(verb) || second ? verdict('write', 'high', label) : undefined;
};

/** A preview or an export reads, whatever the form's other buttons do. */
export const previews: Rule = ({ label, verb, pressed, wire, traits, several, submission }) => {
  if (verb !== 'preview') return undefined;
  const against = saying(several ? [pressed] : wire, acts);
  if (against && !against.verbs.includes('preview')) return verdict('write', 'low', against);
  if (submission.form.override === 'DELETE') return undefined;
  // A download in exchange for an address signs the visitor up.
  if (!several && (traits.password || (traits.email && !traits.composes)))
    return verdict('write', 'low', 'it asks who the user is');
  return verdict('read', 'medium', label);
};

export const formMutates: Rule = ({ submission: { form, target }, traits, verb, warning }) => {
  if (target.url.protocol === 'mailto:') return verdict('write', 'high', 'it sends mail');
  if (traits.password) return verdict('write', 'high', 'it takes a password');
  if (form.override && form.override !== 'GET' && form.override !== 'POST') {
    return verdict('write', 'high', `it overrides the method with ${form.override}`);
  }
  if (warning.text) return verdict('write', 'medium', 'it asks for confirmation');
  if (traits.card) return verdict('write', 'medium', 'it takes card data');
  return traits.deletes && verb !== 'search' ? verdict('write', 'low', 'one of its fields deletes') : undefined;
};

export const labelReads: Rule = (signals) => {
  const { label, verb, wire, pressed, traits, several, submission } = signals;
  const { form, method, target } = submission;
  if (!verb || !isReading(verb)) return undefined;
  // A lone button's name is a habit, as Rails' `commit` is, and several buttons share one address.
  const habit = several || isPlainlySearch(signals) ? target.route : undefined;
  const against = wire.find(
    (said) =>
      said !== habit &&
      (several || said !== pressed) &&
      said.words !== 'commit' &&
      said.verbs.some((found) => acts(found) || found === 'recover') &&
      !said.verbs.some(isReading),
  );
  if (against) return verdict('write', 'low', against);
  if (verb !== 'search' && (method === 'POST' || form.hasToken)) {
    // With nothing asked, "Show" is the opposite of "Hide".
    const doubtful =
      verb === 'compute'
        ? form.hasToken && !/^(calcul|estim)/.test(label.words)
        : !traits.asks && (form.hasToken || submission.choice);
    if (doubtful || (!traits.asks && verb === 'compute'))
      return verdict('write', 'low', `"${label.text}" may mean a change here`);
  }
  const personal = traits.email || traits.composes || verb !== 'search';
  if (!several && personal && mutationOdds(signals) > (traits.email && method === 'POST' ? 0.35 : 0.6))
    return undefined;
  return verdict('read', verb === 'search' ? 'high' : 'medium', label);
};

/** The label says nothing, so the button's name, the action and the address speak. */
export const wireDecides: Rule = (signals) => {
  const { wire, pressed, look, odds, traits, several, submission } = signals;
  if (submission.choice) return verdict('write', 'low', "it carries out a menu's choice");
  for (const said of [pressed, look, ...wire.slice(1)]) {
    const reads = said.verbs.some(is('search', 'preview')) || (said === pressed && said.verbs.includes('view'));
    if (said.verbs.some(acts) || (said.verbs.some(isMutating) && !reads)) {
      if (said.words === 'commit' || (said === look && !several)) continue;
      // A search may live at /contacts, or at /schedule.
      const sure = said.verbs.some(acts)
        ? said === submission.target.route && isPlainlySearch(signals)
        : odds.search > 0.7;
      if (!(sure && traits.query)) return verdict('write', 'medium', said);
    } else if (reads && !traits.composes && (traits.asks || said !== look)) {
      const own = several && (said === pressed || said === look);
      const mute =
        several &&
        !own &&
        submission.form.buttons.length > 1 &&
        signals.label.words !== '' &&
        signals.label.verbs.length === 0;
      if (!mute && mutationOdds(signals) < (own && !traits.email ? 0.9 : traits.email ? 0.2 : 0.5))
        return verdict('read', 'medium', said);
    }
  }
  return undefined;
};

export const modelDecides: Rule = (signals) => {
  const { odds, label, traits, several, submission } = signals;
  const { form, method } = submission;
  if (traits.scripted && !traits.query) return verdict('write', 'medium', 'a script sends it by a method that mutates');
  const strange = label.words !== '' && label.verbs.length === 0;
  // In a list's form that both searches and acts, an unknown button may be either.
  const mixed =
    several &&
    (form.menus.length > 0 || form.hasToken || method === 'POST') &&
    !(traits.query && label.verbs.includes('proceed'));
  const doubted = !traits.query && (strange || form.hasToken || traits.email || traits.quantity);
  const stores = form.hasToken && label.verbs.includes('adjust');
  const possible =
    !mixed &&
    !stores &&
    !traits.composes &&
    (traits.asks || form.unnamed.length > 0 || form.identity.verbs.includes('search'));
  if (possible && odds.search > SURE_SEARCH[doubted ? 'doubted' : method]) {
    return verdict(
      'read',
      isPlainlySearch(signals) ? 'high' : 'medium',
      `it looks like a search (${percent(odds.search)})`,
    );
  }
  const mutation = mutationOdds(signals);
  if (mutation > 0.7)
    return verdict('write', 'medium', `it looks like a form that sends or stores (${percent(mutation)})`);
  return undefined;
};

/** Nothing speaks for a change, and the form only picks what to show. */
export const plainQuery: Rule = (signals) => {
  const { submission, traits, label, look, hints, several } = signals;
  const { form, method, target } = submission;
  const neutral =
    label.words === '' ||
    (label.verbs.length > 0 &&
      label.words.split(' ').length <= 2 &&
      label.verbs.every(is('proceed', 'onward', 'adjust', 'edit')));
  if (!neutral || traits.email || traits.composes || traits.quantity || saying([look, ...hints], isMutating))
    return undefined;
  if (traits.lists && (method === 'GET' || (!several && !form.hasToken && !label.verbs.includes('adjust')))) {
    return verdict('read', 'medium', 'its fields only narrow or order a list');
  }
  // Without a method or an address, a form is usually sent by a script, to anywhere.
  const declared =
    isWeb(target.url) && (!target.implied || hasAttribute(form.element, 'method') || form.hidden.length > 0);
  // "Update" may store what was typed, and "Go" with nothing to fill in may do anything.
  const typed = form.fields.some(({ control }) => control.type !== 'select');
  const harmless = label.verbs.includes('edit')
    ? form.fields.length === 0
    : traits.asks && !(typed && label.verbs.includes('adjust'));
  if (method === 'GET' && declared && harmless && !form.hasToken && mutationOdds(signals) < 0.3) {
    return verdict('read', 'low', 'it is sent by GET, and nothing says that it changes anything');
  }
  return undefined;
};
