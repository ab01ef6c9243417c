import type { Phrase } from '../operations/phrase.js';
import { isMutating, isReading, type Verb } from '../words/verbs.js';
import { is, type Signals, saying, staking } from './signals.js';
import { type Verdict, verdict } from './verdict.js';

const PRICE = /\p{Sc}\s?\d|\d\s?(\p{Sc}|(eur|usd|gbp|chf|pln|sek|kr|zł|руб|грн|tl)(?!\p{L})|円|元|원)/iu;

/** The first verb that names an operation: "Save and remove later" saves. */
const leadingVerb = ({ verbs }: Phrase): Verb | undefined => verbs.find((verb) => isMutating(verb) || isReading(verb));

/** Takes a word for deleting at its word, unless what goes can be put back. */
export function deletion(said: Phrase, label: Phrase, context: Phrase[], sure: boolean): Verdict {
  const final = staking([label, ...context], 'final');
  if (final) return verdict('destructive', 'high', final === label ? label : said);
  const mild = staking([label, ...context], 'replaceable') ?? staking(context, 'undoable');
  if (mild)
    return verdict('write', 'medium', `what it takes away can be put back: ${verdict('write', 'low', mild).reason}`);
  const undoing = saying([label], is('retract', 'logout')) ?? saying(context, is('logout'));
  if (undoing && (undoing !== label || leadingVerb(label) !== 'destroy')) return verdict('write', 'medium', undoing);
  return verdict('destructive', sure ? 'high' : 'medium', said);
}

export function destroys({ label, wire, hints, warning, specific, traits, submission }: Signals): Verdict | undefined {
  const { form, target, method, choice } = submission;
  const context = [warning, ...wire, ...(target.implied ? [] : [target.whole]), form.identity];
  const stated = saying([label, ...wire], is('destroy'));
  if (stated) {
    const judged = deletion(stated, label, context, stated === label);
    const trashed = judged.kind === 'destructive' && !staking([label, warning], 'final');
    if (trashed && form.buttons.length === 1 && !choice && traits.surroundings().stakes.includes('undoable')) {
      return verdict('write', 'low', 'the text says that it can be restored');
    }
    // "Delete" that sends action=trash moves to the trash.
    const sent = [wire[0] as Phrase, ...form.selections.map(({ said }) => said)];
    if (
      trashed &&
      sent.some(({ words }) => /^(\w+ )?trash$/.test(words) && !/empty|delete/.test(words)) &&
      !saying(wire, is('destroy')) &&
      !/empty/.test(label.words)
    ) {
      return verdict('write', 'low', 'it sends the action "trash"');
    }
    return judged;
  }
  if (label.verbs.some(isReading)) return undefined;
  if (saying([warning], is('destroy')) && !(choice && specific)) return deletion(warning, label, context, false);
  if (staking([warning], 'final') && !choice) return verdict('destructive', 'medium', warning);
  if (specific || choice) return undefined;

  const hinted = saying(form.buttons.length > 1 ? hints.slice(0, 1) : hints, is('destroy'));
  if (hinted && (method === 'POST' || !traits.query)) return deletion(hinted, label, context, false);
  // A confirmation page: a question, little to fill in, and a button that only agrees.
  if ((method === 'GET' && !label.verbs.includes('confirm')) || form.fields.length > 2 || traits.query)
    return undefined;
  const { said, stakes } = traits.surroundings();
  if (stakes.includes('undoable')) return undefined;
  if (leadingVerb(form.heading) === 'destroy') return deletion(form.heading, label, [...context, form.heading], false);
  const agrees = label.verbs.includes('confirm') || form.fields.length === 0;
  if (agrees && said.verbs.includes('destroy')) return deletion(said, label, [...context, said], false);
  return undefined;
}

export function pays({ label, wire, hints, warning, specific, traits, submission }: Signals): Verdict | undefined {
  const { form, target } = submission;
  const leading = leadingVerb(label);
  const reads = leading !== undefined && isReading(leading);
  // "Download purchase report" and "Save payment method" only mention paying.
  if (label.verbs.includes('pay') && leading !== 'checkout' && leading !== 'cart' && !reads)
    return verdict('payment', 'high', label);
  const sent = saying(wire, is('pay'));
  const several = form.buttons.length > 1;
  if (sent && (sent === wire[0] || !(several && specific && !reads))) return verdict('payment', 'medium', sent);
  if (reads || leading === 'cart' || leading === 'retract' || leading === 'login') return undefined;

  const sideStep =
    several && (leading === 'change' || label.verbs.includes('adjust') || staking([label], 'replaceable'));
  const stores =
    (leading === 'change' || label.verbs.includes('adjust')) &&
    !/complete|finish|transfer|send|upgrade/.test(label.words);
  const advances = leading === 'checkout' && /\b(to|review|zur|vers)\b/.test(label.words);
  if (traits.card && !stores && !advances) return verdict('payment', 'high', 'it takes card data');
  if (PRICE.test(label.text) && !advances && !/^add\b/.test(label.words)) return verdict('payment', 'medium', label);
  const bought = saying([label, ...wire], is('buy'));
  if (bought && !sideStep) {
    const filling =
      saying([...wire, ...hints, target.whole], is('cart')) ??
      staking([...wire, target.whole, form.identity], 'replaceable');
    return filling
      ? verdict('write', 'medium', filling)
      : verdict('payment', bought === label ? 'medium' : 'low', bought);
  }
  if (
    submission.method === 'GET' ||
    sideStep ||
    advances ||
    (label.verbs.includes('proceed') && /continue|next|weiter|suivant/.test(label.words))
  )
    return undefined;
  if (traits.money && !stores) return verdict('payment', 'medium', 'it asks how or whom to pay');
  if (saying([warning], is('pay')) || staking([warning], 'charged')) return verdict('payment', 'medium', warning);
  if (!stores && traits.surroundings().stakes.includes('charged') && leading !== 'checkout') {
    return verdict('payment', 'low', 'the text names a sum to be paid');
  }
  return undefined;
}
