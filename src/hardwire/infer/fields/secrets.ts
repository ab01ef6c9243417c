import { looksRandom } from '../../../platform/url-tokens.js';
import { attribute, attributeText, rawText } from '../page/element.js';
import { type Control, MASKING } from '../page/scan.js';
import { FIELD_NOUNS } from '../words/nouns.js';
import { toWords } from '../words/plain.js';
import { type Field, holds, takesText } from './field.js';

const SECRET_AUTOCOMPLETE = /(^|\s)(current-password|one-time-code|cc-(number|csc|exp|exp-month|exp-year))(\s|$)/i;
const PRIVATE_KEY = /^\s*-----BEGIN [A-Z ]*PRIVATE KEY/;

/** A name, id or hint that says so by itself, as `credit_card[number]`, `ctl00$txtCCNo` and `x_card_code` do. */
const CARD_NAME =
  /(?<!gift|loyalty|member|library|reward|club|bonus)(?<!(gift|loyalty|member|library|reward|club|bonus) )(card|\bcc|karte|tarjeta|cartao|carte) ?(num\w*|no|nr|nbr|pan|code|cid|sec\w*|verif\w*)\b|\b(num\w*|nr|no|n) ?((de|del|do|da|di|on|on the|on your|de la|of) )?(card|cc|carte|tarjeta|cartao|carta|karty|cb)\b|\b(cvn|ccv|cvd|cav|cv[cv])\b|\bdigits on the back\b/;
const CARD_LABEL =
  /^((credit |debit )?card|carta|carte|kart|karte) ?(#|№|n[or°º]?\.?$)|^(№|n[or°º]\.?) ?карт|\bcv2\b|^([\dx•*·]{4}[ -]){3}[\dx•*·]{4}$/i;
/** These mean card data only near other card data, or near a choice of card brands. */
const NEAR_CARD =
  /\b(cid|cv|pan|month|year|mm|yy|yyyy|exp\w*|valid\w*|issue|verif\w*|security|sec|signature|digits|back|contro\w+|kontro\w+|pruf\w+|guvenlik)\b|^код |^(cc|card|credit card|acct|account)?( ?(num|number|no|code))?$/;
const NO_CARD = /name|holder|owner|type|brand|zip|post|phone|promo|coupon|gift|discount|birth|dob|captcha|street|house/;
const BRAND = /\b(visa|master ?card|amex|american express)\b/i;
/** How many fields before and after it a card's other fields may stand. */
const REACH = 5;

const autocomplete = ({ control }: Field): string => attribute(control.element, 'autocomplete') ?? '';
const lengthOf = ({ control }: Field): number =>
  Number(attribute(control.element, 'maxlength') ?? attribute(control.element, 'size'));

function isCardData(field: Field): boolean {
  const { control, label } = field;
  if (!takesText(control) || control.type === 'search') return false;
  if (holds(field, 'card') || /cc-(number|csc)/i.test(autocomplete(field))) return true;
  const hints = toWords(
    control.name.slice(-60) +
      attributeText(control.element, [
        'id',
        'data-stripe',
        'data-encrypted-name',
        'data-braintree-name',
        'data-recurly',
      ]),
  );
  const shown = [label, attribute(control.element, 'placeholder') ?? ''];
  return CARD_NAME.test(`${hints} ${field.labelWords}`) || shown.some((text) => CARD_LABEL.test(text));
}

/** The runs of short boxes of one length, into which a page splits one number or code. */
function splitValues(fields: Field[]): Field[][] {
  const runs: Field[][] = [];
  for (const [at, field] of fields.entries()) {
    // Boxes that are numbered, and have no words of their own, are parts too.
    const isPart =
      lengthOf(field) <= 6 ||
      (/\d\]?$/.test(field.control.name) && [field, fields[at + 1]].some((one) => one && !/\p{L}/u.test(one.label)));
    if (!takesText(field.control) || !isPart) continue;
    const run = runs.at(-1) ?? [];
    const [last, stem] = [run.at(-1), (one: Field): string => one.control.name.replace(/\d+/g, '')];
    const continues = last && last === fields[at - 1] && (stem(last) === stem(field) || !/\p{L}/u.test(field.label));
    if (continues) run.push(field);
    else runs.push([field]);
  }
  return runs.filter((run) => run.length > 1);
}

