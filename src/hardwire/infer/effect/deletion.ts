import { type Phrase, phrase } from '../operations/phrase.js';
import { ENDINGS } from '../words/ending.js';
import type { Stake } from '../words/nouns.js';
import { isMutating, isReading, isTelling, VERBS, type Verb } from '../words/verbs.js';
import { is, type Signals, saying, staking } from './signals.js';
import { quote, type Rule, type Verdict, verdict } from './verdict.js';

interface Circumstances {
  label: Phrase;
  warning: Phrase;
  wire: Phrase[];
  /** What the operation is about: its whole address, its form's markup. */
  around: Phrase[];
  /** Only the method says "delete", as REST has it for signing out and unfollowing too. */
  byMethod: boolean;
}

/** Lifting a ban deletes its record, and nothing else. */
const LIFTS = /^un ?(ban|block|mute|follow|watch|pin|star|like|lock)\b/;

/** Where the page shows that what goes can be put back. */
function wayBack({ label, warning, wire, around, byMethod }: Circumstances): Phrase | undefined {
  const named = label.verbs.find(isTelling);
  if (
    (is('logout', 'trash')(named) && !label.verbs.includes('and')) ||
    LIFTS.test(label.words) ||
    (byMethod && (named === 'retract' || /^restore/.test(label.words)))
  )
    return label;
  // "Delete" that sends action=trash moves to the trash, but "Empty trash" and DELETE /trash/7 do not.
  const trashing =
    !saying(wire, is('destroy')) && !/^empty/.test(label.words) && saying(wire.slice(0, -1), is('trash'));
  return (
    // A customer's cart is replaceable to the customer, not to the administrator who deletes it.
    staking(
      around.some(({ words }) => /\badmin\b/.test(words)) ? [label] : [label, ...wire, ...around],
      'replaceable',
    ) ??
    staking([label, warning], 'derived') ??
    (/^delete/.test(label.words) ? undefined : staking([label], 'applied')) ??
    staking([warning, ...around], 'undoable') ??
    (byMethod && !named ? saying(wire, is('logout')) : undefined) ??
    (trashing || undefined)
  );
}

/** Takes a word for deleting at its word, unless the page shows a way back. */
export function deletion(said: Phrase, circumstances: Circumstances): Verdict {
  const { label, warning, wire } = circumstances;
  if (staking([label, warning, ...wire], 'final')) return verdict('destructive', 'high', said);
  const back = wayBack(circumstances);
  if (back) return verdict('write', 'medium', `what it takes away can be put back: ${quote(back)}`);
  return verdict('destructive', said === label ? 'high' : 'medium', said);
}

function deletionIn({ label, warning, wire, submission, several, traits }: Signals, said: Phrase): Verdict {
  const { form, target, method } = submission;
  const around = target.implied && method === 'GET' ? [form.identity] : [target.whole, form.identity];
  const byMethod = form.override === 'DELETE' && said !== label && said.words === 'delete';
  const judged = deletion(said, { label, warning, wire, around, byMethod });
  if (judged.kind !== 'destructive' || several || staking([label, warning], 'final')) return judged;
  const { stakes } = traits.surroundings();
  const undoable = stakes.includes('undoable') && !stakes.includes('final');
  return undoable ? verdict('write', 'low', 'the text says that what goes can be restored') : judged;
}

/** Many languages have one word for "clear" and "delete", so the button's name has to tell them apart. */
function emptiesSearchBox({ label, pressed, wire, traits, submission: { form, method } }: Signals): boolean {
  const plain = method === 'GET' && !form.hasToken && traits.query && form.fields.length === 1;
  return plain && /^(clear|reset)$/.test(pressed.words) && !label.words.includes(' ') && !saying(wire, isMutating);
}

/** The label, the button's name, the action or the address says so. This outranks every sign of a read. */
export const statedDeletion: Rule = (signals) => {
  const said = saying([signals.label, ...signals.wire], is('destroy'));
  if (said && emptiesSearchBox(signals)) return verdict('read', 'medium', 'it empties a search box');
  return said && deletionIn(signals, said);
};

export const warnedDeletion: Rule = (signals) => {
  const { warning, verb } = signals;
  if (verb && isReading(verb)) return undefined;
  if (warning.verbs.includes('destroy')) return deletionIn(signals, warning);
  return staking([warning], 'final') && !is('pay', 'buy', 'finish')(verb)
    ? verdict('destructive', 'medium', warning)
    : undefined;
};

const governs = (verb: Verb): boolean => verb === 'change' || isReading(verb);

/** The objects with which each of these verbs loses data. */
const LOST_BY = {
  clear: ['records', 'settings', 'final'],
  cancel: ['commitment', 'membership', 'final'],
  close: ['membership'],
} as const satisfies Record<string, Stake[]>;

