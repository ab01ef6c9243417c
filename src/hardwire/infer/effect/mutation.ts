import { acts, is, type Phrase, saying } from '../words/phrase.js';
import { isMutating, isReading, VERBS } from '../words/verbs.js';
import type { Evidence } from './evidence.js';

/**
 * English puts the verb first, so what follows one of these is a noun: "Search the archive".
 * German and Dutch borrow the same words as nouns, and end on an infinitive: "Filter speichern".
 */
const READS_FIRST =
  /^(search|find|filter|show|view|browse|list|download|export|preview|print|track)\b(?!.*[^e]e[lr]?n$| up(date|grade))/;
/** Asking for something again, or for a search to begin, is still asking. */
const STILL_READS = /^(get|check|refresh|reload|select|choose)\b|^(update|start) (preview|search|filters)$/;
/** A reading word that is the object of the label: "Payment details", "Keep this search". Last, "ver" is Turkish for "give". */
const OBJECT =
  /^(start|submit|email|mail|provide|enter) | (this|my|from|for) (search|export|view|filter|list)$| (details|ver)$/;
/** Sends the export to another service, not to the user. */
const EXPORTS_AWAY =
  /(\b(to|into|vers|nach|naar|para|su|do|till)| в| на|^e[xs]porta\w*( \w+)? a) (?!(an? |un )?(csv|tsv|json|xml|pdf|excel|xlsx?|ods|zip|sql|ical|text|file|spreadsheet)\b)/;

const STEP = /\b(checkout|step|wizard|booking|apply|signup)\b/;
const SERVICE =
  /dropbox|google (drive|sheets|docs)|one ?drive|icloud|slack|mailchimp|salesforce|zapier|(via|by|per|par|por) (e ?)?mail|[导導匯]出[到至](?! ?(csv|excel|pdf|文件|本地))|\bs?ftp\b/;

/** The label names a change, first or beside a word for reading. "Save" stores the choice "Show all", and does not show. */
export function statedChange({ label, verb, choice, button }: Evidence): Phrase | undefined {
  const joined = label.verbs.includes('and') || /[&+/]/.test(label.text);
  const second = joined
    ? label.verbs.some((found) => isMutating(found) || found === 'send') && label.verbs.at(-1) !== 'contact'
    : label.verbs.some(acts) && !READS_FIRST.test(label.words);
  // What follows "Search and" is a second operation, unless it is known to read too.
  const [, after] =
    /^(?:search|find|filter|show|view|preview|export|download),? (?:and|then|&) (.*)/i.exec(label.text) ?? [];
  const goesOn =
    after !== undefined &&
    !VERBS.find(after).some((found) => (isReading(found) && found !== 'compute') || found === 'onward');
  if (verb && (isMutating(verb) || goesOn || second || label.verbs.some(is('recover', 'pay')))) return label;
  return choice && button ? saying([button.label], (found) => isMutating(found) || found === 'adjust') : undefined;
}

/** Whether a mutating word in the request is more than a habit or the page's topic. */
function counts(said: Phrase, { verb, pressed, several, likeness, traits, target, method }: Evidence): boolean {
  const { verbs, words } = said;
  const reads = verb !== undefined && isReading(verb);
  // Rails names every button `commit`, and a lone button's name tells the server nothing.
  if (!verbs.some(isMutating) || (said === pressed && (words === 'commit' || (reads && !several)))) return false;
  // A preview shares its form's action with "Save".
  if (verb === 'preview' && ((several && said !== pressed) || verbs.includes('preview'))) return false;
  if (said !== target.route) return verbs.some(acts) || !verbs.some(isReading);
  // Several buttons share one address, and a search may live at /contacts or /schedule.
  if (reads && several) return false;
  if (verbs.some(acts))
    return !(likeness.search > 0.95 && method === 'GET' && (reads || traits.query) && !/\bsave\b/.test(words));
  return reads ? verbs.includes('recover') : !verbs.includes('search') && !(likeness.search > 0.7 && traits.query);
}

/** The control's name, the hidden action or the address names a change. */
export function sentChange(evidence: Evidence): Phrase | undefined {
  const { wire, look, verb, several } = evidence;
  return (several && !verb ? [...wire, look] : wire).find((one) => counts(one, evidence));
}

/** In a guarded form, a word for reading may only name what another verb acts on, or what is sent elsewhere. */
export function actsOnReading({ label, verb, traits, guarded }: Evidence): Phrase | undefined {
  if (verb === 'preview' && (EXPORTS_AWAY.test(label.words) || SERVICE.test(label.words))) return label;
  if (!verb || !isReading(verb) || !guarded) return undefined;
  if (READS_FIRST.test(label.words) || STILL_READS.test(label.words)) return undefined;
  // "Modify search" and "Suche absenden" are about the search in the form. A filter may be a stored one.
  if (verb === 'search' && traits.asks && !/filt|фильтр|query| (this|my) /.test(label.words)) return undefined;
  return label.verbs.some(is('adjust', 'edit', 'send', 'confirm', 'cancel')) || OBJECT.test(label.words)
    ? label
    : undefined;
}

/** What no mere look is sent with. The fields of a form with a Save button do not speak against its Preview. */
export function unfitForReading({
  button,
  traits,
  verb,
  several,
  method,
  override,
  target,
  warning,
  form,
  guarded,
}: Evidence): string | false {
  if (/^(PUT|PATCH|DELETE)$/.test(override ?? method) && !(verb === 'preview' && several))
    return `it acts as ${override ?? method}`;
  if (verb === 'preview' && several) return false;
  if (warning.text) return 'it asks for confirmation';
  if (traits.password || traits.card) return 'it takes a secret';
  if (!verb && !traits.query && ((!button && traits.person) || traits.helped))
    return 'it asks for details, and nothing says that it searches';
  if (traits.intercepted && verb !== 'search') return 'a script takes it over, and may send something else';
  if (guarded && verb === 'view' && traits.asks && STEP.test(target.whole.words))
    return 'it is a step of an order or an application';
  if (target.url.protocol === 'mailto:') return 'it sends mail';
  if (form.files.length > 0 && !several && verb !== 'search') return 'it sends a file';
  return (
    verb !== undefined &&
    verb !== 'search' &&
    !several &&
    (traits.outgoing || (guarded && traits.fetches)) &&
    'what it asks for is kept or passed on'
  );
}
