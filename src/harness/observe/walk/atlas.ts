// What has been found so far: the operations, and the pages that they are on.
import { groupBy } from '../../../hardwire/bindings/group.js';
import { withoutTokens } from '../../../platform/url-tokens.js';
import { type Control, ORIGIN, type View } from '../browser/view.js';
import type { Sight } from '../trial/task.js';
import { Course, differsForGuests } from './course.js';
import { type Materials, withActions } from './fillings.js';
import type { Place, Trial } from './operation.js';
import { instanceOf, regionsOf, Sorts } from './sorts.js';

/** Links are not followed past so many pages in a row, or from so many in one region, that offer nothing new. */
const [BARREN_RUN, BARREN_PAGES] = [6, 40];
const MAX_STEPS = 16;
const FEW = 4;
const MAX_MARKS = 12;

export interface Page {
  place: Place;
  found: { key: string; control: Control }[];
}

export interface Unreached {
  address: string;
  label?: string;
  reason: string;
}

const linkTo = (url: string): Control => ({
  type: 'link',
  method: 'GET',
  url,
  label: '',
  place: '',
  fields: [],
  visible: false,
  tag: 'a',
  classes: '',
  region: 'content',
  cells: [],
  plain: true,
});

/** The first and the last row, then one of each other look, since a record's state decides what its buttons do. */
function spread<T extends { control: Control }>(rows: T[]): T[] {
  const looks = groupBy(
    rows,
    ({ control }) =>
      `${control.classes} ${control.cells
        .slice(1)
        .filter((cell) => cell.length < 16)
        .join()
        .replace(/\d/g, '')}`,
  );
  return [...new Set([rows[0], rows.at(-1), ...looks.map(([first]) => first), ...rows])] as T[];
}

export class Atlas {
  readonly sorts: Sorts;
  readonly courses = new Map<string, Course>();
  /** The first sight of each sort of page that a link opens without changing anything. */
  readonly pages = new Map<string, Place>();
  readonly captured: Page[] = [];
  readonly unreached = new Map<string, Unreached>();
  readonly #materials: Materials;
  readonly #actionMenus = new Set<string>();
  readonly #regions = new Set<string>();
  readonly #barren = new Map<string, number>();
  /** The keys of what a page shows with nothing pressed. */
  readonly #standing = new Set<string>();

  constructor(materials: Materials) {
    this.#materials = materials;
    this.sorts = new Sorts(materials.seed);
  }

