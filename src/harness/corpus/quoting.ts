// Reports get passed around, and a captured page is full of keys, card numbers and private text. So a report quotes a
// form's structure and captions, and nothing that was filled in.
import type { Port, Schema } from '../../hardwire/format/types.js';
import { once } from '../../platform/once.js';
import { looksRandom, splitTokens, withoutTokens } from '../../platform/url-tokens.js';
import type { FormSource } from './form-source.js';
import { isButton, type Tag, typeOf, visitMarkup } from './markup.js';

const LEFT_OUT = '…';
const MAX_EXCERPT_UNITS = 1500;
const MAX_VALUES = 2000;
const MAX_VALUE_UNITS = 2000;
const STRUCTURE = /^(type|name|for|form|(form)?(method|enctype)|required|disabled|readonly|multiple|autocomplete)$/;
const WORDING = /^(id|class|alt|aria-label|toolname)$/;
const ADDRESSES = /^(action|formaction|href)$/;
const CAPTIONS = /^(label|button|legend|a|h[1-6])$/;
/** A hidden field of such a name says what the form does. */
const SELECTOR = /^_?(action|act|do|op|cmd|command|task|mode|method|intent)$/i;
const SECRET_NAME = /pass|pwd|secret|key|token|card|cvv|cvc|pin|code|otp|phrase|seed/i;
const CHOSEN = ['checked', 'selected'];
const PLAIN_WORD = /^[\p{L}_-]{0,20}$/u;
/** Six digits or more, however they are grouped, and e-mail addresses. */
const PERSONAL = /\d(?:[ .-]?\d){5,}|[\w.+-]{1,64}@[\w-]+\.[\w.-]+/g;

/** Bounds text from a page or an adapter. The copy frees the whole string that a slice would keep alive. */
export function clip(text: string, maxUnits: number): string {
  return Buffer.from(text.length > maxUnits ? `${text.slice(0, maxUnits)}…` : text).toString();
}

function withoutSecretShapes(text: string): string {
  return text.replace(/[\w+=-]{16,}/g, (word) => (looksRandom(word) ? LEFT_OUT : word)).replace(PERSONAL, LEFT_OUT);
}

const isShortWord = (value: string): boolean => PLAIN_WORD.test(value) && value.length <= 12;

const isSelector = ({ attributes }: Tag): boolean =>
  SELECTOR.test(attributes.get('name') ?? '') && PLAIN_WORD.test(attributes.get('value') ?? '');

function shownAddress(address: string): string {
  return withoutTokens(address.replace(/^(?!https?:)([a-z]+:).*/is, `$1${LEFT_OUT}`).replace(/\/\/[^/]*@/, '//'))
    .replace(/#.+/s, `#${LEFT_OUT}`)
    .replace(/([?&])([^=&]*)=([^&]*)/g, (pair, lead, name, value) =>
      SELECTOR.test(name) && PLAIN_WORD.test(value) ? pair : `${lead}${name}=${LEFT_OUT}`,
    );
}

function shownAttribute(tag: Tag, key: string, value: string): string | undefined {
  if (STRUCTURE.test(key)) return value;
  if (ADDRESSES.test(key)) return withoutSecretShapes(shownAddress(value));
  // Only an input shows its value as a caption.
  const isWording = tag.name === 'button' ? isShortWord(value) : isButton(tag);
  if (key === 'value' && !isWording && !isSelector(tag)) return value && LEFT_OUT;
  return key === 'value' || WORDING.test(key) ? withoutSecretShapes(value) : undefined;
}

function shownTag(tag: Tag): string {
  const attributes = [...tag.attributes].flatMap(([key, value]) => {
    const shown = shownAttribute(tag, key, value.slice(0, MAX_VALUE_UNITS));
    return shown === undefined ? [] : shown === '' ? key : `${key}="${shown}"`;
  });
  return `<${[tag.name, ...attributes].join(' ')}>`;
}

/** The start of a form, written anew from the parts that are known to be safe. */
export function excerpt(html: string, { start, end }: FormSource): string {
  let [shown, text, inCaption] = ['', '', false];
  const put = (markup: string): void => {
    shown += (inCaption ? withoutSecretShapes(text) : text.replace(/\S(.*\S)?/s, LEFT_OUT)) + markup;
    text = '';
  };
  visitMarkup(html.slice(start, Math.min(end, start + 8 * MAX_EXCERPT_UNITS)), {
    open(tag) {
      put(shownTag(tag));
      // A label may wrap a value, in a textarea or in any other element.
      inCaption = CAPTIONS.test(tag.name) || (inCaption && tag.name === 'input');
    },
    close(name) {
      put(`</${name}>`);
      inCaption = false;
    },
    text(part) {
      text += part;
    },
  });
  return clip(
    shown.replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' ')),
    MAX_EXCERPT_UNITS,
  );
}

