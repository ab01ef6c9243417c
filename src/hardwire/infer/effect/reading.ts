import { type Field, holds } from '../fields/field.js';
import { isWeb } from '../page/address.js';
import { attribute, hasAttribute } from '../page/element.js';
import type { Control } from '../page/scan.js';
import { isMutating, isReading } from '../words/verbs.js';
import { acts } from './mutation.js';
import { is, isPlainlySearch, mutationOdds, type Signals, saying, staking } from './signals.js';
import { percent, type Rule, verdict } from './verdict.js';

/** How likely a search must be before the model alone may call a form a read. */
const SURE_SEARCH = { GET: 0.5, POST: 0.8, doubted: 0.9 } as const;
/** Sends the export to another service, not to the user. */
const EXPORTS_AWAY =
  /\b(to|into|vers|nach|naar) (?!(a )?(csv|tsv|json|xml|pdf|excel|xlsx?|ods|zip|sql|ical|text|file|spreadsheet)\b)/;
/** Labels that only take the user somewhere, as "Submit" and "Apply" need not. */
const GOES = /^(go|open|use|jump|los|ir|vai|ga|перейти|)$/;

/** A label with words in it, none of which we know. */
const isStrange = ({ label }: Signals): boolean => label.words !== '' && label.verbs.length === 0;

function isSettings({ submission: { form, target } }: Signals): boolean {
  return staking([form.identity, form.heading, ...(target.implied ? [] : [target.whole])], 'settings') !== undefined;
}

const isAddress = ({ control, nameWords }: Field): boolean => control.type !== 'checkbox' && /\burls?$/.test(nameWords);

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
  if (traits.deletes && !several) return verdict('write', 'medium', 'one of its fields deletes');
  // Given an address, "Download" has the server fetch and keep what is there.
  if (!several && submission.form.hasToken && submission.form.fields.some(isAddress))
    return verdict('write', 'low', 'it gives the server an address to fetch');
  // French has one word for "download" and "upload".
  if (submission.form.files.length > 0 && (!several || label.words.startsWith('telecharg')))
    return verdict('write', 'low', 'it sends a file');
  // A download in exchange for an address signs the visitor up.
  const signsUp = !several && (traits.password || (traits.email && !traits.composes));
  return signsUp ? verdict('write', 'low', 'it asks who the user is') : verdict('read', 'medium', label);
};

/** Fields that no mere look needs: what is printed, shown or explained then reaches someone else. */
const OUTGOING = /\b(copies|printer|message|reason)\b/;

