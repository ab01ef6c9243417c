import { NodeHtmlMarkdown, type TranslatorConfig } from 'node-html-markdown';
import { withoutTokens } from '../../../platform/url-tokens.js';
import { relativeTo } from '../../bindings/address.js';
import { isSecretName, isToken } from '../../bindings/looks.js';
import { initialValue } from '../../infer/fields/constraints.js';
import { resolve } from '../../infer/page/address.js';
import { attribute, type Element, hasAttribute, isElement } from '../../infer/page/element.js';
import { optionsOf } from '../../infer/page/options.js';
import { BUTTON_TYPES, type Control } from '../../infer/page/scan.js';
import { NOTE_ATTRIBUTE, type ServedPage } from '../../site/served-page.js';
import type { Notes } from './notes.js';
import { isHidden, noticesOn } from './notices.js';
import type { Mask } from './secrets.js';

const words = (list: string): Set<string> => new Set(list.split(' '));
const DROPPED = words('head script style template svg iframe object canvas video audio datalist noembed noframes');
const FURNITURE = words('nav aside footer navigation banner contentinfo');
const KEPT = words('h1 h2 h3 h4 h5 h6 p ul ol li blockquote pre code strong b em i del br hr');
const TABLE = words('table tr td th');
const INLINE = words('a span label small abbr time mark sub sup u s font button td th');
const MAX_OPTIONS = 20;

const converter = new NodeHtmlMarkdown({
  maxConsecutiveNewlines: 2,
  bulletMarker: '-',
  useInlineLinks: false,
  globalEscape: [/[\\`*[\]]/g, '\\$&'],
});
converter.tableCellTranslators.set('code', converter.translators.get('code') as TranslatorConfig);
const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const elementsIn = ({ childNodes }: Element): Element[] => childNodes.filter(isElement);

function find(element: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of elementsIn(element)) {
    const found = isHidden(child) ? undefined : test(child) ? child : find(child, test);
    if (found) return found;
  }
  return undefined;
}

/** Rewrites a page's content as the little HTML that Markdown can say, with its controls as text. */
class Cleaner {
  readonly #controls: Map<Element, Control>;
  readonly written = new Set<Element>();

  constructor(
    private readonly page: ServedPage,
    private readonly notes: ReadonlyMap<Element, string | undefined>,
    private readonly mask: Mask,
    private readonly whole: boolean,
    public room: number,
  ) {
    this.#controls = new Map(page.scan.controls.map((control) => [control.element, control]));
  }

  #text(text: string): string {
    const masked = this.mask(text).slice(0, Math.max(0, this.room) + 1);
    this.room -= masked.trim().length;
    return escapeHtml(masked);
  }

  #code(text: string | undefined): string {
    return text ? ` <code>${this.#text(text)}</code> ` : '';
  }

  #field(control: Control): string {
    const { element, type, name } = control;
    const value = attribute(element, 'value') ?? '';
    if (BUTTON_TYPES.has(type)) return ` (${this.#text(value || (attribute(element, 'alt') ?? ''))}) `;
    if (type === 'hidden' || type === 'password' || type === 'file' || isSecretName(name) || isToken(name, ''))
      return '';
    if (type === 'checkbox' || type === 'radio')
      return `${hasAttribute(element, 'checked') ? ' ☑' : ' ☐'}${this.#code(name && (value ? `${name}=${value}` : name))}`;
    if (type !== 'select') return this.#code(initialValue(control) && `${name}=${initialValue(control)}`);
    const options = optionsOf(element).toSorted((a, b) => Number(b.selected) - Number(a.selected));
    const listed = options
      .slice(0, MAX_OPTIONS)
      .map(
        ({ value, label, selected }) =>
          `${selected ? '☑ ' : ''}${value}${label.trim() === value ? '' : ` (${label.trim()})`}`,
      );
    return this.#code(
      `${name}: ${listed.join(', ')}${options.length > MAX_OPTIONS ? `, and ${options.length - MAX_OPTIONS} more` : ''}`,
    );
  }

  #link(element: Element, inner: string): string {
    const href = attribute(element, 'href');
    const url =
      href === undefined || /^#(?!!?\/)/.test(href)
        ? null
        : href.startsWith('#')
          ? new URL(href, this.page.address.url)
          : resolve(href, this.page.address);
    if (!url || !/^(https?|mailto):$/.test(url.protocol) || !inner.trim()) return inner;
    return `<a href="${this.#text(withoutTokens(url.protocol === 'mailto:' ? url.href : relativeTo(this.page.address.origin, url.href)))}">${inner}</a>`;
  }

  /** A menu that is folded away still names its row's record. */
  #notesIn(element: Element): string {
    return (
      this.#code(this.notes.get(element) ?? attribute(element, NOTE_ATTRIBUTE)) +
      elementsIn(element)
        .map((child) => this.#notesIn(child))
        .join('')
    );
  }

  /** `flat` is within a table's cell or a link, which hold one line. */
  write(element: Element, flat: boolean, inTable = false): string {
    const { tagName: tag } = element;
    if (this.room < 0 || DROPPED.has(tag)) return '';
    if (isHidden(element) || (tag === 'dialog' && !hasAttribute(element, 'open'))) return this.#notesIn(element);
    if (this.whole && (FURNITURE.has(tag) || FURNITURE.has(attribute(element, 'role') ?? ''))) return '';
    this.written.add(element);
    const note = this.#code(this.notes.get(element) ?? attribute(element, NOTE_ATTRIBUTE));
    const control = this.#controls.get(element);
    if (control && tag !== 'button') return this.#field(control) + note;
    if (tag === 'img') return this.#text(attribute(element, 'alt') ?? '');

    // A table that holds another, or a heading, lays the page out.
    const isData =
      tag === 'table' ? !flat && !find(element, ({ tagName }) => /^(table|h[1-3]|textarea)$/.test(tagName)) : inTable;
    const tabular = isData && TABLE.has(tag);
    const oneLine = flat || tag === 'a' || tag === 'button' || (tabular && INLINE.has(tag));
    let inner = '';
    for (const child of element.childNodes) {
      if (isElement(child)) inner += this.write(child, oneLine, isData);
      else if ('value' in child && this.room >= 0) inner += this.#text(child.value);
    }
    if (tag === 'button' || (tag === 'a' && note)) return note || (inner.trim() && ` (${inner.trim()}) `);
    if (tag === 'a') return ` ${this.#link(element, inner)} `;
    if (tabular || (KEPT.has(tag) && !flat)) return `<${tag}>${inner}${note}</${tag}>`;
    if (isData && !flat) return inner;
    return INLINE.has(tag) && !TABLE.has(tag)
      ? inner + note
      : flat || tag === 'form'
        ? ` ${inner}${note} `
        : `<div>${inner}${note}</div>`;
  }
}

