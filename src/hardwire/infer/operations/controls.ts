import { URL_ENCODED } from '../../bindings/request-body.js';
import { attribute, attributeText, type Element, parentOf } from '../page/element.js';
import { ownerOf } from '../page/form-owner.js';
import { BUTTON_TYPES, type Control, type Page } from '../page/scan.js';
import { ENDINGS } from '../words/ending.js';
import { INTERFACE } from '../words/interface.js';
import { saying } from '../words/phrase.js';
import { isMutating, isReading, VERBS } from '../words/verbs.js';
import { type Button, readButton } from './button.js';
import { type Form, formAround } from './form.js';
import { isGrave, linkRole, ordered } from './links.js';
import { handlerOf, REMOTE_HANDLER, statedRequest } from './stated.js';
import { aim, asStated, BY_SCRIPT, type Setting, type Submission } from './submissions.js';
import { isScriptsOwn } from './triggers.js';

const POSTBACK = /(?:__doPostBack|PostBackOptions)\(\s*['"]([^'"]+)['"]\s*,\s*['"]([^'"]*)['"]/;
const GOES_TO = /\blocation(?:\.href)?\s*=\s*['"]([^'"]+)['"]\s*(?:;|}|$)/;
const SENDS = /\b(submit|requestSubmit|fetch|post|ajax)\s*\(/;
/** Attributes of controls that show or hide a part of the page. */
const SHOWS =
  /^(aria-(expanded|controls|haspopup|selected)|data-(\w+-)?(toggle|dismiss|modal|tab|slide)\b|popovertarget|command)/;
/** Most links have none of these, and are passed over without a further look. */
const WORTH_A_LOOK =
  /log.?o[uf]|sign.?o[uf]|del|remov|destroy|purge|trash|abmeld|connexion|^#?$|^javascript:|[?;]|\/[\da-f-]+\/[a-z_-]+\/?$|\/[a-z_]+\/\d+\/?$|\w{20}/i;

const dataAddress = (element: Element): string => attributeText(element, ['data-url', 'data-href', 'data-action-url']);

/** Whether it opens a dialog that has a form of its own, which is then the operation. */
function opensForm({ element, scope }: Control, { forms }: Page): boolean {
  const id = /[\w-]+$/.exec(
    attributeText(element, ['data-modal', 'data-target', 'data-bs-target', 'aria-controls', 'commandfor']),
  );
  const dialog = id && scope.ids.get(id[0]);
  const holds = (at: Element): boolean =>
    forms.has(at) || at.childNodes.some((child) => 'tagName' in child && holds(child as Element));
  return Boolean(dialog && dialog.textEnd - dialog.textStart < 400 && holds(dialog));
}

function isInToolbar(element: Element | undefined, levels = 4): boolean {
  if (!element || levels === 0) return false;
  return (
    /toolbar|tablist/.test(element.tagName + attributeText(element, ['role', 'class'])) ||
    isInToolbar(parentOf(element), levels - 1)
  );
}

/** Whether a control that only a script gives a meaning may change something. */
export function mayChange({ control, label, look, wire, warning }: Button, page: Page): boolean {
  const { element, type } = control;
  const said = label.words ? ordered(label) : look.verbs;
  if (element.attrs.some(({ name }) => REMOTE_HANDLER.test(name)) || warning.text) return true;
  if (said.some(isGrave) && !INTERFACE.inWords(label.words).includes('draft'))
    return dataAddress(element) !== '' || !opensForm(control, page);
  const shows = element.attrs.some(({ name, value }) => SHOWS.test(name) || (name === 'role' && value === 'tab'));
  if (shows || isInToolbar(element) || INTERFACE.inWords(label.words).length > 0) return false;
  const ends = label.words.includes(' ') && ENDINGS.inWords(label.words).length > 0;
  if (ends || said.some(isMutating))
    return type !== 'link' || !said.every((verb) => /^(login|register|contact|recover)$/.test(verb));
  if (said.some(isReading) || said.includes('cancel') || said.includes('edit')) return false;
  const handler = (handlerOf(element) ?? '') + attributeText(element, ['onclick', 'onchange', 'href', 'data-action']);
  if (
    SENDS.test(handler) ||
    VERBS.find(handler + dataAddress(element)).some((verb) => isGrave(verb) || verb === 'change')
  )
    return true;
  return BUTTON_TYPES.has(type) && (label.words !== '' || saying([wire], isMutating) !== undefined);
}

function pressOf(control: Control, owner: Form | undefined, page: Page, setting: Setting): Submission | undefined {
  const { element, type } = control;
  const href = attribute(element, 'href');
  const isPlain = element.attrs.every(({ name }) => !/^(on|data-|hx-|@)|click|confirm|method/.test(name));
  if (type === 'link' && isPlain && (href === undefined ? !attribute(element, 'role') : !WORTH_A_LOOK.test(href)))
    return undefined;
  const stated = statedRequest(element);
  const isField = type !== 'link' && type !== 'script' && !BUTTON_TYPES.has(type);
  if (isField && stated === undefined && handlerOf(element) === undefined && (owner || !attribute(element, 'onchange')))
    return undefined;

  const button = readButton(control, page.text);
  const alone = (): Form => formAround(control, isField, page);
  if (stated && (stated.method !== 'GET' || isField)) {
    return asStated({ button, form: stated.override ? alone() : (owner ?? alone()) }, stated, setting);
  }
  const script = attributeText(element, ['href', 'onclick']);
  const [, source, argument = ''] = POSTBACK.exec(script) ?? [];
  const plain = { via: 'script', button, method: 'POST', encoding: URL_ENCODED } as const;
  if (owner && source && button.label.verbs.some(isMutating)) {
    const extras: Submission['extras'] = [
      ['__EVENTTARGET', source],
      ['__EVENTARGUMENT', argument],
    ];
    return { ...plain, form: owner, extras, ...aim(setting, attribute(owner.element, 'action') ?? '') };
  }
  const reference =
    stated?.address ?? GOES_TO.exec(script)?.[1] ?? (/^\s*(#|javascript:|$)/i.test(href ?? '') ? undefined : href);
  const target = reference === undefined ? undefined : setting.targetOf(reference);
  const isTakenOver = stated === null || element.attrs.some(({ name }) => REMOTE_HANDLER.test(name));
  if (target && !isTakenOver) {
    const role = target.url.host === setting.targetOf('')?.url.host ? linkRole(button, target) : 'leads';
    const unstated =
      role === 'unclear' ? 'its words name a change, but it may only lead to a page that asks' : undefined;
    return role === 'leads' ? undefined : { ...plain, via: 'link', method: 'GET', form: alone(), target, unstated };
  }
  const pages =
    source && (/^(Page|Sort|Select|Edit)\$/.test(argument) || button.label.verbs.length > 0 || !button.label.words);
  if (/^#./.test(href ?? '') && isPlain && control.scope.ids.has(href?.slice(1) ?? '')) return undefined;
  if (pages || !(isTakenOver || source || mayChange(button, page))) return undefined;
  const unstated = control.disabled ? 'it is disabled until a script enables it' : BY_SCRIPT;
  return { ...plain, form: alone(), ...aim(setting, dataAddress(element)), unstated };
}

/** Every press that may change something, other than those that send a form as a browser does. */
export function controlPresses(page: Page, forms: Form[], setting: Setting): Submission[] {
  const byElement = new Map<Element | undefined, Form>(forms.map((form) => [form.element, form]));
  const submits = new Set(
    forms.flatMap((form) => form.buttons.filter((one) => !isScriptsOwn(one, form)).map(({ control }) => control)),
  );
  return [...page.controls, ...page.pressables]
    .filter((control) => !submits.has(control) && control.type !== 'hidden' && control.type !== 'reset')
    .flatMap((control) => pressOf(control, byElement.get(ownerOf(control, page)), page, setting) ?? []);
}
