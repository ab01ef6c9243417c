import { MULTIPART, PLAIN_TEXT, URL_ENCODED } from '../../bindings/request-body.js';
import { type PageAddress, resolve } from '../page/address.js';
import { attribute } from '../page/element.js';
import type { Form } from './form.js';
import { handlerOf, REMOTE_HANDLER, type Stated, statedRequest } from './stated.js';
import { type Target, toTarget } from './target.js';
import { isTemplate, type Trigger, triggersOf } from './triggers.js';

/** One press: of a form's button, a link, or a control that a script listens to. The last two may have an empty form. */
export interface Submission extends Trigger {
  via: 'form' | 'link' | 'script';
  form: Form;
  method: string;
  encoding: string;
  target: Target;
  /** The method that the server is told to act on instead. */
  override?: string | undefined;
  /** What a framework sends besides the fields, or in place of hidden ones. A value is left out where it must be live. */
  extras?: [name: string, value?: string][];
  /** Why the markup does not say how to send it. Its method and target are then only evidence. */
  unstated?: string | undefined;
  /** What the Enter key sends. */
  first?: Submission | undefined;
}

export const BY_SCRIPT = 'a script handles it, and the markup does not say what it sends';

/** Resolves each address of a page once. */
export function targetFinder(address: PageAddress): (reference: string, dropsQuery?: boolean) => Target | undefined {
  const targets = new Map<string, Target | undefined>();
  return (reference, dropsQuery = false) => {
    const key = dropsQuery + reference.slice(0, 20_000);
    if (!targets.has(key)) {
      const url = reference.trim() ? resolve(reference, address) : new URL(address.url);
      if (url?.search && dropsQuery) url.search = '';
      targets.set(key, url ? toTarget(url, /^\s*(#|$)/.test(reference)) : undefined);
    }
    return targets.get(key);
  };
}

/** What all of a page's presses share. */
export interface Setting {
  targetOf: ReturnType<typeof targetFinder>;
  /** The name under which Rails and Yii send a link's token. */
  tokenName: string | undefined;
  hasTurbo: () => boolean;
  isEverywhere: (queryName: string) => boolean;
}

/** Where a request goes, or for an address that is none, why it cannot be sent. */
export function aim(
  { targetOf }: Setting,
  reference: string,
  dropsQuery?: boolean,
): Pick<Submission, 'target' | 'unstated'> {
  const target = targetOf(reference, dropsQuery);
  return target ? { target } : { target: targetOf('') as Target, unstated: 'a browser could not use its address' };
}

export function asStated(press: Trigger & { form: Form }, stated: Stated, setting: Setting): Submission {
  const { method, address, override, values } = stated;
  const phoenixToken = press.button && attribute(press.button.control.element, 'data-csrf') && '_csrf_token';
  const token = override && (phoenixToken ?? setting.tokenName);
  const extras: Submission['extras'] = override ? [['_method', override]] : values;
  if (token) extras.push([token]);
  const encoding = attribute(press.form.element, 'hx-encoding') === MULTIPART ? MULTIPART : URL_ENCODED;
  return {
    ...press,
    via: 'script',
    method,
    encoding,
    override: override?.toUpperCase(),
    extras,
    ...aim(setting, address),
  };
}

function submissionOf(form: Form, { button, choice }: Trigger, setting: Setting): Submission {
  const own = button?.control.element;
  const said = (name: string): string => (own && attribute(own, `form${name}`)) ?? attribute(form.element, name) ?? '';
  const [action, declared] = [said('action'), said('method').slice(0, 10).toUpperCase()];
  const byButton = own && statedRequest(own);
  const stated = byButton === undefined ? statedRequest(form.element) : byButton;
  // A form that is also posted without scripts is taken that way.
  const isEnhanced =
    !byButton && action !== '' && (stated?.method === 'GET' || (stated?.method === 'POST' && declared === 'POST'));
  if (stated && !stated.override && !isEnhanced) return asStated({ form, button, choice }, stated, setting);

  const override = /^(PUT|PATCH|DELETE)$/.test(declared)
    ? declared
    : (stated?.override?.toUpperCase() ?? form.override);
  const method = declared === 'POST' || (override === declared && setting.hasTurbo()) ? declared : 'GET';
  const enctype = method === 'GET' ? '' : said('enctype').slice(0, 40).toLowerCase();
  const encoding = enctype === MULTIPART || enctype === PLAIN_TEXT ? enctype : URL_ENCODED;
  const isHandled = (handlerOf(form.element) ?? (own && handlerOf(own))) !== undefined;
  const isRemote = method === 'GET' && form.element.attrs.some(({ name }) => REMOTE_HANDLER.test(name));
  const isTakenOver = stated === null || isRemote || (isHandled && /^#?$/.test(action));
  const unstated = isTakenOver || declared === 'DIALOG' || isTemplate(form) ? BY_SCRIPT : undefined;
  return {
    via: 'form',
    form,
    button,
    choice,
    method,
    encoding,
    override,
    unstated,
    ...aim(setting, action, method === 'GET'),
  };
}

export function submissionsOf(form: Form, setting: Setting): Submission[] {
  const [button] = form.buttons;
  const first = button && form.fields.length > 0 ? submissionOf(form, { button }, setting) : undefined;
  return triggersOf(form).map((trigger) => Object.assign(submissionOf(form, trigger, setting), { first }));
}
