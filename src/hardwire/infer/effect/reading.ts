import { isWeb } from '../page/address.js';
import { hasAttribute } from '../page/element.js';
import { isMutating, isReading } from '../words/verbs.js';
import { acts } from './mutation.js';
import { is, isPlainlySearch, mutationOdds, type Signals, saying, staking } from './signals.js';
import { percent, type Rule, verdict } from './verdict.js';

/** How likely a search must be before the model alone may call a form a read. */
const SURE_SEARCH = { GET: 0.5, POST: 0.8, doubted: 0.9 } as const;
/** Sends the export to another service, not to the user. */
const EXPORTS_AWAY = /\b(to|into) (?!(a )?(csv|tsv|json|xml|pdf|excel|xlsx?|ods|zip|sql|ical|text|file|spreadsheet)\b)/;
/** Labels that only take the user somewhere, as "Submit" and "Apply" need not. */
const GOES = /^(go|open|use|jump|los|ir|vai|ga|перейти|)$/;

/** A label with words in it, none of which we know. */
const isStrange = ({ label }: Signals): boolean => label.words !== '' && label.verbs.length === 0;

function isSettings({ submission: { form, target } }: Signals): boolean {
  return staking([form.identity, form.heading, ...(target.implied ? [] : [target.whole])], 'settings') !== undefined;
}

/** A preview or an export reads, whatever the form's other buttons do. */
export const previews: Rule = ({ label, verb, pressed, wire, traits, several, submission }) => {
  if (verb !== 'preview' || submission.form.override === 'DELETE') return undefined;
  const against = saying(several ? [pressed] : wire, acts);
  if (
    against &&
    !against.verbs.includes('preview') &&
    against.words !== 'commit' &&
    !label.words.endsWith(` ${against.words}`)
  )
    return verdict('write', 'low', against);
  if (submission.method === 'POST' && EXPORTS_AWAY.test(label.words)) return verdict('write', 'low', label);
  // A download in exchange for an address signs the visitor up.
  const signsUp = !several && (traits.password || (traits.email && !traits.composes));
  return signsUp ? verdict('write', 'low', 'it asks who the user is') : verdict('read', 'medium', label);
};

/** In a guarded form, "Convert" may change the thing itself, and "Show" may be the opposite of "Hide". */
function mayMeanChange({ label, verb, traits, submission: { form, method, choice } }: Signals): boolean {
  // With nothing to look for, "Forget search" is about a stored one.
  if (verb === 'search') return form.fields.length + form.unnamed.length === 0 && / (search|filter)$/.test(label.words);
  if (method === 'GET' && !form.hasToken) return false;
  if (verb === 'view')
    return !traits.asks && (form.hasToken || choice !== undefined) && !/\b(page|details)\b/.test(label.words);
  return !traits.asks || (form.hasToken && !/^(calcul|estim|berechn|valid)/.test(label.words));
}

export const labelReads: Rule = (signals) => {
  const { label, verb, traits, several, submission } = signals;
  if (!verb || !isReading(verb)) return undefined;
  if (mayMeanChange(signals)) return verdict('write', 'low', `"${label.text}" may mean a change here`);
  const personal = traits.email || traits.composes || verb !== 'search';
  const tolerated = traits.email && submission.method === 'POST' ? 0.35 : 0.6;
  if (!several && personal && mutationOdds(signals) > tolerated) return undefined;
  return verdict('read', verb === 'search' ? 'high' : 'medium', label);
};

/** Where the label does not say that an operation reads, any of these stops every other sign from saying so. */
export const doubts: Rule = (signals) => {
  const { submission, traits, label } = signals;
  const { form, method, choice } = submission;
  const guarded = method === 'POST' || form.hasToken;
  if (choice) return verdict('write', 'low', "it carries out a menu's choice");
  if (guarded && !traits.asks && form.unnamed.length === 0 && label.words !== '' && !traits.lists)
    return verdict('write', 'low', 'it is posted with nothing to look for');
  if ((guarded || !traits.query) && !isPlainlySearch(signals) && isSettings(signals))
    return verdict('write', 'low', 'it is a settings form');
  return undefined;
};

