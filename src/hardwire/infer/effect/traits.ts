import { once } from '../../../platform/once.js';
import { type Field, holds } from '../fields/field.js';
import { isCardData, isPassword } from '../fields/secrets.js';
import type { Form } from '../operations/form.js';
import { mention, type Phrase, phrase, SILENCE } from '../operations/phrase.js';
import { overrideOf, scriptedMethodOf } from '../operations/selector.js';
import { attribute, attributeText } from '../page/element.js';
import type { PageText } from '../page/text.js';
import { STAKES, type Stake } from '../words/nouns.js';

/** What a form's controls and text say, whichever button is pressed. */
export interface Traits {
  password: boolean;
  card: boolean;
  /** It asks how to pay, or whom and how much. */
  money: boolean;
  /** It has a box or a file whose text is run, as SQL or a command. */
  code: boolean;
  /** It has room for a message or a file. */
  composes: boolean;
  email: boolean;
  query: boolean;
  quantity: boolean;
  amount: boolean;
  /** It asks for something more than a tick beside some rows. */
  asks: boolean;
  /** It has checkboxes that pick rows of a list. */
  rows: boolean;
  /** Every field only narrows or orders a list. */
  lists: boolean;
  /** It has a checkbox or choice that deletes. */
  deletes: boolean;
  confirmsDeletion: boolean;
  /** A hidden field names the cart. */
  fillsCart: boolean;
  /** A hidden field is named for saving, as in `submit_save=1`. */
  saves: boolean;
  /** A script sends it by a method that mutates. */
  scripted: boolean;
  /** Hidden fields that name a deletion, as in `delete=1` or `form_id=node_delete_form`, and a stated method. */
  flags: Phrase;
  /** The form's text, and that between it and its heading. */
  surroundings: () => { said: Phrase; stakes: Stake[] };
}

const DELETING_FLAG = /^_?(do_?|confirm_?)?(delete|destroy|remove|purge|del)(_?(id|all|confirm\w*))?$/i;

const offersRun = ({ buttons }: Form): boolean => buttons.slice(0, 8).some(({ label }) => label.verbs.includes('run'));

function runsCode(field: Field, form: Form): boolean {
  const { type, element } = field.control;
  if (type !== 'textarea' && type !== 'text') return false;
  const runs = offersRun(form);
  if (runs && type === 'textarea' && form.fields.length === 1) return true;
  if (/^(cmd|command|statement)$/.test(field.nameWords) && form.fields.length === 1) return true;
  if (/\bsql\b|^sql/.test(`${field.nameWords} ${field.labelWords}`))
    return type === 'textarea' || runs || field.nameWords === 'sql';
  if (type === 'textarea' && /sql/i.test(attributeText(element, ['id', 'class']))) return true;
  return runs && (holds(field, 'code') || (type === 'textarea' && /\b(query|code)\b/.test(field.nameWords)));
}

const isPageSize = ({ nameWords, options }: Field): boolean =>
  /^(count|size|num|rows|results|items|entries)$/.test(nameWords) &&
  options.length > 1 &&
  options.every(({ value }) => /^\d*[05]$/.test(value));

const narrows = (field: Field): boolean =>
  holds(field, 'listing') ||
  isPageSize(field) ||
  (field.control.type === 'date' && /\b(from|to|since|until)\b/.test(field.nameWords));

function offersDeletion({ control, nameWords, options }: Field): boolean {
  if (control.type === 'checkbox') return /^(delete|destroy|remove|del)\b|\b(delete|destroy)$/.test(nameWords);
  return options.length <= 8 && options.some(({ value }) => /^(delete|destroy|remove|purge)$/i.test(value));
}

function flagsOf({ hidden, override, selections }: Form): Phrase {
  if (override === 'DELETE' && !selections.some(({ control }) => overrideOf(control)))
    return phrase('the method', override);
  // An empty flag is one that a script fills in for some other button.
  const flag = hidden.find(({ name, element }) => {
    const value = attribute(element, 'value') ?? '';
    return name === 'form_id' ? /_delete_/.test(value) : DELETING_FLAG.test(name) && !/^(0|false|no|)$/i.test(value);
  });
  return flag ? { ...phrase('the hidden field', flag.name), verbs: ['destroy'] } : SILENCE;
}

export function traitsOf(form: Form, text: PageText): Traits {
  const { fields, hidden, element } = form;
  const has = (noun: Parameters<typeof holds>[1]): boolean => fields.some((field) => holds(field, noun));
  return {
    password: fields.some(isPassword),
    card: fields.some(isCardData),
    money:
      has('payment') ||
      (has('payee') && has('amount')) ||
      hidden.some(({ name }) => /^(stripe_?token|payment_?(method|intent|token))/i.test(name)),
    code:
      fields.some((field) => runsCode(field, form)) ||
      (form.files.some(({ name }) => /sql/i.test(name)) && offersRun(form)),
    composes:
      form.files.length > 0 || fields.some((field) => field.control.type === 'textarea' && !holds(field, 'query')),
    email: fields.some(
      (field) => field.control.type === 'email' || (field.control.type === 'text' && holds(field, 'email')),
    ),
    query: fields.some((field) => field.control.type === 'search' || field.named.includes('query')),
    quantity: has('quantity'),
    amount: has('amount'),
    asks: fields.some(({ control }) => control.type !== 'checkbox'),
    rows: fields.some(({ control }) => control.type === 'checkbox' && /\[\d*\]$|ids?$/i.test(control.name)),
    lists: fields.some(narrows) && fields.every((field) => narrows(field) || holds(field, 'query')),
    deletes: fields.some(offersDeletion),
    confirmsDeletion: fields.some(({ nameWords }) => /^confirm (delet|remov)|^delete confirm/.test(nameWords)),
    fillsCart: hidden.some(({ name }) => /add.?(to.?)?(cart|basket)/i.test(name)),
    saves: hidden.some(({ name }) => /^(submit_?|do_?)?save$/i.test(name)),
    scripted: scriptedMethodOf(element) === 'POST',
    flags: flagsOf(form),
    surroundings: once(() => {
      const lead = text.between(Math.max(form.leadStart, element.textStart - 40), element.textStart);
      const said = mention('the text', `${lead.slice(-200)} ${form.prose}`.trim());
      return { said, stakes: STAKES.find(`${lead} ${form.prose}`) };
    }),
  };
}
