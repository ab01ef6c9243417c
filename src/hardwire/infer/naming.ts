import type { Purpose } from '../bindings/candidate.js';
import { type Kind, PANEL_LIMITS } from '../format/types.js';
import type { Evidence } from './effect/evidence.js';
import type { Target } from './operations/target.js';
import { attribute } from './page/element.js';
import { tidy } from './page/text.js';
import type { Phrase } from './words/phrase.js';
import { toWords } from './words/plain.js';
import { isTelling, VERBS, type Verb } from './words/verbs.js';

export interface Naming {
  id: string;
  summary: string;
  /** Words that tell the operation from another of the same id, best first. */
  qualifiers: string[];
}

const MAX_ID = 48;

const BY_PURPOSE: Readonly<Record<Exclude<Purpose, 'other'>, [id: string, summary: string]>> = {
  search: ['search', 'Search'],
  login: ['sign-in', 'Sign in'],
  register: ['register', 'Create an account'],
  recover: ['recover-account', 'Recover a password or account'],
  contact: ['send-message', 'Send a message'],
  subscribe: ['subscribe', 'Subscribe to a mailing list'],
  order: ['add-to-cart', 'Add to the cart'],
};

/** English for a label in a script that an id cannot hold. */
const BY_VERB: Readonly<Partial<Record<Verb, string>>> = {
  destroy: 'delete',
  logout: 'sign-out',
  change: 'save',
  adjust: 'update',
  retract: 'withdraw',
  trash: 'move-to-trash',
  advance: 'continue',
  checkout: 'check-out',
  cart: 'add-to-cart',
  login: 'sign-in',
};
const BY_KIND: Readonly<Record<Kind, string>> = {
  read: 'view',
  write: 'submit',
  destructive: 'delete',
  payment: 'pay',
};
const FILLER =
  /\b(form|frm|the|a|an|my|your|this|index|default|admin|php|html?|aspx?|cgi|bin|api|wp|ctl|aspnet|main|v)\b/g;

/** The words of a text that an id can hold, cut at a word's end. */
function slug(text: string, maxWords = 5): string {
  const words = toWords(text.slice(0, 200))
    .replace(FILLER, '')
    .split(' ')
    .filter((word) => /^[a-z]{1,24}$/.test(word));
  return words.slice(0, maxWords).join('-').slice(0, MAX_ID).replace(/-$/, '');
}

/** What an address is about: its last segment that is no verb. */
function subjectOf({ segments, url }: Target): string {
  // A script's file name, as in /index.php, is seldom what a person would call it.
  const folders = /\.(php|aspx?|jsp|cgi|do)$/i.test(url.pathname) ? segments.slice(0, -1) : segments;
  const isNoun = (segment: string): boolean =>
    slug(segment) !== '' && !VERBS.find(segment).some((verb) => verb !== 'contact');
  return slug(folders.slice(-3).findLast(isNoun) ?? '', 2);
}

const rowOf = ({ url }: Target): string => /\d{1,12}(?=\D*$)/.exec((url.pathname + url.search).slice(-80))?.[0] ?? '';
const sentence = (text: string): string =>
  tidy(text.charAt(0).toUpperCase() + text.slice(1), 200).replace(/(?<![.!?。…])$/, '.');

/** A verb alone takes its object from the surroundings: `delete` becomes `delete-post`. */
function withSubject(verb: string, subject: string): string {
  return verb.includes('-') || !subject || subject.includes(verb) ? verb : `${verb}-${subject}`;
}

function verbOf(label: Phrase, kind: Kind): string {
  if (label.verbs.includes('logout')) return 'sign-out';
  const verb =
    label.verbs.find(isTelling) ?? label.verbs.find((found) => ['adjust', 'run', 'edit', 'send'].includes(found));
  const telling = verb !== undefined || label.verbs.length === 0;
  return (telling && slug(label.text)) || (verb && (BY_VERB[verb] ?? verb)) || BY_KIND[kind];
}

function linkNaming(label: Phrase, target: Target, kind: Kind): Naming {
  const id = withSubject(verbOf(label, kind), subjectOf(target));
  const summary = sentence(label.text || id.replaceAll('-', ' '));
  return { id, summary, qualifiers: [rowOf(target), subjectOf(target)] };
}