/** What the page has filled in, longest first. A short plain word counts only in a field for a secret. */
function prefilledValues(html: string): string[] {
  const values = new Set<string>();
  const add = (tag: Tag, value: string): void => {
    const name = `${typeOf(tag)} ${tag.attributes.get('name')}`;
    const isSecret = SECRET_NAME.test(name) && value.length >= 3 && !name.toLowerCase().includes(value.toLowerCase());
    const isTelling = value.length >= 6 && !isShortWord(value);
    if ((isSecret || isTelling) && values.size < MAX_VALUES) values.add(value.slice(0, MAX_VALUE_UNITS));
  };
  const addTokens = (address: string): void => {
    for (const token of splitTokens(address).tokens.values()) if (token.length >= 3) values.add(token);
  };
  let area: { tag: Tag; text: string } | undefined;
  let select: Tag | undefined;
  visitMarkup(html, {
    open(tag) {
      const value = tag.attributes.get('value')?.trim() ?? '';
      if (tag.name === 'textarea') area = { tag, text: '' };
      if (tag.name === 'form' && values.size < MAX_VALUES) addTokens(tag.attributes.get('action') ?? '');
      if (tag.name === 'select') select = tag;
      const isChoice = tag.name === 'option' || /radio|checkbox/.test(typeOf(tag));
      const isFilledIn = isChoice ? CHOSEN.some((key) => tag.attributes.has(key)) : tag.name === 'input';
      const name = (tag.name === 'option' ? select : tag)?.attributes.get('name') ?? '';
      if (!isFilledIn || isButton(tag) || (SELECTOR.test(name) && PLAIN_WORD.test(value))) return;
      if (isChoice && isShortWord(value)) return;
      if (/^\/[\w/.-]*$/.test(value)) addTokens(value);
      else add(tag, value);
    },
    text(part) {
      if (area) area.text += part;
    },
    close() {
      for (const line of area?.text.split('\n') ?? []) if (area) add(area.tag, line.trim());
      area = undefined;
    },
  });
  return [...values].sort((a, b) => b.length - a.length);
}

/** Makes a text that came from an inferrer, or that repeats one, fit for a report. */
export type Quote = (text: string, maxUnits: number) => string;

export function quoterFor(html: string): Quote {
  const values = once(() => prefilledValues(html));
  return (text, maxUnits) => {
    const start = text.slice(0, maxUnits + MAX_VALUE_UNITS);
    const known = values().reduce((rest, value) => rest.replaceAll(value, LEFT_OUT), start);
    return clip(withoutSecretShapes(known), maxUnits);
  };
}

export function quotedEvidence(evidence: readonly string[] | undefined, quote: Quote): string[] {
  return (evidence ?? []).slice(0, 12).map((line) => quote(line, 300));
}

/** Without descriptions, which are not scored and often give a field's default. */
function quotedSchema<S extends Schema>({ description: _description, ...schema }: S, quote: Quote): S {
  const { enum: values, items, properties } = schema;
  const members = properties && Object.entries(properties).map(([key, member]) => [key, quotedSchema(member, quote)]);
  return {
    ...schema,
    ...(values && { enum: values.map((value) => (typeof value === 'string' ? quote(value, 100) : value)) }),
    ...(items && { items: quotedSchema(items, quote) }),
    ...(members && { properties: Object.fromEntries(members) }),
  } as S;
}

export function quotedPort({ expects: _expects, ...port }: Port, quote: Quote): Port {
  const { summary, endpoint, parameters } = port;
  return {
    ...port,
    summary: quote(summary, 280),
    ...(endpoint && { endpoint: quote(withoutTokens(endpoint), 500) }),
    parameters: quotedSchema(parameters, quote),
  };
}