/** "Clear log" or "Close account". A verb that stands alone takes its object from `around`. */
export function ends(said: Phrase, around: Phrase[]): boolean {
  const [ending] = ENDINGS.inWords(said.words);
  if (!ending || staking([said], 'applied')) return false;
  // In "Allow order cancellation" and "Show cancellations", another verb governs it.
  const [first = '', second] = said.words.split(' ');
  if (second && (first === 'set' || VERBS.inWords(first).some(governs))) return false;
  // A lone "Reset" on a settings page only resets the form.
  return LOST_BY[ending].some((stake) => staking(!second && stake !== 'settings' ? [said, ...around] : [said], stake));
}

/** "Clear" at /history, or "Confirm" at /bookings/7/cancel. In a search, "Clear all" only empties the boxes. */
export const ending: Rule = (signals) => {
  const { label, wire, verb, traits, submission } = signals;
  const { form, method, target, choice } = submission;
  const [named] = ENDINGS.inWords(label.words);
  const searches = traits.query || (method === 'GET' && traits.asks);
  if (named === 'clear' && searches && /^\S+( all| results)?$/.test(label.words)) return undefined;
  // Alone, these labels are about the dialog or the boxes.
  const around = named === 'close' || (named === 'clear' && traits.asks) ? [] : [...wire, target.whole, form.heading];
  // The request speaks where the label names no operation.
  const own = choice ? [phrase("the menu choice's value", choice.value)] : wire;
  const sent = verb || (searches && !choice) ? [] : own;
  const said = [label, ...sent].find((one) => ends(one, around));
  if (!said) return undefined;
  return named === 'clear' ? deletionIn(signals, said) : verdict('destructive', 'medium', said);
};

/** A button with no verb of its own, whose icon, class or form says "delete". */
export const hintedDeletion: Rule = (signals) => {
  const { verb, label, look, hints, several, traits, submission } = signals;
  if (verb || submission.choice || label.verbs.some(is('adjust', 'edit')) || traits.query) return undefined;
  if (!label.words && look.verbs.includes('trash')) return deletionIn(signals, look);
  if (traits.confirmsDeletion && !several)
    return verdict('destructive', 'medium', 'it asks for a tick to confirm a deletion');
  const said = saying(several ? [look] : [look, ...hints], is('destroy'));
  return said && deletionIn(signals, said);
};

/** Words that are no order to delete elsewhere in prose. */
const ASKS_TO_ERASE = /\b(want|wish|like) to (empty|drop|flush|prune|overwrite) (the|this|these|all)\b/;

/** A question about deleting, little to fill in, and a button that only agrees. */
export const confirmedDeletion: Rule = (signals) => {
  const { verb, label, several, traits, submission } = signals;
  const { form, method } = submission;
  const agrees = label.verbs.includes('confirm');
  if (
    verb ||
    traits.query ||
    (traits.lists && !agrees) ||
    form.fields.length > 2 ||
    label.verbs.some(is('adjust', 'edit'))
  )
    return undefined;
  if (!agrees && (several || method === 'GET')) return undefined;
  if (form.heading.verbs.find(isTelling) === 'destroy') return deletionIn(signals, form.heading);
  const { said, stakes } = traits.surroundings();
  const final = stakes.includes('final');
  const losing =
    said.verbs.includes('destroy') || stakes.includes('doomed') || ASKS_TO_ERASE.test(said.words)
      ? agrees || !traits.asks || final
      : final && (agrees || !traits.asks);
  return losing ? deletionIn(signals, said) : undefined;
};

/** "Restore" or "Import" under a warning that it overwrites for good. */
export const overwriting: Rule = ({ verb, several, traits, submission }) => {
  if (several || verb !== 'change' || submission.form.fields.length > 2) return undefined;
  const { said, stakes } = traits.surroundings();
  const loses = said.verbs.includes('destroy') || /overwrit|replace|be lost|uberschr|ecras|перезапи/.test(said.words);
  return loses && stakes.includes('final') ? verdict('destructive', 'low', said) : undefined;
};

/** What a button beside an SQL box would have to run the text to show. */
const OUTPUT = /\b(results?|rows?|records?|data|query|plan|output)\b/;

/** Where the effect depends on free text, it is the worst one. Saving the text does not run it. */
export const runsText: Rule = ({ traits, verb, label, pressed, several }) => {
  const showsOther =
    several &&
    pressed.words !== '' &&
    is('view', 'compute')(verb) &&
    label.words.includes(' ') &&
    !OUTPUT.test(label.words);
  const spared = (verb === 'change' || showsOther) && !label.verbs.includes('run');
  return traits.code && !spared
    ? verdict('destructive', 'medium', 'it runs the text of a box, which can do anything')
    : undefined;
};