/** A page's main content as Markdown, after any message that it shows elsewhere. It stops soon after `room` characters. */
export function toMarkdown(page: ServedPage, notes: Notes, mask: Mask, room: number): { text: string; cut: boolean } {
  const main = find(page.root, (element) => element.tagName === 'main' || attribute(element, 'role') === 'main');
  const noted = new Map(page.controls(notes.mayApply).map(({ element, control }) => [element, notes.of(control)]));
  const cleaner = new Cleaner(page, noted, mask, !main, room);
  const content = cleaner.write(main ?? page.root, false);
  const elsewhere = noticesOn(page).filter(({ element }) => !cleaner.written.has(element) && cleaner.room >= 0);
  const html = elsewhere.map(({ text }) => `<p>${escapeHtml(mask(text))}</p>`).join('') + content;
  // The converter pads every cell to its column's widest.
  const text = converter
    .translate(html)
    .replace(/^\|.*$/gm, (row) => row.replace(/ {2,}/g, ' '))
    .replace(/^\|[ |]*-[- |]*$/gm, (rule) => rule.replace(/[- ]+/g, ' --- '))
    // It also encodes the underscores of an address, which may be part of an id.
    .replace(/\]\([^)\s]*/g, (link) => link.replaceAll('%5F', '_'))
    .replace(/ +$/gm, '');
  return { text, cut: cleaner.room < 0 };
}
