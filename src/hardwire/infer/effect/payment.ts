import { STAKES } from '../words/nouns.js';
import { isReading, VERBS } from '../words/verbs.js';
import { is, type Signals, saying, staking } from './signals.js';
import { quote, type Rule, verdict } from './verdict.js';

const PRICE = /\p{Sc}\s?\d|\d\s?(\p{Sc}|(eur|usd|gbp|chf|pln|sek|kr|zł|руб|грн|tl)(?!\p{L})|円|元|원)/iu;

/** The label names something short of paying: storing a card, applying a coupon, going on to review. */
function stopsShort({ verb, label }: Signals): boolean {
  if (verb)
    return !is('pay', 'buy', 'finish', 'checkout', 'register', 'subscribe')(verb) && !label.verbs.includes('and');
  return label.verbs.some(is('adjust', 'edit', 'cancel'));
}

/** The label, the button's name, the action or the address says so. This outranks every sign of a read. */
export const statedPayment: Rule = ({ label, verb, wire, pressed, several }) => {
  if (label.verbs.includes('pay') && verb !== 'advance') {
    // In "View refund" it is a noun, but a label that speaks of paying is never trusted to be a read.
    const mentions =
      ((verb !== undefined && isReading(verb)) || /^(save|update|edit|change|request) /.test(label.words)) &&
      !label.verbs.includes('and');
    return mentions ? verdict('write', 'low', label) : verdict('payment', 'high', label);
  }
  const said = saying(wire, is('pay'));
  // "Apply coupon" is sent to the same address as "Pay".
  const aside = said !== pressed && several && verb !== undefined && !isReading(verb) && !is('buy', 'finish')(verb);
  return said && !aside && verb !== 'advance' ? verdict('payment', 'medium', said) : undefined;
};

/** "Buy" commits an order, unless the request shows that it only fills a cart. */
export const purchase: Rule = (signals) => {
  const { label, verb, wire, look, hints, odds, submission } = signals;
  const said = saying([label, ...wire], is('buy'));
  if (!said || is('cart', 'advance')(verb)) return undefined;
  // An estate agent's search lives at /buy.
  const onlyRoute = said === submission.target.route;
  if (said === label ? verb !== 'buy' : stopsShort(signals) && (onlyRoute || !verb || !isReading(verb)))
    return undefined;
  if (onlyRoute && odds.search > 0.5) return undefined;
  if (signals.traits.fillsCart) return verdict('write', 'medium', 'a hidden field adds to the cart');
  const around = [...wire, submission.target.whole, ...hints];
  const filling = saying([...around, look], is('cart')) ?? staking(around, 'replaceable');
  return filling ? verdict('write', 'medium', filling) : verdict('payment', said === label ? 'medium' : 'low', said);
};

/** Articles and possessives are no longer than this in most languages. */
const MAX_PARTICLE = 3;
/** What is cancelled like an order, but costs nothing to start. */
const UNPAID = /\b(jobs?|tickets?|invit\w*|appointments?|termin)\b/;

/** A label that is only a verb for committing and a word for the deal. "Confirm payment method" says more. */
export const concludesDeal: Rule = ({ label, verb, submission }) => {
  if ((verb && verb !== 'finish') || submission.method === 'GET' || UNPAID.test(label.words)) return undefined;
  const commits = label.verbs.some(is('finish', 'confirm', 'send', 'run')) || /^(submit|valider) /.test(label.words);
  if (!commits || !(staking([label], 'purchase') ?? staking([label], 'funds') ?? staking([label], 'commitment')))
    return undefined;
  const isKnown = (word: string): boolean =>
    word.length <= MAX_PARTICLE || VERBS.inWords(word).length + STAKES.inWords(word).length > 0;
  // A lone "Transfer" is both, and may hand over anything.
  return !/^[a-z]+$/.test(label.words) && label.words.split(' ').every(isKnown) && !label.verbs.some(isReading)
    ? verdict('payment', 'medium', label)
    : undefined;
};

const offersPrices = ({ submission: { form } }: Signals): boolean =>
  form.fields.slice(0, 8).some(({ options }) => options.slice(0, 4).some(({ label }) => PRICE.test(label)));

export const impliedPayment: Rule = (signals) => {
  const { label, verb, traits, warning, several, submission } = signals;
  if (saying([warning], is('pay', 'buy')) || staking([warning], 'charged'))
    return verdict('payment', 'medium', warning);
  if (/ for \p{Sc}\s?\d/u.test(label.text) && /^(get|unlock|join|upgrade) /.test(label.words))
    return verdict('payment', 'medium', label);
  if (stopsShort(signals) || (several && !verb && (/^apply/.test(label.words) || staking([label], 'applied'))))
    return undefined;
  if (traits.card) return verdict('payment', 'high', 'it takes card data');
  if (verb !== 'checkout' && PRICE.test(label.text) && !traits.query) return verdict('payment', 'medium', label);
  if (submission.method === 'GET' || label.verbs.includes('onward')) return undefined;
  if (traits.money) return verdict('payment', 'medium', 'it asks how or whom to pay');
  if (verb === 'checkout' || traits.query) return undefined;
  const commits = verb !== undefined || label.verbs.some(is('confirm', 'proceed', 'send'));
  if (!commits) return undefined;
  const { said, stakes } = traits.surroundings();
  // A newsletter may promise a discount, so a price counts beside "Subscribe" only if no address is asked for.
  const priced =
    (verb === 'finish' || (verb === 'subscribe' && !traits.email)) && (PRICE.test(said.text) || offersPrices(signals));
  return priced || stakes.includes('charged')
    ? verdict('payment', 'low', 'the text names a sum to be paid')
    : undefined;
};

const TOTAL = /\b(total|totale|totaal|summe)\b|итого|合計|合计/i;

/** An amount sent to /transfers, or the last step of a checkout. */
export const movesMoney: Rule = (signals) => {
  const { label, verb, traits, submission } = signals;
  const { form, method, target } = submission;
  if (method === 'GET' || stopsShort(signals) || label.verbs.includes('onward')) return undefined;
  const funds = traits.amount ? staking([label, target.whole, form.heading, form.identity], 'funds') : undefined;
  if (funds) return verdict('payment', 'medium', `it takes an amount, and ${quote(funds)}`);
  if (
    traits.amount &&
    label.verbs[0] === 'send' &&
    form.fields.some(({ nameWords }) => /^(to|recipient)$/.test(nameWords))
  )
    return verdict('payment', 'low', 'it sends an amount to someone');
  const agrees = label.verbs.includes('confirm') || label.words === 'submit';
  if (agrees && /^(orders?|checkout)$/.test(target.route.words) && TOTAL.test(form.prose) && PRICE.test(form.prose))
    return verdict('payment', 'low', 'it confirms an order with a total');
  const concludes =
    (verb ?? label.verbs[0]) === 'finish' ||
    label.verbs.includes('confirm') ||
    target.route.verbs.some(is('confirm', 'finish')) ||
    target.route.words === 'order';
  if (concludes && target.whole.verbs.includes('checkout'))
    return verdict('payment', 'medium', 'it concludes a checkout');
  return /^(order|bid|place)$/.test(label.words) && !traits.lists ? verdict('payment', 'low', label) : undefined;
};
