import type { Field } from '../fields/field.js';
import type { Button } from '../operations/button.js';
import type { Submission } from '../operations/submissions.js';
import type { PageAddress } from '../page/address.js';
import { attribute, hasAttribute, rawText } from '../page/element.js';
import type { Page } from '../page/scan.js';
import type { Phrase } from '../words/phrase.js';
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
const MAX_HIDDEN = 12;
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
  facts(group: string, names: string[], value = 1): void {
    const seed = hashOf(group, 0x811c9dc5);
    const start = this.buckets.length;
    for (const name of names) {
      const bucket = bucketOf(hashOf(name, seed));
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

const verbsOf = (phrases: Phrase[]): Verb[] => phrases.flatMap(({ verbs }) => verbs);

function addShape(list: FeatureList, { form, method }: Submission, fields: Field[]): void {
  const types = fields.map(({ control }) => control.type);
  const count = (...wanted: string[]): number => coarse(types.filter((type) => wanted.includes(type)).length);
  const [passwords, boxes, areas] = [
    count('password'),
    count('text', 'email', 'search', 'tel', 'url'),
    count('textarea'),
  ];
  const counts = [`passwords ${passwords}`, `boxes ${boxes}`, `areas ${areas}`, `all ${passwords} ${boxes} ${areas}`];
  const required = fields.some(({ control }) => hasAttribute(control.element, 'required'));
  list.facts('shape', [...counts, `selects ${count('select')}`, `checks ${count('checkbox')}`], 0.7);
  list.facts('shape', ['bias', method, `token ${form.hasToken}`, `required ${required}`], 0.7);
  list.facts('type', types, 0.7);
  const nouns = fields.flatMap(({ named, labelled }) => named.concat(labelled));
  list.facts('noun', nouns);
  if (boxes === 1) list.facts('sole noun', nouns);
}

function addVerbs(list: FeatureList, { form, target }: Submission, buttons: Button[]): void {
  const labels = buttons.map(({ label }) => label);
  const names = buttons.map(({ wire }) => wire);
  list.facts('label', verbsOf(labels));
  list.facts('markup', verbsOf([...names, ...buttons.map(({ look }) => look)]), 0.7);
  list.facts('route', verbsOf([target.route, ...form.selections.map(({ said }) => said)]));
  list.facts('address', target.whole.verbs, 0.7);
  list.facts('identity', form.identity.verbs);
  list.facts('heading', form.heading.verbs, 0.7);
  list.facts('prose', VERBS.find(form.prose), 0.5);
  // A verb also counts the same wherever it stands, which lets rare places learn from common ones.
  for (const { verbs } of [form.identity, form.heading, target.whole, ...labels, ...names])
    list.facts('verb', verbs, 0.6);
}

/** Older pages write a box's label into it. */
const prefilled = ({ control }: Field): string =>
  control.type === 'text' ? (attribute(control.element, 'value') ?? '').slice(0, 40) : '';

function addWords(list: FeatureList, { form, target }: Submission, fields: Field[], buttons: Button[]): void {
  const names = toWords(fields.map(({ control }) => control.name.slice(-40)).join(' '));
  const hints = toWords(fields.slice(0, 3).map(prefilled).join(' '));
  const labels = `${fields.map(({ labelWords }) => labelWords).join(' ')} ${hints}`;
  const hiddenNames = form.hidden.slice(0, MAX_HIDDEN).map(({ name }) => name.slice(-30));
  const hidden = toWords(hiddenNames.join(' '));
  list.facts('field verb', VERBS.inWords(`${names} ${labels}`.slice(0, 400)), 0.7);
  list.facts('hidden verb', VERBS.inWords(hidden), 0.5);
  list.grams('names', names, 2);
  list.grams('labels', labels, 1.5);
  list.grams('hidden', hidden);
  list.grams('buttons', buttons.map(({ label }) => label.words).join(' '), 2);
  list.grams('about', `${form.identity.words} ${target.whole.words}`, 2);
}

/** Describes a form by its first operation's address and method, and by its first controls. */
export function featuresOf(submission: Submission, topic: Verb[]): Features {
  const { form } = submission;
  const list = new FeatureList();
  const fields = form.fields.slice(0, MAX_FIELDS);
  const buttons = (form.buttons.length > 0 ? form.buttons : form.idleButtons).slice(0, MAX_BUTTONS);
  list.facts('page', topic, 0.5);
  addShape(list, submission, fields);
  addVerbs(list, submission, buttons);
  addWords(list, submission, fields, buttons);
  return list;
}
