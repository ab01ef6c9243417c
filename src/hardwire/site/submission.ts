import type { Listed } from '../bindings/controls.js';
import type { Filling } from '../bindings/filling.js';
import {
  encodeBody,
  encodeQuery,
  MULTIPART,
  PLAIN_TEXT,
  type RequestEntry,
  URL_ENCODED,
  UTF_8,
} from '../bindings/request-body.js';
import { initialValue } from '../infer/fields/constraints.js';
import { charsetOf } from '../infer/page/charset.js';
import { attribute, type Element, hasAttribute } from '../infer/page/element.js';
import { optionsOf, sentValues } from '../infer/page/options.js';
import { BUTTON_TYPES, type Control } from '../infer/page/scan.js';
import type { SiteRequest } from './client.js';
import type { ServedPage } from './served-page.js';

/** What a control sends: the `given` values, or else those that the page gave it. */
function valuesOf(control: Control, given: string[] | undefined, charset: string): string[] {
  const { element, type, name } = control;
  if (type === 'checkbox' || type === 'radio') {
    const value = attribute(element, 'value') ?? 'on';
    return (given?.includes(value) ?? hasAttribute(element, 'checked')) ? [value] : [];
  }
  if (type === 'select') {
    const options = optionsOf(element);
    return given
      ? [...new Set(options.map(({ value }) => value))].filter((value) => given.includes(value))
      : sentValues(options);
  }
  if (type === 'hidden') return [name.toLowerCase() === '_charset_' ? charset : (attribute(element, 'value') ?? '')];
  if (!given) return [initialValue(control)];
  return type === 'textarea' ? given : given.map((text) => text.replace(/[\r\n]/g, ''));
}

function entriesOf(
  page: ServedPage,
  { element: pressed, form, fields, control }: Listed<Element>,
  filling: Filling,
  charset: string,
): RequestEntry[] {
  const given = new Map(
    filling.flatMap(({ field, values }) => (fields[field] ?? []).map((element) => [element, values] as const)),
  );
  return page.membersOf(form as Element).flatMap((member): RequestEntry[] => {
    const { element, type, name, disabled } = member;
    if (element === pressed && type === 'image')
      return ['x', 'y'].map((axis) => ({ name: name ? `${name}.${axis}` : axis, value: '0' }));
    if (element === pressed) return control.submitter ? [control.submitter] : [];
    if (disabled || !name || BUTTON_TYPES.has(type)) return [];
    if (type === 'file') {
      const [value = '', media = '', content] = given.get(element) ?? [];
      const upload = content === undefined ? undefined : { type: media, bytes: Buffer.from(content, 'base64') };
      return [{ name, value, file: upload ?? true }];
    }
    const direction = type === 'select' ? undefined : attribute(element, 'dirname');
    return [
      ...valuesOf(member, given.get(element), charset).map((value) => ({ name, value })),
      ...(direction ? [{ name: direction, value: attribute(element, 'dir') === 'rtl' ? 'rtl' : 'ltr' }] : []),
    ];
  });
}

/** The request that a browser sends when this link or button is pressed, with its form filled in so. */
export function submissionOf(
  page: ServedPage,
  listed: Listed<Element>,
  filling: Filling,
): SiteRequest & { entries: RequestEntry[] } {
  const { control, element, form } = listed;
  const { method = 'GET', hidden = [] } = control;
  const url = new URL(control.url as string);
  const charset = form ? charsetOf(form, page.address.charset) : UTF_8;
  const crlf = (text: string): string => text.replace(/\r\n?|\n/g, '\r\n');
  const entries = (form ? entriesOf(page, listed, filling, charset) : hidden).map((entry) => ({
    ...entry,
    name: crlf(entry.name),
    value: crlf(entry.value),
  }));
  const from = { referer: page.address.url.href, 'sec-fetch-site': 'same-origin' };
  if (method === 'GET') {
    if (form) url.search = encodeQuery(entries, charset);
    return { method, url, headers: from, entries };
  }
  const declared = (form && (attribute(element, 'formenctype') ?? attribute(form, 'enctype')))?.toLowerCase();
  const { headers, body } = encodeBody(
    entries,
    declared === MULTIPART || declared === PLAIN_TEXT ? declared : URL_ENCODED,
    charset,
  );
  return { method, url, headers: { ...headers, ...from, origin: url.origin }, body, entries };
}
