import { attribute, type Element, parentOf } from './element.js';
import { type Control, type Page, scanPage } from './scan.js';

/** Whether the parser, mending misnested tags, moved a control away from its form: that cuts the tie. */
function wasParted(control: Element, form: Element): boolean {
  let moved: Element | undefined = control;
  while (moved && moved.moved < control.made) moved = parentOf(moved);
  if (!moved) return false;
  let ancestor: Element | undefined = form;
  while (ancestor && ancestor !== moved) ancestor = parentOf(ancestor);
  return !ancestor;
}

/** A control's form: the one its `form` attribute names, else the parser's form pointer, else its nearest ancestor. */
export function ownerOf({ element, scope, form }: Control, page: Page): Element | undefined {
  const id = attribute(element, 'form');
  if (id !== undefined) {
    const named = scope.ids.get(id);
    return named && page.forms.has(named) ? named : undefined;
  }
  const { pointer } = element;
  return pointer && pointer !== form && page.forms.has(pointer) && !wasParted(element, pointer) ? pointer : form;
}

export interface ControlOwner {
  tag: string;
  name: string;
  /** The owner's index among the page's forms, in tree order. */
  form: number | null;
}

/** Each input, button, select and textarea in tree order with its form, for comparison with a browser. */
export function listControlOwners(html: string): ControlOwner[] {
  const page = scanPage(html);
  const indexes = new Map<Element | undefined, number>([...page.forms.keys()].map((form, index) => [form, index]));
  return page.controls.map((control) => ({
    tag: control.element.tagName,
    name: control.name,
    form: indexes.get(ownerOf(control, page)) ?? null,
  }));
}
