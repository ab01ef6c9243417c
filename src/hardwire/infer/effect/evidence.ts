import type { Button } from '../operations/button.js';
import { GUARD } from '../operations/links.js';
import { isSelectorName } from '../operations/selector.js';
import type { Submission } from '../operations/submissions.js';
import { type Phrase, phrase, SILENCE } from '../words/phrase.js';
import { isReading, isTelling, type Verb } from '../words/verbs.js';
import { isHelper, type Traits } from './traits.js';

/** How likely the purpose model finds it that the form searches, and that it has a purpose that always mutates. */
export interface Likeness {
  search: number;
  sends: number;
}

/** All that bears on the effect of one press, of a form's button, a link or a script's control alike. */
export interface Evidence extends Submission {
  traits: Traits;
  likeness: Likeness;
  /** The form has other operations too, so what it says as a whole may be about those. */
  several: boolean;
  /** It is not sent by GET, or it carries a token against forged requests. */
  guarded: boolean;
  /** What the user reads: the menu's choice, or else the control. */
  label: Phrase;
  /** The label's first verb that names an operation. In "Search comments" the second is only a noun. */
  verb: Verb | undefined;
  /** The control's name and value, or its handler. */
  pressed: Phrase;
  /** What the server reads: the control's name and value, the hidden action, the method, the route. */
  wire: Phrase[];
  /** The control's id, class and icon. */
  look: Phrase;
  /** The form's markup, and the page's own address where the form is sent back to it. */
  hints: Phrase[];
  /** The question asked before it runs. */
  warning: Phrase;
}

export function evidenceOf(submission: Submission, traits: Traits, likeness: Likeness, several: boolean): Evidence {
  const { form, choice, target, method, override, extras = [] } = submission;
  // A script's button speaks for a form that has no other, unless it only helps to fill in one of its fields.
  const speaks = (one: Button): boolean =>
    !one.label.verbs.includes('cancel') && (!isHelper(one, form) || traits.query || traits.lists);
  const button = submission.button ?? form.idleButtons.find(speaks);
  const guarded = method !== 'GET' || form.hasToken || target.tokens.some((name) => GUARD.test(name));
  const pressed = button?.wire ?? SILENCE;
  const shown = choice?.said ?? button?.label ?? SILENCE;
  // Many languages have one word for "clear" and "delete", so the button's name has to tell them apart.
  const emptiesBox = !guarded && traits.query && form.fields.length === 1 && /^(clear|reset)$/.test(pressed.words);
  const label: Phrase = emptiesBox && !choice && !shown.words.includes(' ') ? { ...shown, verbs: ['search'] } : shown;
  const verb = label.verbs.find(isTelling);
  // A button or menu that sends a value under the hidden action's name replaces it.
  const hidden = form.selections.filter(
    ({ control: { name } }) => name !== button?.control.name && name !== choice?.control.name,
  );
  // A menu with no neutral entry acts whichever button is pressed.
  const resting = choice
    ? []
    : form.menus.flatMap((menu) => menu.choices.filter(({ value }) => value === menu.resting?.value));
  const wire = [pressed, ...[...hidden, ...resting].map(({ said }) => said), traits.flags];
  for (const [name, value = ''] of extras)
    if (isSelectorName(name) || name === '__EVENTARGUMENT') wire.push(phrase(`its ${name}`, value));
  if ((override ?? method) === 'DELETE') wire.push(phrase('the method', 'DELETE'));
  const hints = [form.identity];
  if (!target.implied) wire.push(target.route);
  else if (
    submission.via === 'form' &&
    method === 'POST' &&
    (!traits.asks || label.verbs.includes('confirm')) &&
    form.fields.length <= 2
  )
    hints.push(target.route);
  const formsOwn = several && verb && (isReading(verb) || choice) ? SILENCE : form.warning;
  const warning = button?.warning.text && !(choice && verb) ? button.warning : formsOwn;
  const look = button?.look ?? SILENCE;
  return { ...submission, traits, likeness, several, guarded, label, verb, pressed, wire, look, hints, warning };
}
