// The order of work, which decides what is found before the budget runs out. A lower rank goes first.
import { saysSignOut } from '../../../hardwire/bindings/looks.js';
import type { Control } from '../browser/view.js';
import type { Course } from './course.js';
import { changed, type Instance, type Trial } from './operation.js';
import { fold, regionsOf, type Sorts } from './sorts.js';

export const RANK = { first: 10, script: 13, needed: 17, look: 24, retry: 26, further: 34, extra: 38, blind: 50 };
const [HIDDEN, SAME_AGAIN, MOST_DELAY] = [18, 24, 40];
/** So many like buttons side by side are a palette, and a few of them speak for the rest. */
const [PALETTE, SAMPLED] = [30, 4];

const DEED =
  /delet|remov|trash|destroy|purge|clear|reset|toggle|archiv|restor|l[öo]sch|supprim|elimin|borrar|удал|删除|削除/i;
const WAY_TO_FORMS = /^(admin|setting|setup|config|preferen|manage|users|account|profile)/i;

/** Words decide no kind, but they do say what is worth trying soon. */
const promises = (control: Control): boolean =>
  saysSignOut(control) ||
  (control.type === 'link' && (control.method !== 'GET' || WAY_TO_FORMS.test(control.label))) ||
  DEED.test(`${control.label} ${control.type === 'link' ? control.url : ''}`);

/** So does the button of a dialog that such a word has opened. */
const isUrgent = ({ control, place: { openers } }: Instance): boolean =>
  promises(control) || (control.region === 'dialog' && control.visible && openers.slice(-1).some(promises));

type Next = NonNullable<ReturnType<Course['next']>>;

/** Controls that are likely to do alike. After `patience` of them in a row have come to nothing, the rest wait. */
interface Family {
  name: string;
  patience: number;
  /** The delay for each further one. */
  step: number;
}

interface Standing {
  base: number;
  /** The part of `base` that is for being more of the same. */
  dull: number;
  families: Family[];
}

export class Order {
  readonly #sorts: Sorts;
  readonly #members = new Map<string, number>();
  readonly #misses = new Map<string, number>();
  readonly #hit = new Set<string>();
  readonly #known = new WeakMap<Course, Standing>();

  readonly #outlines = new Set<string>();

  constructor(sorts: Sorts) {
    this.#sorts = sorts;
  }

  #familiesOf({ place, control }: Instance): Family[] {
    const { type, url = place.page, label, classes, region } = control;
    const [page, address] = [this.#sorts.page(place.page), this.#sorts.page(url)];
    if (type === 'script')
      return [
        { name: `beside ${page} ${control.place.replace(/[^>]*$/, '')} ${classes}`, patience: 1, step: 10 },
        { name: `script ${label} ${classes}`, patience: 0, step: 8 },
        { name: `scripts ${page}`, patience: 3, step: 2 },
      ];
    if (type === 'form')
      return [
        {
          name: `button ${address.split('?')[0]} ${fold(label)} ${fold(control.submitter?.name ?? '')}`,
          patience: 0,
          step: 7,
        },
        { name: `form ${address}`, patience: 2, step: 2 },
      ];
    const folder = /^(\/[^/?]+\/[^/?]+)\//.exec(address)?.[1] ?? address.replace(/[^/]*(\?.*)?$/, '');
    return [
      { name: `link ${address.replace(/=[^&]*/g, '')}`, patience: 2, step: 3 },
      // A list's filters and sorts come in every combination.
      { name: `link ${address.split('?')[0]} ${fold(label)}`, patience: 2, step: 5 },
      { name: `links ${page} ${fold(control.place)}`, patience: region === 'frame' ? 8 : 3, step: 2 },
      // The pages of the top folder have nothing in common, and a flat app has no others.
      { name: `folder ${folder} ${regionsOf(url)[0]}`, patience: 5, step: folder.length > 1 ? 1 : 0 },
    ];
  }

  /** Whether it was met before in another language, or without its first folder, as in /de/settings. */
  #isCopy({ place, control }: Instance): boolean {
    const { type, url = place.page, label, fields, submitter, choice } = control;
    const address = this.#sorts.page(url);
    const own = [type, fields.map(({ name }) => name), submitter?.name, choice?.value];
    const [named, placed] = [
      JSON.stringify([own, label]),
      JSON.stringify([own, control.place, control.hidden?.length]),
    ];
    const outer = address.replace(/^\/[^/?]+(?=\/[^/?#])/, '');
    const isCopy =
      (outer !== address && this.#outlines.has(outer + named)) ||
      (fields.length > 1 && place.setup.length > 0 && this.#outlines.has(address + placed));
    this.#outlines.add(address + named).add(address + placed);
    return isCopy;
  }

  #of(course: Course): Standing {
    const known = this.#known.get(course);
    if (known) return known;
    const instance = course.instances[0] as Instance;
    const { place, control } = instance;
    const families = this.#familiesOf(instance);
    for (const { name } of families) this.#members.set(name, (this.#members.get(name) ?? 0) + 1);
    const distance = Math.min(place.depth, control.type === 'form' ? 3 : 6) + Math.min(place.barren, 3) * 3;
    const dull = control.formats || this.#isCopy(instance) ? SAME_AGAIN : 0;
    const made = { base: RANK[control.type === 'script' ? 'script' : 'first'] + distance + dull, families, dull };
    this.#known.set(course, made);
    return made;
  }

  /** `offers` says whether the trial led to a form or a dialog that had not been seen. */
  record(course: Course, trial: Trial, offers: boolean): void {
    if (course.trials.length > 1) return;
    const { request, answer } = trial.outcome;
    const hit = changed(trial) || offers || (course.control.type !== 'link' && request && 'refused' in answer);
    for (const { name } of this.#of(course).families) {
      this.#misses.set(name, hit ? 0 : (this.#misses.get(name) ?? 0) + 1);
      if (hit || request) this.#hit.add(name);
    }
  }

  /** Whether it is one more of a palette whose buttons have sent nothing. */
  isOfPalette(course: Course): boolean {
    const [{ name }] = this.#of(course).families as [Family];
    const isLarge = course.control.type === 'script' && (this.#members.get(name) ?? 0) >= PALETTE;
    return isLarge && course.trials.length === 0 && !this.#hit.has(name) && (this.#misses.get(name) ?? 0) >= SAMPLED;
  }

  rankOf(course: Course, { instance, attempt, round }: Next): number {
    const { control, place } = instance;
    const { base, families, dull } = this.#of(course);
    const delays = families.map(({ name, patience, step }) => step * ((this.#misses.get(name) ?? 0) - patience));
    const hidden = control.type !== 'link' && !control.visible;
    const delay = Math.min(MOST_DELAY, (isUrgent(instance) ? 0 : Math.max(0, ...delays)) + (hidden ? HIDDEN : 0));
    if (attempt.need === 'extra') return RANK.extra;
    // A refusal may hide a mutation, and what only showed something seldom does.
    if (attempt.need === 'needed')
      return RANK.needed + Math.min(16, course.trials.length * (course.isIdle ? 1 : 2)) + (hidden ? HIDDEN : 0);
    if (round === 'retry') return RANK.retry + delay;
    // A manual may list any number of such words.
    const isFresh = !hidden && !dull && Math.max(...delays) < SAME_AGAIN / 2;
    if (round === 1 && control.type !== 'link' && isUrgent(instance) && isFresh) return Math.min(base, RANK.script);
    return round === 1 || course.fruitful || place.guest ? base + delay : RANK.further + round;
  }
}
