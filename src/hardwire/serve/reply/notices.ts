import { attribute, attributeText, type Element, hasAttribute, isElement } from '../../infer/page/element.js';
import { NOTE_ATTRIBUTE, type ServedPage } from '../../site/served-page.js';

/** A message that a page shows, with what its markup says of it. */
export interface Notice {
  element: Element;
  text: string;
  /** `field` is an error that stands by a field, and that a style sheet may hide until it applies. */
  tone: 'error' | 'field' | 'alert' | 'other';
}

const ERROR =
  /(^|[\s_-])(errors?|error(list|note|box|msg|message)|err|negative|failure)($|[\s_-])|(alert|flash|is|notification|message|toast)-+danger|[a-z]Error\b/;
const FIELD_ERROR = /invalid|validation|text-danger/;
const NOTICE = /(^|[\s_-])(flash|alert|notice|toast|messagelist|notification)($|[\s_-])/;
const CALM = /success|info|positive|notice|updated|warning|\bok\b/;
const UNSHOWN = /^(script|style|template|head|svg|input|select|textarea|button|a|pre|code)$/;

export function isHidden(element: Element): boolean {
  return element.attrs.some(
    ({ name, value }) =>
      name === 'hidden' ||
      name === `${NOTE_ATTRIBUTE}-unseen` ||
      (name === 'style' && /display\s*:\s*none/i.test(value)) ||
      (name === 'class' &&
        /(^|\s)(tw-hidden|hidden|is-hidden|d-none)(\s|$)/.test(value) &&
        !/(sm|md|lg|xl)[:-]/.test(value)),
  );
}

function toneOf(element: Element): Notice['tone'] | undefined {
  const marks = attributeText(element, ['class', 'id']);
  const role = attribute(element, 'role');
  // One box may serve for both, as in class="settings-error notice-success".
  if (/(^|[\s_-])success($|[\s_-])/.test(marks)) return NOTICE.test(marks) || role ? 'other' : undefined;
  if (ERROR.test(marks) && !/(no|has|with)[-_]errors?/.test(marks)) return 'error';
  if (FIELD_ERROR.test(marks)) return 'field';
  if (role === 'alert' && !CALM.test(marks)) return 'alert';
  return role === 'alert' || role === 'status' || NOTICE.test(marks) ? 'other' : undefined;
}

/** The errors, alerts and flash messages that are in sight. */
export function noticesOn({ root, scan }: ServedPage): Notice[] {
  const visit = (element: Element): Notice[] => {
    if (
      UNSHOWN.test(element.tagName) ||
      isHidden(element) ||
      (element.tagName === 'dialog' && !hasAttribute(element, 'open'))
    )
      return [];
    const tone =
      element.attrs.length > 0 && element.fields === 0 && !/^(html|body|tr|main)$/.test(element.tagName)
        ? toneOf(element)
        : undefined;
    const text = tone && scan.text.of(element);
    if (text && tone !== 'other') return [{ element, text, tone }];
    const inner = element.childNodes.flatMap((child) => (isElement(child) ? visit(child) : []));
    return text && inner.length === 0 ? [{ element, text, tone }] : inner;
  };
  return visit(root);
}
