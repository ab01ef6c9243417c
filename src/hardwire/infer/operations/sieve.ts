import { attribute } from '../page/element.js';
import { iconText } from '../page/labels.js';
import type { Control } from '../page/scan.js';
import type { PageText } from '../page/text.js';
import { toWords } from '../words/plain.js';
import { isMutating, VERBS } from '../words/verbs.js';

/** Attributes by which a link is more than its address, and a handler by which it is. */
const ACTIVE = /^(data-)?(hx|ic|phx|ng)-|^(wire|x-on|v-on):|^[@(]|confirm|method$|^data-(request|reflex|on\b|live)/;
const ACTIVE_HANDLER = /confirm|location|PostBack/;
const NO_ADDRESS = /^\s*(#|javascript:|$)/i;
/** A sign-out or a guard against forgery, either of which counts whatever the label says. */
const TELLING =
  /log.?o[uf]|sign.?o[uf]|abmeld|connexion|(nonce|[cx]srf|sectok|key|hash|security_?token|authenticity)\w*[=/]/i;
const TOKEN = /tok|[=/&][a-z\d]{20}/i;
const ACTION = /[?&;](\w*action|do|act|op|cmd|task|mode|active|enabled?)=|\/\d+\/[a-z_-]+\/?(\?|\w{20}|$)/;
/** What may be an order, if the label is one too: a query, a record with a word, or a word for ending something. */
const POINTED =
  /\?|\/\d+\/[a-z_-]+\/?$|[a-z]\/\d+\/?$|del|remov|destroy|purge|trash|clear|empty|cancel|restart|read-all|\/mark-?a[ls]|flush|rebuild|session|login|unsub|deactiv|disable|revoke|suspend|unpub/;
const MAX_ORDER = 48;

/** Nearly all of a page's links only lead somewhere. This knows most of them at a glance, before anything else is read. */
export function onlyLeads({ element }: Control, text: PageText): boolean {
  const href = attribute(element, 'href');
  if (href === undefined || NO_ADDRESS.test(href)) return false;
  for (const { name, value } of element.attrs) {
    if (name === 'onclick' ? ACTIVE_HANDLER.test(value) : name !== 'href' && name !== 'class' && ACTIVE.test(name))
      return false;
  }
  if (TELLING.test(href)) return false;
  const hasToken = href.length > 24 && TOKEN.test(href);
  if (hasToken ? ACTION.test(href) : !POINTED.test(href)) return !hasToken;
  const label = text.of(element);
  if (label.length < 2) return !ACTION.test(href) && !/del|remov|trash/.test(href);
  const verbs = label.length > MAX_ORDER && !hasToken ? [] : VERBS.inWords(toWords(label.slice(0, MAX_ORDER)));
  return !verbs.some((verb) => isMutating(verb) || verb === 'erase' || verb === 'adjust' || verb === 'cancel');
}

/** Controls of scripts that differ only in their numbers are one control on several rows, and are listed as one. */
export function withoutCopies(controls: Control[], text: PageText): Control[] {
  const seen = new Set<string>();
  return controls.filter(({ element }) => {
    let markup = element.tagName;
    for (const { name, value } of element.attrs) {
      if (
        (name === 'href' && !/^(#|javascript:(?!.*PostBack))/.test(value)) ||
        ACTIVE.test(name) ||
        (name === 'onclick' && ACTIVE_HANDLER.test(value))
      )
        return true;
      if (name !== 'style' && name !== 'id') markup += value.slice(0, 100);
    }
    const label = text.of(element);
    const key = `${markup.replace(/\d+/g, '')} ${label || iconText(element, ['alt', 'title', 'class'])}`;
    return !seen.has(key) && seen.add(key);
  });
}
