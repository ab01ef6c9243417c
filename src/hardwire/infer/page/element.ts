import type { DefaultTreeAdapterTypes } from 'parse5';

/** A parse5 element, with what the parser and the scan note on it. */
export interface Element extends DefaultTreeAdapterTypes.Element {
  /** The parser's form pointer when the element was made. */
  pointer: Element | null;
  /** When the parser made it, and when it last moved it to mend misnested tags, counted in elements made. */
  made: number;
  moved: number;
  /** Its text is this range of the page's runs of text. */
  textStart: number;
  textEnd: number;
  /** How many controls that a user can fill in it holds. */
  fields: number;
}

export function attribute(element: Element, name: string): string | undefined {
  for (const candidate of element.attrs) if (candidate.name === name) return candidate.value;
  return undefined;
}

export function hasAttribute(element: Element, name: string): boolean {
  return attribute(element, name) !== undefined;
}

/** The values of those of the named attributes that are present, cut short and joined by spaces. */
export function attributeText(element: Element, names: readonly string[]): string {
  let text = '';
  for (const { name, value } of element.attrs) if (names.includes(name)) text += ` ${value.slice(0, 200)}`;
  return text;
}

export function isElement(node: DefaultTreeAdapterTypes.Node | null): node is Element {
  return node !== null && 'tagName' in node;
}

export function parentOf(element: Element): Element | undefined {
  return isElement(element.parentNode) ? element.parentNode : undefined;
}

/** All the text below a node, as written, without that of scripts within it. */
export function rawText(element: Element): string {
  let text = '';
  for (const child of element.childNodes) {
    if ('value' in child) text += child.value;
    else if (isElement(child) && child.tagName !== 'script') text += rawText(child);
  }
  return text;
}
