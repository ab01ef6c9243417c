import { isWeb } from '../page/address.js';
import { isMutating, isReading } from '../words/verbs.js';
import { destroys, pays } from './commitments.js';
import { is, type Signals, saying } from './signals.js';
import { type Verdict, verdict } from './verdict.js';

type Rule = (signals: Signals) => Verdict | undefined;

/** How likely a search must be before the model alone may call a form a read. */
const SURE_SEARCH = { GET: 0.5, POST: 0.8 } as const;

/** The model's probability that the form is one of the six sorts that always mutate. */
const mutationOdds = ({ odds }: Signals): number => 1 - odds.search - odds.other;

const runsText: Rule = ({ traits, label }) =>
  traits.code && !label.verbs.some(is('preview', 'change'))
    ? verdict('destructive', 'medium', 'it runs the text of a box, which can do anything')
    : undefined;

const labelMutates: Rule = ({ label, traits, submission, odds }) => {
  const [first] = label.verbs.filter((verb) => isMutating(verb) || isReading(verb));
  if (!label.verbs.some(isMutating)) return undefined;
  // In "Search comments" and "Export subscribers" the second word is a noun.
  const joined = /\b(and|und|et|y|e|en|i|и)\b/.test(label.words) || /[&+]/.test(label.text);
  if (
    first &&
    isReading(first) &&
    !joined &&
    !label.verbs.includes('recover') &&
    !(traits.password && first !== 'preview')
  )
    return undefined;
  if (
    label.verbs.includes('search') &&
    traits.query &&
    odds.search > 0.9 &&
    !label.verbs.includes('change') &&
    submission.method === 'GET'
  )
    return undefined;
  return verdict('write', 'high', label);
};

const previews: Rule = (signals) => {
  const { label, traits, submission } = signals;
  if (!label.verbs.includes('preview') || saying(signals.wire.slice(0, 1), is('change'))) return undefined;
  // A download in exchange for an address signs the visitor up.
  const alone = submission.form.buttons.length < 2 && !submission.choice;
  if (alone && (traits.email || traits.password)) return verdict('write', 'low', 'it asks who the user is');
  return verdict('read', 'medium', label);
};

const formMutates: Rule = ({ submission, traits, label, warning }) => {
  const { form, target } = submission;
  if (target.url.protocol === 'mailto:') return verdict('write', 'high', 'it sends mail');
  if (traits.password) return verdict('write', 'high', 'it takes a password');
  if (form.override && form.override !== 'GET' && form.override !== 'POST') {
    return verdict('write', 'high', `it overrides the method with ${form.override}`);
  }
  if (warning.text) return verdict('write', 'medium', 'it asks for confirmation');
  if (traits.card) return verdict('write', 'medium', 'it takes card data');
  return traits.deletes && !label.verbs.includes('search')
    ? verdict('write', 'low', 'one of its fields deletes')
    : undefined;
};

const labelReads: Rule = (signals) => {
  const { label, wire, traits, submission } = signals;
  if (!label.verbs.some(isReading)) return undefined;
  const searches = label.verbs.includes('search');
  const several = submission.form.buttons.length > 1 || submission.choice !== undefined;
  const against = wire.find(
    ({ verbs }) => verbs.some(is('change', 'retract', 'cart', 'logout', 'recover')) && !verbs.some(isReading),
  );
  if (against && (against !== submission.target.route || !several)) return verdict('write', 'low', against);
  if (!several && (traits.email || traits.composes || !searches) && mutationOdds(signals) > 0.6) return undefined;
  return verdict('read', searches ? 'high' : 'medium', label);
};

const wireDecides: Rule = (signals) => {
  const { wire, hints, odds, traits, submission } = signals;
  const several = submission.form.buttons.length > 1;
  if (submission.choice) return verdict('write', 'low', "it carries out a menu's choice");
  for (const said of several ? [wire[0], hints[0], ...wire.slice(1)] : wire) {
    if (!said) continue;
    if (said.verbs.some(isMutating) && !said.verbs.includes('search')) {
      // A search may live at /contacts or /register of companies, and its button may be named "post".
      const topic = !said.verbs.some(is('change', 'retract', 'logout', 'cart'));
      if (!(odds.search > (topic ? 0.7 : 0.95) && traits.query)) return verdict('write', 'medium', said);
    } else if (said.verbs.some(is('search', 'preview')) && !said.verbs.some(isMutating) && !traits.composes) {
      if (mutationOdds(signals) < (several && !traits.email ? 0.9 : 0.4)) return verdict('read', 'medium', said);
    }
  }
  return undefined;
};

const modelDecides: Rule = (signals) => {
  const { odds, submission, traits } = signals;
  const percent = (probability: number): string => `${Math.round(100 * probability)}%`;
  if (traits.scripted && !traits.query) return verdict('write', 'medium', 'a script sends it by a method that mutates');
  if (odds.search > SURE_SEARCH[submission.method] && !traits.composes) {
    return verdict(
      'read',
      odds.search > 0.9 && submission.method === 'GET' ? 'high' : 'medium',
      `it looks like a search (${percent(odds.search)})`,
    );
  }
  const mutation = mutationOdds(signals);
  return mutation > 0.7
    ? verdict('write', 'medium', `it looks like a form that sends or stores (${percent(mutation)})`)
    : undefined;
};

const plainQuery: Rule = (signals) => {
  const { submission, traits, label, hints } = signals;
  const { form, method, target } = submission;
  if (traits.email || traits.composes || saying(hints, isMutating) || label.verbs.some(is('confirm', 'run')))
    return undefined;
  if (traits.lists && (method === 'GET' || traits.query))
    return verdict('read', 'medium', 'its fields only narrow or order a list');
  // Without a method or an address, a form is usually sent by a script, to anywhere.
  const declared = isWeb(target.url) && (!target.implied || form.element.attrs.some(({ name }) => name === 'method'));
  if (method === 'GET' && declared && !form.hasToken && mutationOdds(signals) < 0.5) {
    return verdict('read', 'low', 'it is sent by GET, and nothing says that it changes anything');
  }
  return undefined;
};

/** The first rule that answers decides. Every rule that can say `read` comes after those for grave effects. */
const RULES: readonly Rule[] = [
  destroys,
  pays,
  runsText,
  labelMutates,
  previews,
  formMutates,
  labelReads,
  wireDecides,
  modelDecides,
  plainQuery,
];

export function judge(signals: Signals): Verdict {
  for (const rule of RULES) {
    const decided = rule(signals);
    if (decided) return decided;
  }
  return verdict('write', 'low', 'nothing shows that it only reads');
}
