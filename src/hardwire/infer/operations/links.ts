import { isWeb } from '../page/address.js';
import { ENDINGS } from '../words/ending.js';
import { acts, is, type Phrase, phrase, saying } from '../words/phrase.js';
import { isReading, VERBS, type Verb } from '../words/verbs.js';
import type { Button } from './button.js';
import { isSelectorName } from './selector.js';
import type { Target } from './target.js';

/** Tokens that exist to stop forged requests. A session id or a plain `token` may be on every link. */
export const GUARD = /csrf|xsrf|nonce|authenticity|^(sectok|sesskey|form_?key|formhash|security_?token|logout_?hash)$/i;
/** An address that names one record, though not by its date, and one that gives a record a state. */
const RECORD =
  /(?<!\/\d{4}|\/\d{4}\/\d\d)\/(?!(19|20)\d\d(\/|$))(\d+|[\da-f-]{24,})(\/|$)|[?&;]\w*(id|id_\w+|del\w*|remove)=/i;
const STATE = /[?&](active|enabled?|disabled?|visible|hidden|published|locked)=(0|1|on|off|true|false)(&|$)/i;
/** Under these, an address has a topic in it, not an order. */
const ARTICLES = /\/(help|docs?|wiki|blog|faq|tags?|topics?|support|kb|questions|manual|guides?|news)\/[^?\d]*$/i;
/** These lead to a form, even about one record. */
export const OPENS_FORM =
  /\b(add(?! to (cart|basket|bag))|create|new|insert|upload|import|rename|move(?! (up|down|to trash))|copy|clone|duplicate|reply|share|assign|invite|request|alter|post|replace|merge|transfer|fork)\b/;
const LISTING = /^(q|s|query|search|tag|page|sort\w*|order|lang|ref|utm_\w+)$/;
const CHORE = /^(mark (all|as|.* (un)?read$)|(clear|flush|purge|rebuild) .*(cache|log|index|queue|history)s?$)/;
const MAX_ORDER_WORDS = 3;

export const isGrave = is('destroy', 'pay');
const changes = (verb: Verb): boolean => isGrave(verb) || acts(verb);
const isFinal = is('destroy', 'trash', 'retract', 'cart');
const ends = ({ words }: Phrase): boolean => ENDINGS.inWords(words).length > 0;

/** A label of many words is a title or a sentence, unless it starts with its verb. */
export function ordered({ words, verbs }: Phrase): Verb[] {
  const all = words.replace(/^\w+ly /, '').split(' ');
  return all.length <= MAX_ORDER_WORDS || VERBS.inWords(all[0] ?? '')[0] === verbs[0] ? verbs : [];
}

/** What the address orders. In /posts/7/pin, ?do=pin and ?pin=7 the word is a verb. In /post/7 and ?tag=x it is not. */
function orderIn({ url, route, segments }: Target, label: Phrase): Phrase {
  const names = [...url.searchParams.keys()].slice(0, 20);
  const isTitle = !names.some(isSelectorName) && (segments.at(-1) ?? '').split(/[-_ ]/).length > (url.search ? 3 : 2);
  const isNoun =
    /^(post|store|tag|book|test|build|schedule)$/.test(route.words) &&
    !names.some(isSelectorName) &&
    !/\/\d+\/[^/]+\/?$/.test(url.pathname);
  const flag = names
    .map((name) => phrase('', name))
    .find(
      (one) =>
        (one.verbs.some(isFinal) && one.verbs[0] === label.verbs[0]) ||
        (/^(clear|reset|cancel|mark|enable|approve)\b/.test(one.words) && label.words.startsWith(one.words)),
    );
  return flag ?? (isTitle || isNoun ? phrase('', '') : route);
}

