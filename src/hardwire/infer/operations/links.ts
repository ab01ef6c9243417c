import { isWeb } from '../page/address.js';
import { ENDINGS } from '../words/ending.js';
import { acts, is, type Phrase, saying } from '../words/phrase.js';
import { isMutating, isReading, VERBS, type Verb } from '../words/verbs.js';
import type { Button } from './button.js';
import { isSelectorName } from './selector.js';
import type { Target } from './target.js';

/** Tokens that exist to stop forged requests. A session id or a plain `token` may be on every link. */
export const GUARD = /csrf|xsrf|nonce|authenticity|^(sectok|sesskey|form_?key|formhash|security_?token|logout_?hash)$/i;
/** An address that names one record, though not by its date, and one that gives a record a state. */
const RECORD = /(?<!\/\d{4}|\/\d{4}\/\d\d)\/(\d+|[\da-f-]{24,})(\/|$)|[?&;]\w*(id|del\w*|remove)=/i;
const STATE = /[?&](active|enabled?|disabled?|visible|hidden|published|locked)=(0|1|on|off|true|false)(&|$)/i;
/** These lead to a form, even about one record. */
export const OPENS_FORM =
  /\b(add|create|new|insert|upload|import|rename|move|copy|clone|duplicate|reply|share|assign|invite|request)\b/;
const MAX_ORDER_WORDS = 3;

export const isGrave = is('destroy', 'pay');
const changes = (verb: Verb): boolean => isGrave(verb) || acts(verb);

/** A label of many words is a title or a sentence, unless it starts with its verb. */
export function ordered({ words, verbs }: Phrase): Verb[] {
  const all = words.split(' ');
  return all.length <= MAX_ORDER_WORDS || VERBS.inWords(all[0] ?? '')[0] === verbs[0] ? verbs : [];
}

/** In /posts/7/pin, /pin/7 and ?do=pin the word is a verb. In /post/7 and /questions/7/remove-a-file it is not. */
function namesAction({ url, route, segments }: Target): boolean {
  if ([...url.searchParams.keys()].some(isSelectorName) || (segments.at(-1) ?? '').split('-').length > 2)
    return url.search !== '';
  return (
    /\/[\da-f-]+\/[^/]+\/?$/.test(url.pathname) || !/^(post|store|tag|book|test|build|schedule)$/.test(route.words)
  );
}

/** Whether a link that is followed by GET does something, may do something, or only leads to a page. */
export function linkRole({ label, warning, look }: Button, target: Target): 'acts' | 'unclear' | 'leads' {
  const { url, route, whole, tokens } = target;
  if (!isWeb(url)) return 'leads';
  const address = url.pathname + url.search;
  const guarded = tokens.some((name) => GUARD.test(name));
  const tokened = tokens.some((name) => !/sid|sess/i.test(name));
  const said = label.words ? ordered(label) : look.verbs;
  const routed = namesAction(target) ? route.verbs : [];
  if ([...said, ...routed].includes('logout') && (route.verbs.includes('logout') || tokened || url.search))
    return 'acts';
  const opens = saying([label, whole], (verb) => isReading(verb) || is('edit', 'login', 'register')(verb));
  if (warning.text) return saying([label], isReading) && !saying([warning, route], changes) ? 'leads' : 'acts';
  if (guarded) return opens && !said.some(isGrave) && !routed.some(changes) ? 'leads' : 'acts';

  const aboutRecord = RECORD.test(address);
  const isFinal = (verb: Verb): boolean => verb === 'destroy' || is('trash', 'retract', 'cart')(verb);
  const opensForm = OPENS_FORM.test(`${label.words} ${route.words}`);
  const ends = ENDINGS.inWords(route.words).length > 0 && ENDINGS.inWords(label.words).length > 0;
  const routeActs = routed.some(isFinal) || ends || (routed.includes('change') && !opensForm && !opens);
  if (tokened && (said.some(isFinal) || routed.some(isFinal) || (aboutRecord && STATE.test(address)))) return 'acts';
  const named = said.some(isMutating) || ends;
  // Frameworks that route by path, as in /users/7/delete/, answer a bare GET with a question.
  const asksFirst = !tokened && !url.search && routed.includes('destroy');
  if (routeActs && (aboutRecord || tokened) && (named || tokened || !label.words))
    return asksFirst ? 'unclear' : 'acts';
  // "Delete" alone is an order wherever it points. "Delete your account" may be the title of a help page.
  const isOrder = said.includes('destroy') && (aboutRecord ? url.search !== '' : !/ /.test(route.words) && routeActs);
  return isOrder || (tokened && named && !opensForm && !opens) ? 'unclear' : 'leads';
}
