import { type Phrase, SILENCE } from '../operations/phrase.js';
import type { Submission } from '../operations/submissions.js';
import type { Odds } from '../purpose/model.js';
import { STAKES, type Stake } from '../words/nouns.js';
import { isReading, isTelling, type Verb } from '../words/verbs.js';
import type { Traits } from './traits.js';

/** All that bears on one operation's effect. */
export interface Signals {
  submission: Submission;
  traits: Traits;
  odds: Odds;
  /** The form has other operations too, so what it says as a whole may be about those. */
  several: boolean;
  /** What the user reads: the menu's choice, or else the button. */
  label: Phrase;
  /** The label's first verb that names an operation. In "Search comments" the second is only a noun. */
  verb: Verb | undefined;
  /** The button's name and value. */
  pressed: Phrase;
  /** What the server reads: the button's name and value, the hidden action, the route. */
  wire: Phrase[];
  /** The button's id, class and icon. */
  look: Phrase;
  /** The form's markup, and the page's own address where the form is sent back to it. */
  hints: Phrase[];
  /** The question asked before it runs. */
  warning: Phrase;
}

export const saying = (phrases: Phrase[], test: (verb: Verb) => boolean): Phrase | undefined =>
  phrases.find(({ verbs }) => verbs.some(test));

export const is =
  (...wanted: Verb[]) =>
  (verb: Verb | undefined): boolean =>
    wanted.includes(verb as Verb);

export const staking = (phrases: Phrase[], stake: Stake): Phrase | undefined =>
  phrases.find(({ words }) => words && STAKES.inWords(words).includes(stake));

/** The model's probability that the form has one of the six purposes that always mutate. */
export const mutationOdds = ({ odds }: Signals): number => 1 - odds.search - odds.other;

export const isPlainlySearch = ({ odds, submission }: Signals): boolean =>
  odds.search > 0.95 && submission.method === 'GET';

export function signalsOf(submission: Submission, traits: Traits, odds: Odds, several: boolean): Signals {
  const { form, choice, target, method } = submission;
  const button = submission.button ?? form.idleButtons.find(({ label }) => !label.verbs.includes('cancel'));
  const label = choice?.said ?? button?.label ?? SILENCE;
  const verb = label.verbs.find(isTelling);
  const pressed = button?.wire ?? SILENCE;
  // A button or menu that sends a value under the hidden action's name replaces it.
  const hidden = form.selections.filter(
    ({ control: { name } }) => name !== button?.control.name && name !== choice?.control.name,
  );
  // A menu with no neutral entry acts whichever button is pressed.
  const resting = choice
    ? []
    : form.menus.flatMap((menu) => menu.choices.filter(({ value }) => value === menu.resting?.value));
  const wire = [pressed, ...[...hidden, ...resting].map(({ said }) => said), traits.flags];
  const hints = [form.identity];
  if (!target.implied) wire.push(target.route);
  else if (method === 'POST' && (!traits.asks || label.verbs.includes('confirm')) && form.fields.length <= 2)
    hints.push(target.route);
  const formsOwn = several && verb && (isReading(verb) || choice) ? SILENCE : form.warning;
  const warning = button?.warning.text && !(choice && verb) ? button.warning : formsOwn;
  return {
    submission,
    traits,
    odds,
    several,
    label,
    verb,
    pressed,
    wire,
    look: button?.look ?? SILENCE,
    hints,
    warning,
  };
}