/** The fields that hold a card's number, code or dates. */
export function cardFields(fields: Field[]): Set<Field> {
  const cards = new Set(fields.filter(isCardData));
  const offersBrands = ({ options, label, control }: Field): boolean =>
    options.slice(0, 6).some((option) => BRAND.test(option.label)) ||
    (control.type === 'radio' && BRAND.test(label + attribute(control.element, 'value')));
  const anchors = fields.map((field) => cards.has(field) || offersBrands(field));
  if (!anchors.includes(true)) return cards;
  for (const [at, field] of fields.entries()) {
    const { control, nameWords, labelWords } = field;
    if (!anchors.slice(Math.max(0, at - REACH), at + REACH + 1).includes(true) || offersBrands(field)) continue;
    if (
      (!takesText(control) && control.type !== 'select' && control.type !== 'month') ||
      NO_CARD.test(`${nameWords} ${labelWords}`)
    )
      continue;
    const named = [nameWords, labelWords].some((words) => words !== '' && NEAR_CARD.test(words));
    if (named || holds(field, 'expiry') || holds(field, 'secret') || lengthOf(field) === 16 || lengthOf(field) === 19)
      cards.add(field);
  }
  for (const run of splitValues(fields))
    if (run.some((field) => cards.has(field))) for (const field of run) cards.add(field);
  return cards;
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

function isMasked({ element, scope }: Control): boolean {
  if (MASKING.test(attribute(element, 'style') ?? '') || scope.masked.has(`#${attribute(element, 'id')}`)) return true;
  const classes = attribute(element, 'class')?.slice(0, 400).split(/\s+/) ?? [];
  return classes.some((name) => /^(masked|secret|(text-)?security-disc)$/.test(name) || scope.masked.has(`.${name}`));
}

/** It comes filled in with something that a program drew at random, and that is no address or record's id. */
function holdsKey({ element, type }: Control): boolean {
  const value = (type === 'textarea' ? rawText(element) : (attribute(element, 'value') ?? '')).slice(0, 400);
  return PRIVATE_KEY.test(value) || (/^(?![\da-f]{8}-)[\w+=-]{20,}$/i.test(value) && looksRandom(value));
}

function isSecret(field: Field): boolean {
  const { control } = field;
  if (control.type === 'checkbox' || control.type === 'radio') return false;
  if (isPassword(field) || SECRET_AUTOCOMPLETE.test(autocomplete(field))) return true;
  if (takesText(control) && (isMasked(control) || holdsKey(control))) return true;
  if (!takesText(control) || holds(field, 'captcha') || (field.named.includes('query') && !/\d$/.test(control.name)))
    return false;
  return (
    holds(field, 'secret') ||
    /\b(12|24)[ -]words?\b/i.test(field.label) ||
    (control.type === 'textarea' && field.labelWords === 'seed') ||
    /\btoken$/.test(field.nameWords)
  );
}

/** The fields whose values must stay out of traces and logs. `about` is what the form says as a whole. */
export function secretFields(fields: Field[], about: string): Set<Field> {
  const secrets = new Set([...cardFields(fields), ...fields.filter(isSecret)]);
  const runs = splitValues(fields);
  for (const run of runs) {
    // A box for each character is how pages ask for a code, whatever they call it.
    const isCode = run.length >= 4 && run.every((field) => lengthOf(field) === 1);
    const isCard = run.length === 4 && run.every((field) => lengthOf(field) === 4);
    if (isCode || isCard || run.some((field) => secrets.has(field))) for (const field of run) secrets.add(field);
  }
  // So is a lone "code", or a box for each part, under a heading that names a secret.
  const parts = fields.filter(
    ({ control, nameWords }) => takesText(control) && /^(code|words?|digits?|phrase)$/.test(nameWords),
  );
  const split = runs.flat().filter(({ nameWords, labelWords }) => !NO_CARD.test(`${nameWords} ${labelWords}`));
  if (parts.length + split.length > 0 && FIELD_NOUNS.find(about).includes('secret'))
    for (const field of [...parts, ...split]) secrets.add(field);
  return secrets;
}
