import type { Phrase } from '../operations/phrase.js';
import { SILENCE } from '../operations/phrase.js';
import type { Submission } from '../operations/submissions.js';
import type { Odds } from '../purpose/model.js';
import { STAKES, type Stake } from '../words/nouns.js';
import { isMutating, isReading, type Verb } from '../words/verbs.js';
import type { Traits } from './traits.js';

/** All that bears on one operation's effect, from the most particular to the most general. */
export interface Signals {
  submission: Submission;
  traits: Traits;
  odds: Odds;
  /** What the user reads: the menu's choice, or else the button. */
  label: Phrase;
  /** What the server reads: the button's name and value, the hidden action, the route. */
  wire: Phrase[];
  /** The button's markup, the form's, and the page's own address. */
  hints: Phrase[];
  warning: Phrase;
  /** The label names an operation, as "Submit" does not. */
  specific: boolean;
}

export const saying = (phrases: Phrase[], test: (verb: Verb) => boolean): Phrase | undefined =>
  phrases.find(({ verbs }) => verbs.some(test));

export const is =
  (...wanted: Verb[]) =>
  (verb: Verb): boolean =>
    wanted.includes(verb);

export const staking = (phrases: Phrase[], stake: Stake): Phrase | undefined =>
  phrases.find(({ words }) => words && STAKES.inWords(words).includes(stake));

export function signalsOf(submission: Submission, traits: Traits, odds: Odds): Signals {
  const { form, choice, target, method } = submission;
  const button = submission.button ?? form.idleButtons.find(({ label }) => !label.verbs.includes('cancel'));
  const label = choice?.said ?? button?.label ?? SILENCE;
  // A button that sends a value under the hidden action's name replaces it.
  const selections = form.selections.filter(({ control }) => control.name !== button?.control.name);
  // A menu with no neutral entry acts whichever button is pressed.
  const resting = choice
    ? []
    : form.menus.flatMap((menu) => menu.choices.filter(({ value }) => value === menu.resting?.value));
  const wire = [button?.wire ?? SILENCE, ...[...selections, ...resting].map(({ said }) => said), traits.flags];
  const hints = [button?.look ?? SILENCE, form.identity];
  if (!target.implied) wire.push(target.route);
  else if (method === 'POST') hints.push(target.route);
  const warning = button?.warning.text
    ? button.warning
    : form.buttons.length > 1 && label.verbs.some(isReading)
      ? SILENCE
      : form.warning;
  const specific = label.verbs.some((verb) => isMutating(verb) || isReading(verb));
  return { submission, traits, odds, label, wire, hints, warning, specific };
}
