import { ENDINGS } from '../words/ending.js';
import type { Stake } from '../words/nouns.js';
import { is, mention, type Phrase, phrase, saying, staking } from '../words/phrase.js';
import { isReading, isTelling, VERBS } from '../words/verbs.js';
import type { Evidence } from './evidence.js';

/** "Delete repository" is about its object, wherever it is sent. "Delete item" is about whatever holds the item. */
const OWN_OBJECT =
  /^delete (?!(this |the |all )?(items?|products?|lines?|selected)\b)|^remove (this |the )?(project|repo\w*|account|user|member|group|site)$/;

const NAMES_FOLLOW = /^(users|members|groups|teams|orgs|projects|repos|channels|boards|tags|pages)$/;

/** Whether the page shows that what goes can be put back. */
export function hasWayBack(evidence: Evidence): boolean {
  const { label, verb, warning, wire, target, form, method, override, several, traits } = evidence;
  if (staking([label, warning, ...wire], 'final')) return false;
  // REST says DELETE for signing out and unfollowing too.
  const byMethod = (override ?? method) === 'DELETE' && !label.verbs.includes('destroy');
  if (byMethod && (verb === 'retract' || /^restore/.test(label.words) || (!verb && saying(wire, is('logout')))))
    return true;
  if (
    (is('logout', 'trash')(verb) && !label.verbs.includes('and')) ||
    (/^un ?\w+$/.test(label.words) && verb !== 'destroy')
  )
    return true;
  // "Delete" that sends action=trash moves to the trash, but "Empty trash" and DELETE /trash/7 do not.
  if (!saying(wire, is('destroy')) && !/^empty/.test(label.words) && saying(wire.slice(0, -1), is('trash')))
    return true;
  // A name that only contains the word, as /favorites-app does, is no cart. Nor is one that an administrator deletes.
  const segments = target.implied && method === 'GET' ? [] : target.segments;
  const places = segments
    .filter((_, at) => !NAMES_FOLLOW.test(segments[at - 1] ?? ''))
    .map((segment) => mention('', segment));
  const plain = places.filter(({ words }) => !/ (?!items?$|lines?$)/.test(words.replace(/^(shopping|my) /, '')));
  const isAbout = !OWN_OBJECT.test(label.words) && !/\badmin\b/.test(target.whole.words);
  const { stakes } = several ? { stakes: [] as Stake[] } : traits.surroundings();
  return Boolean(
    staking(
      isAbout
        ? [label, ...wire.filter((one) => one !== target.route || target.url.search), ...plain, form.identity]
        : [label],
      'replaceable',
    ) ??
      staking([label, warning], 'derived') ??
      (/^delete/.test(label.words) ? undefined : staking([label], 'applied')) ??
      staking([warning], 'undoable') ??
      (stakes.includes('undoable') && !stakes.includes('final')),
  );
}

/** The label, the request or the confirmation says so. */
export function statedDeletion({ label, verb, wire, warning }: Evidence): Phrase | undefined {
  const warned = verb && isReading(verb) ? [] : [warning];
  return saying([label, ...wire, ...warned], is('destroy'));
}

/** The objects with which each of these verbs loses data. */
const LOST_BY = {
  clear: ['records', 'settings', 'final'],
  cancel: ['commitment', 'membership', 'final'],
  close: ['membership'],
} as const satisfies Record<string, Stake[]>;

/** "Clear log" or "Close account". A verb that stands alone takes its object from `around`. */
function ends(said: Phrase, around: Phrase[]): boolean {
  const [ending] = ENDINGS.inWords(said.words);
  if (!ending || staking([said], 'applied')) return false;
  // In "Allow order cancellation" and "Show cancellations", another verb governs it.
  const [first = '', second] = said.words.split(' ');
  if (second && (first === 'set' || VERBS.inWords(first).some((verb) => verb === 'change' || isReading(verb))))
    return false;
  // A lone "Reset" on a settings page only resets the form.
  return LOST_BY[ending].some((stake) => staking(!second && stake !== 'settings' ? [said, ...around] : [said], stake));
}

/** "Clear" at /history, or "Confirm" at /bookings/7/cancel. In a search, "Clear all" only empties the boxes. */
export function ending({ label, wire, verb, traits, form, method, target, choice }: Evidence): Phrase | undefined {
  const [named] = ENDINGS.inWords(label.words);
  const searches = traits.query || (method === 'GET' && traits.asks);
  if (named === 'clear' && searches && /^\S+( all| results)?$/.test(label.words)) return undefined;
  // Alone, these labels are about the dialog or the boxes.
  const around = named === 'close' || (named === 'clear' && traits.asks) ? [] : [...wire, target.whole, form.heading];
  // The request speaks where the label names no operation.
  const own = choice ? [phrase("the menu choice's value", choice.value)] : wire;
  return [label, ...(verb || (searches && !choice) ? [] : own)].find((one) => ends(one, around));
}

/** A control with no verb of its own, whose icon, class or form says "delete", or that agrees to a question about it. */
export function impliedDeletion(evidence: Evidence): Phrase | undefined {
  const { verb, label, look, hints, several, traits, form, method, choice } = evidence;
  if (verb || choice || traits.query || label.verbs.some(is('adjust', 'edit'))) return undefined;
  if (!label.words && look.verbs.includes('trash')) return look;
  const agrees = label.verbs.includes('confirm');
  const hinted = saying(several ? [look] : [look, ...hints, traits.confirms], is('destroy'));
  if (hinted || form.fields.length > 2 || (!agrees && (several || method === 'GET' || traits.lists))) return hinted;
  if (form.heading.verbs.find(isTelling) === 'destroy') return form.heading;
  const { said, stakes } = traits.surroundings();
  const [doomed, final] = [said.verbs.includes('destroy') || stakes.includes('doomed'), stakes.includes('final')];
  return (doomed && final) || ((doomed || final) && (agrees || !traits.asks)) ? said : undefined;
}

/** The page warns that there is no way back from this, or from the "Restore" or "Import" that overwrites. */
export function finalWarning({ verb, warning, several, traits, form }: Evidence): Phrase | undefined {
  if (verb && (isReading(verb) || is('pay', 'buy')(verb))) return undefined;
  if (several || verb !== 'change' || form.fields.length > 2 || warning.text) return staking([warning], 'final');
  const { said, stakes } = traits.surroundings();
  return stakes.includes('final') && (said.verbs.includes('destroy') || stakes.includes('doomed')) ? said : undefined;
}

/** Where the effect depends on free text, it is the worst one. Saving the text does not run it. */
export const runsText = ({ traits, verb, label }: Evidence): boolean =>
  traits.code && (verb !== 'change' || label.verbs.includes('run'));
