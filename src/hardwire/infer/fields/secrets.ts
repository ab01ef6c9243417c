import { attribute } from '../page/element.js';
import { type Field, holds, takesText } from './field.js';

const SECRET_AUTOCOMPLETE = /(^|\s)(current-password|one-time-code|cc-(number|csc|exp|exp-month|exp-year))(\s|$)/i;

/** As in `credit_card[number]`, where the field's own name says nothing. */
const NESTED_CARD = /(?<!gift_?)card\]?[[.:$](number|num|no|code|verification_value)\]?$/i;

const autocomplete = ({ control }: Field): string => attribute(control.element, 'autocomplete') ?? '';

export function isCardData(field: Field): boolean {
  if (!takesText(field.control)) return false;
  return (
    holds(field, 'card') ||
    NESTED_CARD.test(field.control.name.slice(-60)) ||
    /cc-(number|csc)/i.test(autocomplete(field))
  );
}

/** A text box that asks for a password, as against one that asks where to send it. */
export function isPassword(field: Field): boolean {
  const { type } = field.control;
  if (type === 'password') return true;
  if (type !== 'text' && type !== 'tel' && type !== 'number') return false;
  const marked =
    /-password/i.test(autocomplete(field)) ||
    /^(password|passwd|pwd)$/i.test(attribute(field.control.element, 'id') ?? '');
  // Pages also put `new-password` on other boxes, to stop browsers from filling them in.
  if (marked && field.named.length === 0 && field.labelled.every((noun) => noun === 'password')) return true;
  const asksOther = (nouns: Field['named']): boolean => nouns.includes('email') || nouns.includes('query');
  if (field.named.includes('password')) return !asksOther(field.named) || field.nameWords.endsWith('password');
  const label = field.labelled;
  return label.includes('password') && !asksOther([...label, ...field.named]) && !/user|login/.test(field.nameWords);
}

/** Whether a field's value must stay out of traces and logs. */
export function isSecret(field: Field, besideCard: boolean): boolean {
  const { type } = field.control;
  if (type === 'checkbox' || type === 'radio') return false;
  if (isPassword(field) || isCardData(field) || SECRET_AUTOCOMPLETE.test(autocomplete(field))) return true;
  if (besideCard && holds(field, 'expiry')) return true;
  if (!takesText(field.control) || holds(field, 'captcha') || field.named.includes('query')) return false;
  return holds(field, 'secret') || /\btoken$/.test(field.nameWords);
}
