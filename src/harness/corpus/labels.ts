import type { Purpose } from '../../hardwire/bindings/candidate.js';
import type { Kind, Schema } from '../../hardwire/format/types.js';
import type { Offer } from '../score/submission.js';
import { fold } from '../score/words.js';
import type { FormLabel } from './case.js';

export interface Truth {
  purpose: Purpose;
  kinds: Kind[];
}

/** What a form's label says. Any other label has the purpose `other` and no known kind. */
export const TRUTH: ReadonlyMap<string, Truth> = new Map<string, Truth>([
  ['search', { purpose: 'search', kinds: ['read'] }],
  ['login', { purpose: 'login', kinds: ['write'] }],
  ['registration', { purpose: 'register', kinds: ['write', 'payment'] }],
  ['password/login recovery', { purpose: 'recover', kinds: ['write'] }],
  ['contact/comment', { purpose: 'contact', kinds: ['write'] }],
  ['join mailing list', { purpose: 'subscribe', kinds: ['write'] }],
  ['order/add to cart', { purpose: 'order', kinds: ['write', 'payment'] }],
]);
export const FORM_TYPES = [...TRUTH.keys(), 'poll', 'display options', 'navigation', 'captcha', 'other'];
const NOT_DATA = /honeypot|read-only|not annotated/;
const MIN_OVERLAP = 0.25;

/** A port of the draft, with its arguments by the folded name of their control. */
export interface Drafted extends Offer {
  controls: ReadonlyMap<string, Schema>;
}

/** A labelled form, and the port that stands for it. */
export interface Matched {
  label: FormLabel;
  truth: Truth | undefined;
  mutates: boolean;
  /** Folded names of its controls, buttons aside. */
  names: ReadonlySet<string>;
  /** The name and label of each control that holds data. */
  data: [name: string, label: string][];
  drafted: Drafted | undefined;
}

function membersOf({ properties = {} }: Schema, above: string): [string, Schema][] {
  return Object.entries(properties).flatMap(([key, member]) =>
    Object.keys(member.properties ?? {}).length > 0 ? membersOf(member, above + key) : [[above + key, member]],
  );
}

export function toDrafted(offer: Offer): Drafted {
  const members = membersOf(offer.port.parameters, '');
  return {
    ...offer,
    controls: new Map(members.map(([key, schema]) => [fold(offer.claim.wireNames.get(key) ?? key), schema])),
  };
}

/** The share of all control names, on either side, that both sides have. */
export function overlapWith(names: ReadonlySet<string>, { controls, claim }: Drafted): number {
  const offered = new Set([...controls.keys(), ...claim.unsupported.map(fold)]);
  const shared = [...offered].filter((name) => names.has(name)).length;
  return shared / Math.max(1, names.size + offered.size - shared);
}

/** Labels count forms as libxml2 does, not as a browser, so they pair by control names. The first of equals wins. */
export function match(label: FormLabel, draft: readonly Drafted[]): Matched {
  const controls = Object.entries(label.fields).filter(
    ([name, is]) => !is.includes('button') && !label.unusable.includes(name),
  );
  const names = new Set(controls.map(([name]) => fold(name)));
  let best: { drafted?: Drafted; overlap: number } = { overlap: MIN_OVERLAP };
  for (const drafted of draft) {
    const overlap = overlapWith(names, drafted);
    if (overlap > best.overlap) best = { drafted, overlap };
  }
  const truth = TRUTH.get(label.type);
  const mutates = truth !== undefined && !truth.kinds.includes('read');
  return { label, truth, mutates, names, data: controls.filter(([, is]) => !NOT_DATA.test(is)), drafted: best.drafted };
}
