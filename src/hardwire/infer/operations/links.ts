import type { CandidateRequest, RequestPart } from '../../bindings/candidate.js';
import { URL_ENCODED } from '../../bindings/request-body.js';
import { deletion, ends } from '../effect/deletion.js';
import { is, saying, staking } from '../effect/signals.js';
import { type Verdict, verdict } from '../effect/verdict.js';
import { linkNaming } from '../naming.js';
import { endpointOf, isWeb, type PageAddress, resolve } from '../page/address.js';
import { attribute, type Element } from '../page/element.js';
import { iconText } from '../page/labels.js';
import type { Page } from '../page/scan.js';
import { tidy } from '../page/text.js';
import { isMutating, isReading } from '../words/verbs.js';
import { warningOf } from './button.js';
import type { Operation } from './operation.js';
import { type Phrase, phrase } from './phrase.js';
import { isSelectorName } from './selector.js';
import { type Target, toTarget } from './target.js';

const METHOD_ATTRIBUTES = ['data-method', 'data-turbo-method'];
/** Parameters that exist to stop forged requests. */
const GUARD =
  /csrf|xsrf|nonce|authenticity|^(sectok|sesskey|form_?key|formhash|security_?token|logout_?hash|[\da-f]{32})$/i;
/** Some applications put one of these on every link. */
const TOKEN = /^(?!.*(page|next|access|continu)).*token$|^hash$/i;
const MAY_HOLD_TOKEN = /[?&][^=&]{0,40}(srf|nonce|tok|key|hash)[^=&]{0,20}=|&[\da-f]{32}=1/i;
/** An address that names one record, and one that gives it a state. */
const RECORD = /\/\d+(\/|$)|[?&]\w*id=/i;
const STATE = /[?&](active|enabled?|disabled?|visible|hidden|published|locked)=(0|1|on|off|true|false)(&|$)/i;
/** These lead to a form, even about one record. */
const OPENS_FORM = /\b(add|create|insert|upload|import|rename|move|copy|reply)\b/;
const MAX_ORDER_WORDS = 3;

interface Link {
  element: Element;
  /** The method that the framework's script gives it. */
  method: string | undefined;
  target: Target;
  /** The names of the tokens that were taken out of its address. */
  tokens: string[];
}

function readLink(element: Element, address: PageAddress): Link | undefined {
  let href = '';
  let method: string | undefined;
  for (const { name, value } of element.attrs) {
    if (name === 'href') href = value;
    else if (METHOD_ATTRIBUTES.includes(name) && /^(post|put|patch|delete)$/i.test(value)) method = value.toLowerCase();
  }
  if (!href || href.startsWith('#') || !(method || (href.includes('?') && MAY_HOLD_TOKEN.test(href)))) return undefined;
  const url = resolve(href, address);
  if (!url || !isWeb(url) || (!method && url.host !== address.url.host)) return undefined;
  const pairs = url.search.slice(1).split('&');
  const nameOf = (pair: string): string => new URLSearchParams(pair).keys().next().value ?? '';
  const isToken = (pair: string): boolean =>
    !method && !pair.endsWith('=') && (GUARD.test(nameOf(pair)) || TOKEN.test(nameOf(pair)));
  const tokens = pairs.filter(isToken).map(nameOf);
  // A token is as short-lived and as private as a hidden field's value, and is treated as one.
  if (tokens.length > 0) url.search = pairs.filter((pair) => !isToken(pair)).join('&');
  return method || tokens.length > 0 ? { element, method, target: toTarget(url, false), tokens } : undefined;
}

/** In /posts/7/pin and ?do=pin the word is a verb. In /post/7 it is a noun. */
const namesAction = ({ url }: Target): boolean =>
  /\/\d+\/[^/]+\/?$/.test(url.pathname) || [...url.searchParams.keys()].some(isSelectorName);