/** In a guarded form, "Convert" may change the thing itself, and "Show" may be the opposite of "Hide". */
function mayMeanChange({ label, verb, traits, submission: { form, method, choice } }: Signals): boolean {
  // With nothing to look for, "Forget search" is about a stored one.
  if (verb === 'search') return form.fields.length + form.unnamed.length === 0 && / (search|filter)$/.test(label.words);
  if (method === 'GET' && !form.hasToken && !(choice && traits.rows)) return false;
  if (form.fields.some(({ nameWords }) => OUTGOING.test(nameWords))) return true;
  // Sorting by a field for each row stores the order.
  if (/^sort\b/.test(label.words) && form.fields.some(({ control }) => /\[\d+\]$/.test(control.name))) return true;
  if (verb === 'view')
    return !traits.asks && (form.hasToken || choice !== undefined) && !/\b(page|details)\b/.test(label.words);
  // Unlike "List item", this asks for a list, unless rows can be ticked to be put on one.
  if (/^list (all )?\w+s$/.test(label.words) && !traits.rows) return false;
  return !traits.asks || (form.hasToken && !/^(calcul|estim|berechn)/.test(label.words));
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

/** "Edit" for ticked rows, where it has nothing to store: every other field belongs to a Save or to a filter. */
export const opensEditor: Rule = ({ label, traits, several, submission: { form } }) => {
  if (!several || !traits.rows || label.verbs.join() !== 'edit' || !/^\S+( selected)?$/.test(label.words))
    return undefined;
  const saves = form.buttons.some((button) => /^save\b/.test(button.label.words));
  const filters = form.buttons.some((button) => /^filter\b/.test(button.label.words));
  const isSpokenFor = (field: Field): boolean =>
    field.control.type === 'select' ? filters : holds(field, 'query') || holds(field, 'listing');
  return saves || form.fields.every((field) => field.control.type === 'checkbox' || isSpokenFor(field))
    ? verdict('read', 'low', 'it opens the ticked rows in an editor')
    : undefined;
};

/** It goes to a list of such things, or gives the thing a name. */
function storesQuery({ submission: { form, target } }: Signals): boolean {
  const names = form.fields.length > 1 && form.fields.some(({ nameWords }) => nameWords === 'name');
  return names || /(\Bfilter|filters|searches|(block|black|allow|white) ?list)$/.test(target.route.words);
}

/** Where the label does not say that an operation reads, any of these stops every other sign from saying so. */
export const doubts: Rule = (signals) => {
  const { submission, traits, label } = signals;
  const { form, method, choice } = submission;
  const guarded = method === 'POST' || form.hasToken;
  if (choice) return verdict('write', 'low', "it carries out a menu's choice");
  if (guarded && !traits.asks && form.unnamed.length === 0 && label.words !== '' && !traits.lists)
    return verdict('write', 'low', 'it is posted with nothing to look for');
  if (form.hasToken && method === 'POST' && storesQuery(signals))
    return verdict('write', 'low', 'it may store a search or a filter, not run one');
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
  // Where rows can be ticked and the search has its own button, the other buttons are for the rows.
  const forRows = traits.rows && form.buttons.some((button) => button.label.verbs.includes('search'));
  if (!asks || forRows || traits.composes || (mixed && !(traits.query && label.verbs.includes('proceed'))))
    return undefined;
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
  const { form, method } = submission;
  // A lone box named "limit" or "category" may as well hold a value to store.
  const entersValue =
    form.fields.length === 1 && form.fields[0]?.control.type === 'text' && !traits.query && !GOES.test(label.words);
  const trusted = method === 'GET' || (!several && !form.hasToken && !label.verbs.includes('adjust') && !entersValue);
  return traits.lists && trusted && isNeutral(signals)
    ? verdict('read', 'medium', 'its fields only narrow or order a list')
    : undefined;
};

/** A plain GET form that is headed "Filters", or that has a sort order and otherwise only things to pick. */
export const facets: Rule = (signals) => {
  const { form, method } = signals.submission;
  if (method !== 'GET' || form.hasToken || signals.traits.rows || !isNeutral(signals)) return undefined;
  const headed = /^filt(ers?|res?|ros?|ri)\b/i.test(form.prose);
  const sorts =
    form.fields.some(({ nameWords }) => /^(sort\b|order ?by$)/.test(nameWords)) &&
    form.fields.every(({ control }) => /^(select|checkbox|radio)$/.test(control.type));
  return headed || sorts ? verdict('read', 'low', 'its fields narrow a list') : undefined;
};

const namesRecord = ({ name, element }: Control): boolean =>
  /(^|_)id$|^(user|uid|account|item|product|sku)$/i.test(name) ||
  (name === 'order' && /^\d+$/.test(attribute(element, 'value') ?? ''));

const isSwitch = ({ options }: Field): boolean =>
  options.length === 2 && options.every(({ value }) => /^(on|off|enabled?|disabled?|start|stop)$/i.test(value));

/** Whether the fields pick a page to show: some lists to choose from, one thing to go to, or a record to edit. */
function picksPage({ label, submission: { form, target } }: Signals): boolean {
  const { fields, hidden } = form;
  if (label.verbs.includes('edit')) return fields.length === 0;
  if (fields.length === 0 || label.verbs.includes('adjust')) return false;
  if (!target.implied && /^(set|update|apply|change|modify|edit)\b/.test(target.route.words)) return false;
  if (fields.every(({ control }) => control.type === 'select')) {
    const aboutOneRecord = /\/\d+\/?$/.test(target.url.pathname) || hidden.some(namesRecord);
    if (fields.some(isSwitch) || (aboutOneRecord && staking([target.whole], 'replaceable'))) return false;
    return GOES.test(label.words) || !aboutOneRecord;
  }
  return GOES.test(label.words) && fields.length === 1 && /^(text|number)$/.test(fields[0]?.control.type ?? '');
}

/** GET alone proves nothing, so this rule comes late, and is not sure. */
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

/** A link in the shape of a button: it sends nothing, and says that it leads somewhere. */
export const opensPage: Rule = ({ label, pressed, submission: { form, method, target } }) => {
  const bare = method === 'GET' && !target.implied && form.fields.length + form.hidden.length === 0 && !pressed.text;
  const leads = /^(manage|go to|back to|return to) /.test(label.words) || target.route.words === 'new';
  return bare && leads && isWeb(target.url) ? verdict('read', 'low', 'it only leads to another page') : undefined;
};
