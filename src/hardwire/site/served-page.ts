import { type Listed, readControls } from '../bindings/controls.js';
import { type PageAddress, resolve, withBase } from '../infer/page/address.js';
import { pageCharset } from '../infer/page/charset.js';
import { type Element, isElement } from '../infer/page/element.js';
import { ownerOf } from '../infer/page/form-owner.js';
import { parseDocument } from '../infer/page/parse.js';
import { type Control, type Page, scanDocument } from '../infer/page/scan.js';

/** In a page taken from a browser, what a control is for. With `-unseen` after it, it marks what is out of sight. */
export const NOTE_ATTRIBUTE = 'data-hardwire';

/** A page as its server sent it, read as by a browser with scripts off. */
export class ServedPage {
  readonly root: Element;
  readonly scan: Page;
  readonly address: PageAddress;
  readonly #owners: Map<Element, Element | undefined>;

  constructor(html: string, url: URL, charset?: string) {
    const document = parseDocument(html);
    this.root = document.childNodes.find(isElement) as Element;
    this.scan = scanDocument(document);
    this.address = withBase(
      { origin: url.origin, url, base: url, charset: pageCharset(this.scan, charset) },
      this.scan.base,
    );
    this.#owners = new Map(this.scan.controls.map((control) => [control.element, ownerOf(control, this.scan)]));
  }

  /** What can be pressed, or only that whose label is `wanted`. */
  controls(wanted?: (label: string) => boolean): Listed<Element>[] {
    return readControls<Element>(
      {
        root: this.root,
        url: this.address.url.href,
        resolve: (reference) => resolve(reference, this.address),
        tag: ({ tagName }) => tagName,
        attributes: ({ attrs }) => attrs,
        children: ({ childNodes }) =>
          childNodes.map((child) => (isElement(child) ? child : 'value' in child ? child.value : '')),
        formOf: (element) => this.#owners.get(element),
        isScripted: () => false,
      },
      wanted,
    );
  }

  /** A form's controls, in tree order. */
  membersOf(form: Element): Control[] {
    return this.scan.controls.filter(({ element }) => this.#owners.get(element) === form);
  }
}