function judgeLink({ element, method, target, tokens }: Link, label: Phrase): Verdict | undefined {
  const warning = warningOf(element);
  const override = phrase("the link's method", method ?? '');
  const guarded = tokens.some((name) => GUARD.test(name));
  // Where every link may have a token, a label of many words is a title, not an order.
  const titled = !method && !guarded && label.words.split(' ').length > MAX_ORDER_WORDS;
  const said = titled ? [target.route] : [label, target.route];
  // A plain link that only says "Cancel" leaves the page.
  const destroying =
    saying([...said, warning], is('destroy')) ??
    said.find((one) => ends(one, method || one !== label ? [target.whole] : [])) ??
    (method ? staking([warning], 'final') : undefined) ??
    saying([override], is('destroy'));
  if (destroying) {
    const wire = [target.route, override];
    return deletion(destroying, { label, warning, wire, around: [target.whole], byMethod: destroying === override });
  }
  const paying = saying(said, is('pay', 'buy'));
  if (paying && (method || (guarded && !saying(said, isReading)))) return verdict('payment', 'medium', paying);
  if (method) return verdict('write', 'high', override);

  const address = target.url.pathname + target.url.search;
  const aboutRecord = RECORD.test(address) && !OPENS_FORM.test(`${label.words} ${target.route.words}`);
  const acting =
    saying(said, guarded ? isMutating : is('logout', 'retract', 'trash')) ??
    (aboutRecord && namesAction(target) ? saying([target.route], is('change')) : undefined);
  // Some applications guard even the links that only open a page or a form.
  const opens = saying([label, target.whole], (verb) => isReading(verb) || is('edit', 'login', 'register')(verb));
  if (opens && !warning.text && !saying([target.route], is('change', 'retract', 'trash', 'logout'))) return undefined;
  if (acting) return verdict('write', 'medium', acting);
  if (aboutRecord && STATE.test(address)) return verdict('write', 'low', 'its address gives a record a state');
  return guarded ? verdict('write', 'low', 'its address holds a token against forged requests') : undefined;
}

/** Rails' and Yii's scripts send such a link as a form, with the token that the page's head names. */
function linkRequest({ method, target, tokens }: Link, label: string, tokenName: string | undefined): CandidateRequest {
  const hidden = method ? (tokenName ? [tokenName] : []) : tokens;
  const action = [...target.url.searchParams].find(([name]) => isSelectorName(name));
  const selector = method ? { name: '_method', value: method } : action && { name: action[0], value: action[1] };
  const parts: RequestPart[] = hidden.map((name) => ({ hidden: name }));
  if (method && selector) parts.unshift(selector);
  return {
    method: method ? 'POST' : 'GET',
    url: target.href,
    encoding: URL_ENCODED,
    submitter: { label },
    ...(selector && { selector }),
    fields: {},
    hidden,
    parts,
  };
}

/** Links that change something: those that a framework sends by another method, and those with a token. */
export function linkOperations({ links, metas, text }: Page, address: PageAddress): Operation[] {
  const tokenMeta = metas.find((meta) => attribute(meta, 'name') === 'csrf-param');
  const tokenName = tokenMeta && attribute(tokenMeta, 'content');
  const operations: Operation[] = [];
  for (const element of links) {
    const link = readLink(element, address);
    if (!link) continue;
    const shown = text.of(element);
    const hint = attribute(element, 'aria-label') ?? attribute(element, 'title') ?? iconText(element, ['alt', 'title']);
    const label = phrase('the link', /\p{L}/u.test(shown) ? shown : tidy(hint));
    const judged = judgeLink(link, label);
    if (!judged) continue;
    operations.push({
      verdict: judged,
      purpose: judged.kind === 'payment' || label.verbs.includes('cart') ? 'order' : 'other',
      identity: `link ${link.method} ${link.target.url.href}`,
      shape: `link ${judged.kind} ${link.method} ${label.verbs} ${link.target.route.verbs}`,
      naming: () => linkNaming(label, link.target, judged.kind),
      details: () => ({
        evidence: [link.method ? `a link sent as ${link.method.toUpperCase()}` : 'a link with a token in its address'],
        parameters: { type: 'object', properties: {}, required: [] },
        endpoint: endpointOf(link.target.href, address),
        request: linkRequest(link, label.text, tokenName),
      }),
    });
  }
  return operations;
}
