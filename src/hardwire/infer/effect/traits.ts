import { once } from '../../../platform/once.js';
import { type Field, holds } from '../fields/field.js';
import { cardFields, isPassword } from '../fields/secrets.js';
import type { Button } from '../operations/button.js';
import type { Form } from '../operations/form.js';
import { handlerOf } from '../operations/stated.js';
import { attribute, attributeText, type Element, isElement } from '../page/element.js';
import { isUndecoded, type PageText } from '../page/text.js';
import { STAKES } from '../words/nouns.js';
import { mention, type Phrase, phrase, SILENCE, staking } from '../words/phrase.js';
import { isReading, VERBS } from '../words/verbs.js';

/** What a form's controls and text say, whichever button is pressed. */
export type Traits = ReturnType<typeof traitsOf>;

const DELETING_FLAG = /^_?(do_?|confirm_?)?(delete|destroy|remove|purge|del)(_?(id|all|confirm\w*))?$/i;
const SWITCH = /^(on|off|enabled?|disabled?|start|stop)$/i;

function runsCode(
  { control: { type, element }, nameWords, labelWords, named }: Field,
  alone: boolean,
  runs: boolean,
): boolean {
  if (type !== 'textarea' && type !== 'text') return false;
  if (/\bsql/i.test(`${nameWords} ${labelWords} ${type === 'textarea' ? attributeText(element, ['id', 'class']) : ''}`))
    return type === 'textarea' || runs || nameWords === 'sql';
  if (alone && /^(cmd|command|statement)$/.test(nameWords)) return true;
  return runs && (named.includes('code') || (type === 'textarea' && (alone || /\b(query|code)\b/.test(nameWords))));
}

const narrows = (field: Field): boolean =>
  holds(field, 'listing') ||
  (field.options.length > 1 &&
    /^(count|size|num|rows|results)$/.test(field.nameWords) &&
    field.options.every(({ value }) => /^\d*[05]$/.test(value))) ||
  (field.control.type === 'date' && /\b(from|to|since|until)\b/.test(field.nameWords));

/** A script's button that looks something up for a field, or shows what is in it. One that sends the form comes last. */
export function isHelper({ label, control }: Button, { fields }: Form): boolean {
  const isFollowed = fields.findLast((field) => field.control.type === 'text')?.control.element.made ?? 0;
  return (
    label.verbs.some(isReading) &&
    (control.element.made < isFollowed || /^(show|view|preview|browse)$/.test(label.words))
  );
}

/** A control that is named or labelled for deleting. An entry "delete" in a search, or "DROP+CREATE" in a dump, is only text. */
function offersDeletion({ control, nameWords, label, options }: Field, text: PageText, searches: boolean): boolean {
  const isTick = control.type === 'radio' || control.type === 'checkbox';
  const question =
    isTick && !searches ? text.lastBetween(control.textSince, (control.label ?? control.element).textStart) : '';
  const deletes = (said: Phrase): boolean =>
    said.verbs.includes('destroy') ||
    (said.verbs.includes('trash') && /^move/.test(said.words)) ||
    (!searches && (/^clear (?!filter|search)/.test(said.words) || staking([said], 'doomed') !== undefined));
  if ([mention('', nameWords), phrase('', label), mention('', question)].some(deletes) || /^del\b/.test(nameWords))
    return true;
  if (isTick && deletes(mention('', text.of(control.legend)))) return true;
  const values = isTick
    ? [attribute(control.element, 'value') ?? '']
    : options.slice(0, 16).map(({ value, label }) => `${value} ${label}`);
  return (
    !searches && values.some((value) => !value.includes('+') && VERBS.find(value.slice(0, 100)).includes('destroy'))
  );
}

/** A hidden field that names a deletion or a save, as `delete=1` does. An empty one is for a script to fill in. */
function flagsOf({ hidden }: Form): Phrase {
  for (const { name, element } of hidden) {
    const value = attribute(element, 'value') ?? '';
    const deletes =
      name === 'form_id' ? /_delete_/.test(value) : DELETING_FLAG.test(name) && !/^(0|false|no|)$/i.test(value);
    if (deletes || /^(submit_?|do_?)?save$/i.test(name))
      return { ...phrase('the hidden field', name), verbs: [deletes ? 'destroy' : 'change'] };
  }
  return SILENCE;
}

/** The empty element into which a payment provider puts its own card fields. */
function hasCardMount({ childNodes }: Element, levels = 4): boolean {
  const isMount = (child: Element): boolean =>
    child.tagName === 'div' && /^(card|payment)[-_]?(element|number)/i.test(attribute(child, 'id') ?? '');
  return childNodes.some(
    (child) => isElement(child) && (isMount(child) || (levels > 1 && hasCardMount(child, levels - 1))),
  );
}