/** The button's name or icon, the hidden action or the address says "search". */
export const wireReads: Rule = (signals) => {
  const { wire, pressed, look, traits, several, submission } = signals;
  const reading = (verbs: typeof look.verbs): boolean => verbs.some(is('search', 'preview')) && !verbs.some(acts);
  const own = pressed.verbs.includes('view') ? pressed : [pressed, look].find(({ verbs }) => reading(verbs));
  // What the form says as a whole does not vouch for an unknown button among several.
  const shared =
    submission.form.buttons.length > 1 && isStrange(signals) ? undefined : wire.find(({ verbs }) => reading(verbs));
  const said = own ?? shared;
  const tolerated = traits.email ? 0.2 : own && several ? 0.9 : 0.5;
  return said && !traits.composes && mutationOdds(signals) < tolerated ? verdict('read', 'medium', said) : undefined;
};

export const modelReads: Rule = (signals) => {
  const { odds, label, traits, several, submission } = signals;
  const { form, method } = submission;
  const asks = traits.asks || form.unnamed.length > 0 || form.identity.verbs.includes('search');
  // In a list's form that both searches and acts, only "Go" beside the search box is the search.
  const mixed = several && (form.menus.length > 0 || form.hasToken || method === 'POST');
  if (!asks || traits.composes || (mixed && !(traits.query && label.verbs.includes('proceed')))) return undefined;
  const doubted = !traits.query && (isStrange(signals) || form.hasToken || traits.email || traits.quantity);
  if (odds.search <= SURE_SEARCH[doubted ? 'doubted' : method]) return undefined;
  return verdict(
    'read',
    isPlainlySearch(signals) ? 'high' : 'medium',
    `it looks like a search (${percent(odds.search)})`,
  );
};

function isNeutral({ label, look, hints, traits }: Signals): boolean {
  const bland = label.verbs.length > 0 && label.verbs.every(is('proceed', 'onward', 'adjust', 'edit'));
  const plain = label.words === '' || (bland && label.words.split(' ').length <= 2);
  return plain && !traits.email && !traits.composes && !traits.quantity && !saying([look, ...hints], isMutating);
}

export const onlyLists: Rule = (signals) => {
  const { traits, several, label, submission } = signals;
  const trusted =
    submission.method === 'GET' || (!several && !submission.form.hasToken && !label.verbs.includes('adjust'));
  return traits.lists && trusted && isNeutral(signals)
    ? verdict('read', 'medium', 'its fields only narrow or order a list')
    : undefined;
};

/** Whether the fields pick a page to show: some lists to choose from, one thing to go to, or a record to edit. */
function picksPage({ label, submission: { form, target } }: Signals): boolean {
  const { fields, hidden } = form;
  if (label.verbs.includes('edit')) return fields.length === 0;
  if (fields.length === 0 || label.verbs.includes('adjust')) return false;
  if (fields.every(({ control }) => control.type === 'select')) {
    const aboutOneRecord = /\/\d+\/?$/.test(target.url.pathname) || hidden.some(({ name }) => /(^|_)id$/i.test(name));
    return GOES.test(label.words) || !aboutOneRecord;
  }
  return GOES.test(label.words) && fields.length === 1 && /^(text|number)$/.test(fields[0]?.control.type ?? '');
}

/** GET alone proves nothing, so this is the last rule, and the least sure. */
export const plainQuery: Rule = (signals) => {
  const { form, method, target } = signals.submission;
  // Without a method or an address, a form is usually sent by a script, to anywhere.
  const declared =
    isWeb(target.url) && (!target.implied || hasAttribute(form.element, 'method') || form.hidden.length > 0);
  const plain = method === 'GET' && declared && !form.hasToken && mutationOdds(signals) < 0.3;
  return plain && isNeutral(signals) && picksPage(signals)
    ? verdict('read', 'low', 'it is sent by GET, and only picks what to show')
    : undefined;
};
