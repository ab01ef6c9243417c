import { STAKES } from '../words/nouns.js';
import { is, type Phrase, saying, staking } from '../words/phrase.js';
import { isReading, VERBS } from '../words/verbs.js';
import type { Evidence } from './evidence.js';

const PRICE = /\p{Sc}\s?\d|\d\s?(\p{Sc}|(eur|usd|gbp|chf|pln|sek|kr|zł|руб|грн|tl)(?!\p{L})|円|元|원)/iu;
/** What is cancelled like an order, but costs nothing to start. */
const UNPAID = /\b(jobs?|tickets?|invit\w*|appointments?|termin)\b/;
/** Articles and possessives are no longer than this in most languages. */
const MAX_PARTICLE = 3;

/** The label names something short of paying: storing a card, applying a coupon, going on to review. */
export function stopsShort({ verb, label, several }: Evidence): boolean {
  if (verb)
    return !is('pay', 'buy', 'finish', 'checkout', 'register', 'subscribe')(verb) && !label.verbs.includes('and');
  return (
    label.verbs.some(is('adjust', 'edit', 'cancel')) ||
    (several && (/^apply/.test(label.words) || Boolean(staking([label], 'applied'))))
  );
}

/** The label, the request or the confirmation says to pay. In "View refund" and "Save payout" the word is a noun. */
export function statedPayment({ label, verb, wire, pressed, several, warning }: Evidence): Phrase | undefined {
  if (verb === 'advance') return undefined;
  const mentions =
    ((verb && isReading(verb)) || /^(save|update|edit|change|request) /.test(label.words)) &&
    !label.verbs.includes('and');
  if (label.verbs.includes('pay')) return mentions ? undefined : label;
  // "Apply coupon" is sent to the same address as "Pay".
  const aside = several && verb !== undefined && !isReading(verb) && !is('buy', 'finish')(verb);
  return (
    saying(aside ? [pressed] : wire, is('pay')) ?? saying([warning], is('pay', 'buy')) ?? staking([warning], 'charged')
  );
}

/** "Buy" commits an order, unless the request shows that it only fills a cart. An estate agent's search lives at /buy. */
export function purchase(evidence: Evidence): Phrase | undefined {
  const { label, verb, wire, look, hints, likeness, target, traits } = evidence;
  const said = verb === 'buy' ? label : saying(wire, is('buy'));
  if (!said || (said !== label && stopsShort(evidence) && (said === target.route || !verb || !isReading(verb))))
    return undefined;
  const around = [...wire, target.whole, ...hints];
  const fills = traits.fillsCart || saying([...around, look], is('cart')) || staking(around, 'replaceable');
  return fills || (said === target.route && likeness.search > 0.5) ? undefined : said;
}

/** A label that is only a verb for committing and a word for the deal. "Confirm payment method" says more. */
export function concludesDeal({ label, verb, method }: Evidence): Phrase | undefined {
  if ((verb && verb !== 'finish') || method === 'GET' || UNPAID.test(label.words) || /^[a-z]*$/.test(label.words))
    return undefined;
  const commits = label.verbs.some(is('finish', 'confirm', 'send', 'run')) || /^(submit|valider) /.test(label.words);
  const isKnown = (word: string): boolean =>
    word.length <= MAX_PARTICLE || VERBS.inWords(word).length + STAKES.inWords(word).length > 0;
  if (!commits || !label.words.split(' ').every(isKnown)) return undefined;
  return staking([label], 'purchase') ?? staking([label], 'funds') ?? staking([label], 'commitment');
}

/** The sign of money in what the form asks or shows, where nothing says to pay. */
export function impliedPayment(evidence: Evidence): string | false {
  const { label, verb, traits, form, method, target } = evidence;
  if (/ for \p{Sc}\s?\d/u.test(label.text) && /^(get|unlock|join|upgrade) /.test(label.words))
    return 'its label names a price';
  if (stopsShort(evidence)) return false;
  if (traits.card) return 'it takes card data';
  if (verb !== 'checkout' && PRICE.test(label.text) && !traits.query) return 'its label names a price';
  if (method === 'GET' || label.verbs.includes('onward')) return false;
  if (traits.money || (traits.amount && staking([label, target.whole, form.heading, form.identity], 'funds')))
    return 'it asks how, whom or how much to pay';
  const concludes = saying([label, target.route], is('confirm', 'finish')) || target.route.words === 'order';
  if (concludes && target.whole.verbs.includes('checkout')) return 'it concludes a checkout';
  if (/^(order|bid|place)$/.test(label.words) && !traits.lists) return 'it places an order';
  if (verb === 'checkout' || traits.query || !(verb || label.verbs.some(is('confirm', 'proceed', 'send'))))
    return false;
  const { said, stakes } = traits.surroundings();
  // A newsletter may promise a discount, so a price counts beside "Subscribe" only if no address is asked for.
  const buys =
    verb === 'finish' ||
    (verb === 'subscribe' && !traits.email) ||
    (!verb && /^(orders?|checkout)$/.test(target.route.words));
  const offersPrices = form.fields
    .slice(0, 8)
    .some(({ options }) => options.slice(0, 4).some((option) => PRICE.test(option.label)));
  return (
    ((buys && (PRICE.test(said.text) || offersPrices)) || stakes.includes('charged')) &&
    'the text names a sum to be paid'
  );
}