/** Whether a link that is followed by GET does something, may do something, or only leads to a page. */
export function linkRole(
  button: Button,
  target: Target,
  isEverywhere: (name: string) => boolean,
): 'acts' | 'unclear' | 'leads' {
  const { label, warning } = button;
  const { url, whole, tokens } = target;
  if (!isWeb(url)) return 'leads';
  const address = url.pathname + url.search;
  const tokened = tokens.filter((name) => !/sid|sess/i.test(name) || GUARD.test(name));
  const said = label.words.length > 1 ? ordered(label) : button.look.verbs;
  const order = orderIn(target, label);
  if (warning.text) return saying([label], isReading) && !saying([warning, order], changes) ? 'leads' : 'acts';
  if (order.verbs.includes('logout') || said.includes('logout')) {
    if (order.verbs.includes('logout') && ARTICLES.test(address)) return 'leads';
    // A bare /logout asks first about as often as not. A script of its own, such as logout.php, does not.
    if (tokened.length > 0 || url.search || /\.\w+$/.test(url.pathname)) return 'acts';
    return order.verbs.includes('logout') || label.verbs.length === 1 ? 'unclear' : 'leads';
  }

  const opens = saying([label, whole], (verb) => isReading(verb) || is('edit', 'login', 'register')(verb));
  if (tokened.some((name) => GUARD.test(name)))
    return opens && !said.some(isGrave) && !order.verbs.some(changes) ? 'leads' : 'acts';
  const mayOpen = opens !== undefined || OPENS_FORM.test(`${label.words} ${order.words}`);
  const aboutRecord = RECORD.test(address);
  const selects = [...url.searchParams.keys()].some(isSelectorName);
  const closes =
    ends(label) && (ends(order) || /^(clear|reset|cancel) (?!(all )?(filter|search|selection))/.test(label.words));
  const named = said.some(isFinal) || closes || (said.some(acts) && !mayOpen);
  const routed = order.verbs.some(isFinal) || (closes && ends(order)) || (order.verbs.includes('change') && !mayOpen);
  if (tokened.length > 0 && (routed || (aboutRecord && (said.some(isFinal) || STATE.test(address))))) return 'acts';
  if (!tokened.every(isEverywhere)) {
    if (named || (label.verbs.includes('destroy') && !/^how /.test(label.words) && url.search.includes('&')))
      return 'acts';
    // What needs a token of its own and names an action is seldom a mere page.
    if ((selects || /\/\d+\/[a-z_-]+\/?$/.test(url.pathname)) && !opens && !OPENS_FORM.test(order.words))
      return selects ? 'unclear' : 'acts';
  }
  if (ARTICLES.test(address) || /^\S+ (filters?|search)$/.test(label.words)) return 'leads';
  const hasQuery = [...url.searchParams.keys()].some((name) => !LISTING.test(name));
  const isAimed = aboutRecord || selects || (hasQuery && order.verbs.some(isFinal));
  if (routed && isAimed && (named || label.words.length < 2)) {
    // Frameworks that route by path, as in /users/7/delete/, answer a bare GET with a question.
    return url.search || !order.verbs.includes('destroy') ? 'acts' : 'unclear';
  }
  // "Clear cache" at /clear-cache, or "Subscribe" at /topics/4/subscribe, says the same thing twice.
  const [first = ''] = label.words.split(' ');
  const isChore = CHORE.test(label.words) || (aboutRecord && /subscribe$/.test(first));
  if (isChore && new RegExp(`[/=]${first.replace(/\W/g, '')}[^/]*/?$`, 'i').test(address)) return 'unclear';
  // "Delete" alone is an order wherever it points. "Archive" at /archive is a place, and "Delete your account" may be a title.
  const isInner = hasQuery || target.segments.length > 1 || aboutRecord;
  const isTerse = said.includes('destroy') && /^\S+( (this|it)\b.*)?$/.test(label.words);
  const isEchoed =
    named &&
    (routed ? /^\S+$/.test(order.words) && !/archiv/.test(order.words) : /^mar(k|car|quer) /.test(label.words));
  return isInner && (isTerse || isEchoed || (routed && aboutRecord && selects)) ? 'unclear' : 'leads';
}