export function traitsOf(form: Form, text: PageText) {
  const { fields, hidden, element, buttons } = form;
  const has = (noun: Parameters<typeof holds>[1]): boolean => fields.some((field) => holds(field, noun));
  const named = (pattern: RegExp): Field | undefined => fields.find(({ nameWords }) => pattern.test(nameWords));
  const asked = fields.filter(({ control }) => control.type !== 'checkbox');
  const runs = buttons.slice(0, 8).some(({ label }) => label.verbs.includes('run'));
  const interception =
    handlerOf(element) ?? /^(?!.*\bif\b).*\(.*\).*return false\W*$/s.exec(attributeText(element, ['onsubmit']))?.[0];
  const email = fields.some(
    (field) => field.control.type === 'email' || (field.control.type === 'text' && holds(field, 'email')),
  );
  const composes =
    form.files.length > 0 || fields.some((field) => field.control.type === 'textarea' && !holds(field, 'query'));
  // Beside a Delete button, a tick named `delete` picks the rows for that button.
  const options = once(() =>
    form.menus.length > 0 || buttons.some(({ label }) => label.verbs.includes('destroy'))
      ? fields.filter(({ control }) => !control.name.endsWith(']'))
      : fields,
  );
  const deletes = [false, true].map((searches) =>
    once(() => options().some((field) => offersDeletion(field, text, searches))),
  );
  return {
    password: fields.some(isPassword),
    card: cardFields([...fields, ...form.unnamed]).size > 0 || hasCardMount(element),
    /** It asks how to pay, or whom and how much. */
    money:
      has('payment') ||
      (has('amount') && (has('payee') || Boolean(named(/^(to|recipient)$/)))) ||
      hidden.some(({ name }) => /^(stripe_?token|payment_?(method|intent|token))/i.test(name)),
    /** It has a box or a file whose text is run, as SQL or a command. */
    code:
      fields.some((field) => runsCode(field, fields.length === 1, runs)) ||
      (runs && form.files.some(({ name }) => /sql/i.test(name))),
    composes,
    /** It has a script's button that helps to fill in its fields, and no other that could send it. */
    helped:
      form.idleButtons.some((one) => isHelper(one, form)) &&
      form.idleButtons.every((one) => isHelper(one, form) || one.label.verbs.includes('cancel')),
    intercepted:
      interception !== undefined && !VERBS.find(`${interception.slice(0, 200)} ${form.identity.text}`).some(isReading),
    email,
    person: Boolean(named(/^(name|street|address|phone)$/)) && fields.length > 1,
    /** What is printed, shown or downloaded then reaches someone else, or signs the visitor up. */
    outgoing: Boolean(named(/\b(copies|printer|message|reason)\b/)) || (email && !composes && fields.length <= 4),
    fetches: asked.some(({ nameWords }) => /\burls?$/.test(nameWords)),
    query: asked.some((field) => field.control.type === 'search' || field.named.includes('query')),
    quantity: has('quantity'),
    amount: has('amount'),
    /** It asks for something more than a tick beside some rows. */
    asks: asked.length > 0,
    rows: fields.some(({ control }) => control.type === 'checkbox' && /\[\d*\]$|ids?$/i.test(control.name)),
    lists:
      /^filt(ers?|res?|ros?|ri)\b/i.test(form.prose) ||
      ((asked.some(narrows) || (fields.length > 0 && fields.every(narrows))) &&
        fields.every((field) => narrows(field) || holds(field, 'query') || field.control.type === 'checkbox')),
    picks: fields.length > 0 && fields.every(({ control }) => control.type === 'select'),
    sets: fields.some(
      ({ control, options }) =>
        (control.type === 'text' && /\[\d+\]$/.test(control.name)) ||
        (options.length === 2 && options.every(({ value }) => SWITCH.test(value))),
    ),
    record: hidden.some(({ name }) => /(^|_)id$|^(user|uid|account|item|product|sku)$/i.test(name)),
    deletes: (searches: boolean): boolean => deletes[Number(searches)]?.() ?? false,
    confirms: mention('a tick', named(/^confirm (delet|remov)|^delete confirm/)?.nameWords ?? ''),
    fillsCart: hidden.some(({ name }) => /add.?(to.?)?(cart|basket)/i.test(name)),
    flags: flagsOf(form),
    undecoded:
      isUndecoded(form.prose + form.warning.text) ||
      fields.some(({ label, options }) => isUndecoded(label) || options.some((one) => isUndecoded(one.label))),
    /** The form's text, and that between it and its heading. */
    surroundings: once(() => {
      const lead = text.between(Math.max(form.leadStart, element.textStart - 40), element.textStart);
      return {
        said: mention('the text', `${lead.slice(-200)} ${form.prose}`.trim()),
        stakes: STAKES.find(`${lead} ${form.prose}`),
      };
    }),
  };
}
