import { type Element, isElement, parentOf } from './element.js';

const PRESS_ATTRIBUTE = /click|^(data-)?(hx-(post|put|patch|delete)|ic-\w+-to|(turbo-)?method)$/;
const PLAIN_ATTRIBUTES = new Set('itemprop colspan id style src alt title width height align valign'.split(' '));
const CONTROL = /^(a|button|input|label|select)$/;

/** It holds only words and perhaps an icon, and is no part of a control. */
function standsAlone(element: Element): boolean {
  const parent = parentOf(element);
  const isIcon = (child: Element): boolean =>
    !CONTROL.test(child.tagName) && (child.tagName === 'svg' || !child.childNodes.some(isElement));
  return (
    element.childNodes.length <= 3 &&
    element.childNodes.filter(isElement).every(isIcon) &&
    !CONTROL.test(parent?.tagName ?? '') &&
    !CONTROL.test((parent && parentOf(parent))?.tagName ?? '')
  );
}

/** Whether an element that is no control or link acts as one: by a handler, its role or its class, or as a custom element. */
export function isPressable(element: Element): boolean {
  const { tagName, attrs } = element;
  for (const { name, value } of attrs) {
    if (name === 'class') {
      if (
        (value.includes('btn') || value.includes('button')) &&
        /(^|\s)(btn|button)(\s|$)/.test(value) &&
        standsAlone(element)
      )
        return true;
    } else if (name === 'role') {
      if (/^(button|menuitem|switch)$/.test(value)) return true;
    } else if (
      !PLAIN_ATTRIBUTES.has(name) &&
      (PRESS_ATTRIBUTE.test(name) || (name === 'data-action' && value.includes('click->')))
    )
      return true;
  }
  return tagName.includes('-') && (/-(button|btn|menu-item|switch)$/.test(tagName) || standsAlone(element));
}