  #course(key: string): Course {
    return this.courses.get(key) ?? (this.courses.set(key, new Course(key, this.#materials)).get(key) as Course);
  }

  /** Makes an address a place to start from. */
  enter(url: string, guest: boolean): Course {
    const place: Place = {
      guest,
      route: [],
      setup: [],
      after: [],
      page: url,
      openers: [],
      title: '',
      depth: 0,
      barren: 0,
      scripted: false,
    };
    const course = this.#course(`${guest} ${url}`);
    course.offer({ place, control: linkTo(url) }, url);
    return course;
  }

  /** Whether the links of a place are more of the same. If so, that is put on record. */
  isExhausted({ barren, route }: Place, url: string): boolean {
    const endless = barren >= BARREN_RUN || (barren > 0 && (this.#barren.get(regionsOf(url)[0]) ?? 0) >= BARREN_PAGES);
    if (!endless && route.length < MAX_STEPS) return false;
    const reason = endless ? 'the pages that lead to it offered nothing new' : `it takes more than ${MAX_STEPS} steps`;
    this.unreached.set(this.sorts.page(url), { address: withoutTokens(url), reason });
    return true;
  }

  /** Whether it is the button of an action menu, on a list that is empty. */
  #lacksRows({ url = ORIGIN, label, choice, fields }: Control): boolean {
    const form = `${this.sorts.page(url.split('?')[0] ?? url)} ${label}`;
    if (choice) this.#actionMenus.add(`${form} ${choice.name}`);
    return !choice && fields.some(({ name }) => this.#actionMenus.has(`${form} ${name}`));
  }

  /** Gives up an operation that has not been tried. */
  leave(course: Course, reason: string): void {
    const address = withoutTokens(course.instances[0]?.place.page ?? ORIGIN);
    course.left = true;
    this.unreached.set(`${address} ${reason}`, { address, label: course.control.label, reason });
  }

  /** Marks the buttons whose form another button has sent with effect, as Save does for Cancel. */
  vouch(): void {
    const formOf = ({ control: { url, fields } }: Course): string =>
      JSON.stringify([this.sorts.page(url ?? ORIGIN), fields.map(({ name }) => name)]);
    const stores = (trial: Trial): boolean => trial.outcome.effects.kind === 'write';
    for (const buttons of groupBy(this.courses.values(), formOf))
      for (const course of buttons.some(({ trials }) => trials.some(stores)) ? buttons : []) course.vouched = true;
  }

  /** One dialog may confirm many things, so what a press brings up is known by that press too. */
  #keysOf(controls: Control[], view: View, { openers, page }: Place): string[] {
    const keys = this.sorts.keys(controls, view.url);
    const opener = openers.at(-1);
    const isNew = (control: Control, at: number): boolean =>
      control.type === 'script' && control.visible && !this.#standing.has(keys[at] ?? '');
    if (!opener) {
      for (const [at, control] of controls.entries())
        if (isNew(control, at) && control.region !== 'dialog') this.#standing.add(keys[at] ?? '');
      return keys;
    }
    const few = controls.filter(isNew).length <= FEW;
    const context = this.sorts.key(opener, page);
    const shared = (control: Control): boolean =>
      (few || control.region === 'dialog') && !openers.some(({ place }) => place === control.place);
    return controls.map((control, at) => {
      const key = keys[at] ?? '';
      if (!isNew(control, at) || !shared(control)) return key;
      // What was there before this press keeps the key that it had then.
      return (
        openers.map((one) => key + this.sorts.key(one, page)).find((known) => this.courses.has(known)) ?? key + context
      );
    });
  }

  /**
   * Takes in a page. Returns the operations that it has, whether any sort of thing on it was new, and whether that
   * was a form or a dialog.
   */
  absorb(
    { view, capture, scripted }: Sight,
    from: Place,
    linked: boolean,
  ): { courses: Course[]; novel: boolean; offers: boolean } {
    this.sorts.learn(view);
    const isOwn = ({ url, type }: Control): boolean => type !== 'link' || url?.startsWith(`${ORIGIN}/`) === true;
    const controls = [
      ...view.controls.flatMap((control) => withActions(control, view.controls)),
      ...view.frames.map(linkTo),
    ].filter((control) => isOwn(control) && !control.jumps && !this.#lacksRows(control));
    const keys = this.#keysOf(controls, view, from);
    const found = controls.map((control, at) => ({ control, key: keys[at] ?? '' }));

    const regions = this.#regions.size;
    for (const { type, url = '' } of controls)
      for (const region of type === 'link' ? regionsOf(url) : []) this.#regions.add(region);
    const fresh = found.filter(({ control, key }) => control.type !== 'link' && !this.courses.has(key));
    const novel = this.#regions.size > regions || fresh.length > 0;
    const offers = fresh.some(
      ({ control }) => control.visible && (control.method === 'POST' || control.region === 'dialog'),
    );
    const place: Place = {
      ...from,
      title: view.title,
      scripted,
      barren: novel ? 0 : from.barren + 1,
      ...(capture && { capture }),
    };
    const [region] = regionsOf(view.url);
    if (!novel && from.setup.length === 0) this.#barren.set(region, (this.#barren.get(region) ?? 0) + 1);
    const sort = `${place.guest} ${this.sorts.page(place.page)}`;
    // A picture, which Chromium titles with its size, is no page to read.
    const isPage =
      linked && place.openers.length === 0 && (view.controls.length > 0 || !/\(\d+×\d+\)$/.test(view.title));
    if (isPage && place.setup.length < (this.pages.get(sort)?.setup.length ?? Infinity)) this.pages.set(sort, place);
    if (capture)
      this.captured.push({
        place,
        found: groupBy(found, ({ key }) => key).flatMap((rows) => rows.slice(0, MAX_MARKS)),
      });

    const courses = groupBy(found, ({ key }) => key).flatMap((rows) => {
      const [{ key, control }] = rows as [(typeof found)[number]];
      const known = this.courses.get(key);
      const wanted =
        known ||
        (control.type !== 'link' && place.route.length < MAX_STEPS) ||
        !this.isExhausted(place, control.url ?? view.url);
      // A guest adds only what a user lacks, and pages, which may look otherwise.
      if (!wanted || (known && place.guest && !differsForGuests(control) && !known.instances[0]?.place.guest))
        return [];
      const course = this.#course(key);
      for (const row of spread(rows)) course.offer({ place, control: row.control }, instanceOf(row.control, view.url));
      return [course];
    });
    return { courses, novel, offers };
  }
}
