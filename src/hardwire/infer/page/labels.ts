import { attribute, attributeText, type Element, isElement, rawText } from './element.js';
import type { Control } from './scan.js';
import { type PageText, tidy } from './text.js';

const MAX_PRECEDING = 60;

const tidyAttribute = (element: Element, name: string): string => {
  const value = attribute(element, name);
  return value ? tidy(value) : '';
};

function ariaLabel({ element, scope }: Control, text: PageText): string {
  const ids = attribute(element, 'aria-labelledby')?.split(/\s+/, 8);
  const referenced = ids ? tidy(ids.map((id) => text.of(scope.ids.get(id))).join(' ')) : '';
  return referenced || tidyAttribute(element, 'aria-label');
}

const withoutMarks = (label: string): string => label.replace(/^[*\s]+|[:：*\s]+$/g, '');

/** What the page calls a control: its label, or failing that a hint or the words just before it. */
export function labelOf(control: Control, text: PageText): string {
  const { element, scope, label, type } = control;
  const stated =
    text.of(scope.labels.get(attribute(element, 'id') ?? '')) ||
    (label?.fields === 1 ? text.of(label) : '') ||
    ariaLabel(control, text) ||
    tidyAttribute(element, 'placeholder') ||
    tidyAttribute(element, 'title');
  if (stated) return withoutMarks(stated);
  const nearby =
    type === 'checkbox' || type === 'radio'
      ? text.lastBetween(element.textEnd, Math.min(control.textUntil, element.textEnd + 2))
      : text.lastBetween(control.textSince, element.textStart);
  return nearby.length <= MAX_PRECEDING ? withoutMarks(nearby) : '';
}

/** What the page calls a group of radio buttons or checkboxes, given the first. */
export function groupLabelOf(first: Control, text: PageText): string {
  const before = text.lastBetween(first.textSince, (first.label ?? first.element).textStart);
  return withoutMarks(before.length <= MAX_PRECEDING && before ? before : text.of(first.legend));
}

/** An attribute of each of an element's first few descendants, such as an icon's class. */
export function iconText(element: Element, names: readonly string[], levels = 2): string {
  let found = '';
  for (const child of element.childNodes.slice(0, 4)) {
    if (!isElement(child)) continue;
    found += attributeText(child, names);
    if (child.tagName === 'title' && names.includes('title')) found += ` ${rawText(child).slice(0, 100)}`;
    if (levels > 1) found += iconText(child, names, levels - 1);
  }
  return found;
}

/** The words on a button. */
export function buttonLabel(control: Control, text: PageText): string {
  const { element, type } = control;
  const shown =
    element.tagName !== 'input' ? text.of(element) : tidyAttribute(element, type === 'image' ? 'alt' : 'value');
  if (/\p{L}/u.test(shown)) return shown;
  return (
    ariaLabel(control, text) ||
    tidyAttribute(element, 'title') ||
    (element.tagName === 'img' || element.tagName.includes('-')
      ? tidy(attributeText(element, ['alt', 'label', 'text']))
      : '') ||
    tidy(iconText(element, ['alt', 'aria-label', 'title'])) ||
    shown
  );
}