function ownNaming(
  { label, pressed, several, form, target, button, choice }: Evidence,
  purpose: Purpose,
  kind: Kind,
): Naming {
  const alone = !several;
  const { element, heading, selections } = form;
  const formName = slug(
    attribute(element, 'aria-label') ?? attribute(element, 'id') ?? attribute(element, 'name') ?? '',
    3,
  );
  const action = slug(selections.find(({ control }) => control.name !== '_method')?.value ?? '', 4);
  const subject =
    (target.implied ? '' : subjectOf(target)) ||
    slug(heading.text, 3) ||
    formName ||
    subjectOf(target) ||
    slug(form.fields[0]?.nameWords ?? '', 2);
  const row = /^\d{1,12}$/.test(button?.value ?? '') ? (button?.value ?? '') : rowOf(target);
  const qualifiers = [action, subject, slug(label.text), row, formName, slug(pressed.text, 3)];
  const about = heading.text && heading.words !== label.words && !label.words.includes(' ') ? ` (${heading.text})` : '';

  const telling = label.verbs.some(isTelling);
  const ordersOtherwise =
    purpose === 'order' &&
    (kind === 'payment' || (telling && !label.verbs.some((verb) => verb === 'cart' || verb === 'buy')));
  if (
    purpose !== 'other' &&
    !ordersOtherwise &&
    (!label.verbs.includes('change') || (alone && purpose !== 'search' && !/^(add|save)$/.test(label.words)))
  ) {
    const comments = purpose === 'contact' && /comment|reply|review/.test(`${label.words} ${form.identity.words}`);
    const [id, summary] = comments ? ['post-comment', 'Post a comment'] : BY_PURPOSE[purpose];
    const ownWords = purpose === 'search' && label.verbs.includes('search') && label.words.includes(' ');
    return { id, qualifiers, summary: sentence(ownWords ? label.text : summary) };
  }
  const route = target.route.verbs.some(isTelling) && !target.implied ? slug(target.route.text, 4) : '';
  const id = withSubject((!telling && !choice && alone && (action || route)) || verbOf(label, kind), subject);
  const words = telling || choice ? label.text : id.replaceAll('-', ' ');
  return { id, qualifiers, summary: sentence(words + about) };
}

/** WebMCP's `toolname` and `tooldescription` win. They name the form, so each of several operations adds its own. */
export function namingOf(evidence: Evidence, purpose: Purpose, kind: Kind): Naming {
  if (evidence.via !== 'form' && evidence.form.fields.length === 0)
    return linkNaming(evidence.label, evidence.target, kind);
  const own = ownNaming(evidence, purpose, kind);
  const alone = !evidence.several;
  const { element } = evidence.form;
  const tool = (attribute(element, 'toolname') ?? '')
    .slice(0, PANEL_LIMITS.id)
    .replace(/([a-z])(?=[A-Z])/g, '$1-')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^[^a-z]+/, '')
    .slice(0, PANEL_LIMITS.id)
    .replace(/-$/, '');
  const description = tidy(attribute(element, 'tooldescription') ?? '', PANEL_LIMITS.summary);
  return {
    id: tool && !alone ? withSuffix(tool, verbOf(evidence.label, kind)) : tool || own.id,
    summary:
      description && !alone ? tidy(`${own.summary} ${description}`, PANEL_LIMITS.summary) : description || own.summary,
    qualifiers: own.qualifiers,
  };
}

function withSuffix(id: string, suffix: string): string {
  return `${id.slice(0, PANEL_LIMITS.id - suffix.length - 1).replace(/-$/, '')}-${suffix}`;
}

/** Gives each operation a distinct id, by a word that sets it apart where there is one, and else by a number. */
export function distinctIds(namings: Naming[]): string[] {
  const wanted = namings.map(({ id }) => id.slice(0, PANEL_LIMITS.id).replace(/-$/, ''));
  const taken = new Set(wanted);
  return namings.map(({ qualifiers }, index) => {
    const id = wanted[index] as string;
    const first = wanted.indexOf(id);
    if (first === index) return id;
    const apart = qualifiers.filter((word) => word && !id.includes(word) && !namings[first]?.qualifiers.includes(word));
    let chosen = apart
      .map((word) => (word.startsWith(`${id}-`) ? word : withSuffix(id, word)))
      .find((next) => !taken.has(next));
    for (let count = 2; chosen === undefined || taken.has(chosen); count++) chosen = withSuffix(id, String(count));
    taken.add(chosen);
    return chosen;
  });
}
