import { isReading } from '../words/verbs.js';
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

export const impliedPayment: Rule = (signals) => {
  const { label, verb, traits, warning, several, submission } = signals;
  if (saying([warning], is('pay', 'buy')) || staking([warning], 'charged'))
    return verdict('payment', 'medium', warning);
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
  const priced = (verb === 'finish' || (verb === 'subscribe' && !traits.email)) && PRICE.test(said.text);
  return priced || stakes.includes('charged')
    ? verdict('payment', 'low', 'the text names a sum to be paid')
    : undefined;
};

/** An amount sent to /transfers, or the last step of a checkout. */
export const movesMoney: Rule = (signals) => {
  const { label, verb, traits, submission } = signals;
  const { form, method, target } = submission;
  if (method === 'GET' || stopsShort(signals) || label.verbs.includes('onward')) return undefined;
  const funds = traits.amount ? staking([label, target.whole, form.heading, form.identity], 'funds') : undefined;
  if (funds) return verdict('payment', 'medium', `it takes an amount, and ${quote(funds)}`);
  const concludes =
    (verb ?? label.verbs[0]) === 'finish' ||
    label.verbs.includes('confirm') ||
    target.route.verbs.some(is('confirm', 'finish')) ||
    target.route.words === 'order';
  if (concludes && target.whole.verbs.includes('checkout'))
    return verdict('payment', 'medium', 'it concludes a checkout');
  return label.words === 'order' && !traits.lists ? verdict('payment', 'low', label) : undefined;
};
