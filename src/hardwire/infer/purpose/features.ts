import type { Submission } from '../operations/submissions.js';
import type { PageAddress } from '../page/address.js';
import { attribute, hasAttribute, rawText } from '../page/element.js';
import type { Page } from '../page/scan.js';
import { toWords } from '../words/plain.js';
import { VERBS, type Verb } from '../words/verbs.js';

/** Features are hashed into this many buckets, so the weights hold no page's text. */
export const BUCKETS = 2 ** 13;

/** A sparse vector. A bucket may be listed more than once. */
export interface Features {
  buckets: number[];
  values: number[];
}

const MAX_FIELDS = 30;
const MAX_BUTTONS = 4;
const GRAM = 4;

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
const bucketOf = (hash: number): number => (hash ^ (hash >>> 15)) & (BUCKETS - 1);

function hashOf(text: string, seed: number): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

class FeatureList implements Features {
  readonly buckets: number[] = [];
  readonly values: number[] = [];

  /** Facts that mean the same on every site and in every language. Each counts once. */
  facts(group: string, names: Iterable<string | number>, value = 1): void {
    const seed = hashOf(group, 0x811c9dc5);
    const start = this.buckets.length;
    for (const name of names) {
      const bucket = bucketOf(hashOf(String(name), seed));
      if (this.buckets.includes(bucket, start)) continue;
      this.buckets.push(bucket);
      this.values.push(value);
    }
  }

  /** A text's runs of four characters, scaled so that a long text weighs no more than a short one. */
  grams(group: string, words: string, weight = 1): void {
    const seed = hashOf(group, 0x811c9dc5);
    const text = ` ${words.slice(0, 240)} `;
    const count = text.length - GRAM + 1;
    const value = weight / Math.sqrt(count);
    for (let start = 0; start < count; start++) {
      let hash = seed;
      for (let index = start; index < start + GRAM; index++) hash = mix(hash, text.charCodeAt(index));
      this.buckets.push(bucketOf(hash));
      this.values.push(value);
    }
  }
}

const coarse = (count: number): number => (count < 4 ? count : count < 7 ? 4 : 7);

/** The verbs in a page's address and title. */
export function topicOf({ title }: Page, { url }: PageAddress): Verb[] {
  return VERBS.find(
    `${url.pathname.slice(-100)} ${url.search.slice(0, 100)} ${title ? rawText(title).slice(0, 80) : ''}`,
  );
}

/** Describes a form by its first operation's address and method, and by all its controls. */
export function featuresOf({ form, method, target }: Submission, topic: Verb[]): Features {
  const list = new FeatureList();
  const fields = form.fields.slice(0, MAX_FIELDS);
  const buttons = (form.buttons.length > 0 ? form.buttons : form.idleButtons).slice(0, MAX_BUTTONS);
  const types = fields.map(({ control }) => control.type);
  const count = (...wanted: string[]): number => coarse(types.filter((type) => wanted.includes(type)).length);
  const boxes = count('text', 'email', 'search', 'tel', 'url');
  const nouns = fields.flatMap(({ named, labelled }) => named.concat(labelled));

  list.facts(
    'shape',
    [
      'bias',
      method,
      `passwords ${count('password')}`,
      `boxes ${boxes}`,
      `areas ${count('textarea')}`,
      `selects ${count('select')}`,
      `checks ${count('checkbox')}`,
      `all ${count('password')} ${boxes} ${count('textarea')}`,
      `token ${form.hasToken}`,
      `required ${fields.some(({ control }) => hasAttribute(control.element, 'required'))}`,
    ],
    0.7,
  );
  list.facts('type', types, 0.7);
  list.facts('noun', nouns);
  if (boxes === 1) list.facts('sole noun', nouns);
  list.facts(
    'label',
    buttons.flatMap(({ label }) => label.verbs),
  );
  list.facts(
    'markup',
    buttons.flatMap(({ wire, look }) => wire.verbs.concat(look.verbs)),
    0.7,
  );
  list.facts(
    'route',
    [target.route, ...form.selections.map(({ said }) => said)].flatMap(({ verbs }) => verbs),
  );
  list.facts('address', target.whole.verbs, 0.7);
  list.facts('identity', form.identity.verbs);
  list.facts('heading', form.heading.verbs, 0.7);
  list.facts('page', topic, 0.5);
  list.facts('prose', VERBS.find(form.prose), 0.5);

  const names = toWords(fields.map(({ control }) => control.name.slice(-40)).join(' '));
  const hints = toWords(
    fields
      .slice(0, 3)
      .map(({ control }) => (control.type === 'text' ? (attribute(control.element, 'value') ?? '').slice(0, 40) : ''))
      .join(' '),
  );
  const labels = `${fields.map(({ labelWords }) => labelWords).join(' ')} ${hints}`;
  const hidden = toWords(
    form.hidden
      .slice(0, 12)
      .map(({ name }) => name.slice(-30))
      .join(' '),
  );
  list.facts('field verb', VERBS.inWords(`${names} ${labels}`.slice(0, 400)), 0.7);
  list.facts('hidden verb', VERBS.inWords(hidden), 0.5);
  // A verb counts the same wherever it stands, which lets rare places learn from common ones.
  const phrases = [form.identity, form.heading, target.whole, ...buttons.flatMap(({ label, wire }) => [label, wire])];
  for (const { verbs } of phrases) list.facts('verb', verbs, 0.6);
  list.grams('names', names, 2);
  list.grams('labels', labels, 1.5);
  list.grams('hidden', hidden);
  list.grams('buttons', buttons.map(({ label }) => label.words).join(' '), 2);
  list.grams('about', `${form.identity.words} ${target.whole.words}`, 2);
  return list;
}
