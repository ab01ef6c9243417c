import { URL_ENCODED } from '../../bindings/request-body.js';
import { attribute, attributeText, type Element } from '../page/element.js';
import { ownerOf } from '../page/form-owner.js';
import { type Control, isFieldControl, type Page } from '../page/scan.js';
import { isMutating } from '../words/verbs.js';
import { Button } from './button.js';
import { type Form, formAround } from './form.js';
import { linkRole } from './links.js';
import { dataAddress, mayChange } from './scripted.js';
import { onlyLeads, withoutCopies } from './sieve.js';
import { handlerOf, REMOTE_HANDLER, statedRequest } from './stated.js';
import { aim, asStated, BY_SCRIPT, type Setting, type Submission } from './submissions.js';
import { isScriptsOwn } from './triggers.js';

const POSTBACK = /(?:__doPostBack|PostBackOptions)\(\s*['"]([^'"]+)['"]\s*,\s*['"]([^'"]*)['"]/;
const GOES_TO = /\blocation(?:\.href)?\s*=\s*['"]([^'"]+)['"]\s*(?:;|}|$)/;

function pressOf(control: Control, owner: Form | undefined, page: Page, setting: Setting): Submission | undefined {
  const { element, type } = control;
  const href = attribute(element, 'href');
  const isPlain = (): boolean =>
    element.attrs.every(({ name }) => !/^(on|data-|hx-|@)|click|confirm|method/.test(name));
  const isAnchor = href === undefined ? type === 'link' : /^#./.test(href);
  if (
    isAnchor &&
    isPlain() &&
    (!attributeText(element, ['class', 'role']) || control.scope.ids.has(href?.slice(1) ?? ''))
  )
    return undefined;
  const stated = statedRequest(element);
  const isField = isFieldControl(control);
  if (
    isField &&
    stated === undefined &&
    handlerOf(element) === undefined &&
    (owner || !(attribute(element, 'onchange') || dataAddress(element)))
  )
    return undefined;

  const button = new Button(control, page.text);
  const alone = (): Form => formAround(control, isField, page);
  if (stated && (stated.method !== 'GET' || isField)) {
    return asStated({ button, form: stated.override ? alone() : (owner ?? alone()) }, stated, setting);
  }
  const script = attributeText(element, ['href', 'onclick']);
  const [, source, argument = ''] = POSTBACK.exec(script) ?? [];
  const plain = { via: 'script', button, method: 'POST', encoding: URL_ENCODED } as const;
  if (owner && source && (button.label.verbs.some(isMutating) || /^(Update|Delete)\$/.test(argument))) {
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
    const role =
      target.url.host === setting.targetOf('')?.url.host ? linkRole(button, target, setting.isEverywhere) : 'leads';
    const unstated =
      role === 'unclear' ? 'its words name a change, but it may only lead to a page that asks' : undefined;
    return role === 'leads' ? undefined : { ...plain, via: 'link', method: 'GET', form: alone(), target, unstated };
  }
  const { words, verbs } = button.label;
  const pages =
    source && (/^(Page|Sort|Select|Edit)\$/.test(argument) || !words || (verbs.length > 0 && !mayChange(button, page)));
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
  return [
    ...page.controls,
    ...withoutCopies(
      page.pressables.filter((one) => one.type !== 'link' || !onlyLeads(one, page.text)),
      page.text,
    ),
  ]
    .filter((control) => !submits.has(control) && control.type !== 'hidden' && control.type !== 'reset')
    .flatMap((control) => pressOf(control, byElement.get(ownerOf(control, page)), page, setting) ?? []);
}
