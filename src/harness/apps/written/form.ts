// A small form reader and submitter. It shares no code with inference, whose labels it is there to check.
import { type CheerioAPI, load } from 'cheerio';
import { PortproofError } from '../../../platform/error.js';
import type { Page, Submission } from './session.js';
import type { Values } from './truth.js';

type Entry = [name: string, value: string | File];
type Element = ReturnType<ReturnType<CheerioAPI>['find']>[number];

export interface Control {
  name: string;
  /** An input's type, or `select` or `textarea`. */
  type: string;
  /** Whether a user can set it, other than by choosing a file. */
  editable: boolean;
  /** What it submits if left alone. */
  held: string[];
  /** What a menu, box or radio button can submit. */
  offered: string[];
}

export interface Button {
  label: string;
  name?: string;
  value: string;
  method: string;
  url: string;
  multipart: boolean;
}

/** A form, or a link read as a GET form whose fields are all hidden. */
export interface Form {
  element: Element;
  controls: Control[];
  /** Never empty: a form without one is submitted by the Enter key, a button with no label. */
  buttons: Button[];
}

export interface Document {
  $: CheerioAPI;
  /** Every form and link. */
  forms: Form[];
}

const collapse = (text: string): string => text.replace(/\s+/g, ' ').trim();

function typeOf({ tagName, attribs }: Element): string {
  if (tagName === 'select' || tagName === 'textarea') return tagName;
  return attribs.type?.toLowerCase() ?? (tagName === 'button' ? 'submit' : 'text');
}

function readControl($: CheerioAPI, element: Element): Control {
  const { name = '', value, checked, multiple, readonly } = element.attribs;
  const type = typeOf(element);
  const editable = type !== 'hidden' && type !== 'file' && readonly === undefined;
  if (type === 'checkbox' || type === 'radio') {
    return { name, type, editable, offered: [value ?? 'on'], held: checked === undefined ? [] : [value ?? 'on'] };
  }
  if (type !== 'select') {
    return { name, type, editable, offered: [], held: [type === 'textarea' ? $(element).text() : (value ?? '')] };
  }
  const values = (selector: string): string[] =>
    [...$(element).find(selector)].map((option) => option.attribs.value ?? collapse($(option).text()));
  const [offered, selected] = [values('option:enabled'), values('option[selected]:enabled')];
  const one = selected.length > 0 ? selected.slice(-1) : offered.slice(0, 1);
  return { name, type, editable, offered, held: multiple === undefined ? one : selected };
}

function readForm($: CheerioAPI, element: Element, owned: Element[], resolve: (url?: string) => string): Form {
  const button = (own: Element['attribs'], label: string): Button => ({
    label: collapse(label) || (own['aria-label'] ?? own.title ?? own.alt ?? ''),
    name: own.name || undefined,
    value: own.value ?? '',
    method: (own.formmethod ?? element.attribs.method)?.toUpperCase() === 'POST' ? 'POST' : 'GET',
    url: resolve(own.formaction ?? element.attribs.action),
    multipart: (own.formenctype ?? element.attribs.enctype) === 'multipart/form-data',
  });
  const buttons = owned
    .filter((control) => ['submit', 'image'].includes(typeOf(control)))
    .map((own) => button(own.attribs, own.tagName === 'button' ? $(own).text() : (own.attribs.value ?? '')));
  const controls = owned
    .filter((control) => control.attribs.name && !['submit', 'image', 'reset', 'button'].includes(typeOf(control)))
    .map((control) => readControl($, control));
  return { element, controls, buttons: buttons.length > 0 ? buttons : [button({}, '')] };
}

function readLink($: CheerioAPI, element: Element, url: string): Form {
  const query = [...(URL.parse(url)?.searchParams ?? [])];
  return {
    element,
    controls: query.map(([name, value]) => ({ name, type: 'hidden', editable: false, held: [value], offered: [] })),
    buttons: [{ label: collapse($(element).text()), value: '', method: 'GET', url, multipart: false }],
  };
}

/** Reads a page as a browser with scripts off does. */
export function readDocument({ html, url }: Page): Document {
  const $ = load(html, { scriptingEnabled: false, sourceCodeLocationInfo: true });
  const base = URL.parse($('base[href]').attr('href') ?? '', url)?.href ?? url;
  const resolve = (target?: string): string => (target ? (URL.parse(target, base)?.href ?? target) : url);
  const live = (selector: string): Element[] => [...$.root().find(selector).not('template *')];
  const start = (element: Element): number => element.sourceCodeLocation?.startOffset ?? 0;
  const forms = live('form');
  const ends = [...html.matchAll(/<\/form[\s>]/gi)].map(({ index }) => index);

  // The parser gives a control to the last form that it opened and has not seen closed, wherever the tree puts them.
  const ownerOf = (control: Element): Element | undefined => {
    if (control.attribs.form !== undefined) return forms.find((form) => form.attribs.id === control.attribs.form);
    const closed = ends.findLast((end) => end < start(control)) ?? -1;
    const open = forms.find((form) => start(form) > closed && start(form) < start(control));
    return open ?? $(control).parents('form')[0];
  };
  const owners = live(':is(input, select, textarea, button):not([disabled], fieldset[disabled] *)').map(
    (control) => [control, ownerOf(control)] as const,
  );
  const owned = (form: Element): Element[] => owners.flatMap(([control, owner]) => (owner === form ? control : []));
  return {
    $,
    forms: [
      ...forms.map((form) => readForm($, form, owned(form), resolve)),
      ...live('a[href]:not([href^="#"])').map((link) => readLink($, link, resolve(link.attribs.href))),
    ],
  };
}

export function findForms({ $, forms }: Document, selector: string): Form[] {
  const found = new Set<unknown>($.root().find(selector));
  return forms.filter(({ element }) => found.has(element));
}

export function isButton({ label, name, value }: Button, wanted: string): boolean {
  return wanted === label || (name !== undefined && [name, `${name}=${value}`].includes(wanted));
}

/** What the form holds once `values` are filled in. Hidden fields stay, as they do for a user. */
export function fillIn({ controls }: Form, values: Values): Entry[] {
  const visible = controls.filter(({ type }) => type !== 'hidden');
  const stray = Object.keys(values).find((name) => !visible.some((control) => control.name === name));
  if (stray !== undefined) throw new PortproofError('portproof_truth_stale', `the form has no control named ${stray}`);
  return controls.flatMap((control): Entry[] => {
    const { name, type, held } = control;
    const given = type !== 'hidden' && Object.hasOwn(values, name) ? values[name] : undefined;
    if (given === undefined) return held.map((value) => [name, type === 'file' ? new File([], '') : value]);
    if (visible.find((other) => other.name === name) !== control) return [];
    return [given].flat().map((one) => [name, typeof one === 'string' ? one : new File([one.text], one.filename)]);
  });
}

/** The request that a button sends. */
export function press({ name, value, method, url, multipart }: Button, filled: Entry[]): Submission {
  const entries: Entry[] = name === undefined ? filled : [...filled, [name, value]];
  if (method !== 'GET' && multipart) {
    const body = new FormData();
    for (const entry of entries) body.append(...entry);
    return { method, url, body };
  }
  const text = (sent: Entry[1]): string => (typeof sent === 'string' ? sent.replace(/\r?\n/g, '\r\n') : sent.name);
  const body = new URLSearchParams(entries.map(([key, sent]) => [key, text(sent)]));
  return method === 'GET' ? { method, url: `${url.replace(/[?#].*/s, '')}?${body}` } : { method, url, body };
}
