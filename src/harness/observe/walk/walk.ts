import { createHash } from 'node:crypto';
import type { Shard } from '../../report/envelope.js';
import { ORIGIN } from '../browser/view.js';
import { Seed } from '../trial/seed.js';
import type { Outcome, Sight, Task } from '../trial/task.js';
import type { Arrival } from '../trial/worker.js';
import { Agenda } from './agenda.js';
import { Atlas } from './atlas.js';
import { type Change, Changes, following, lookoutsFor, placeAfter } from './changes.js';
import { Course, routeOf } from './course.js';
import { acted, changed, type Instance, type Place, shownBy, type Trial } from './operation.js';
import { Order, RANK } from './order.js';

/** Up to this many trials, made or due, an app counts as small. */
const ROOMY_TRIALS = 400;
const MAX_CHANGES_IN_A_ROW = 5;

/** A task, and what to do with its outcome. */
export interface Errand {
  task: Task;
  label: string;
  course?: Course;
  finish(outcome: Outcome): void;
}

/** Links and bare buttons are tried in every shard, since they lead to the rest. Forms to fill in are dealt out. */
export function isDealtTo(key: string, shard: Shard | undefined): boolean {
  return !shard || createHash('sha256').update(key).digest().readUInt32BE() % shard.count === shard.index - 1;
}

/** Decides what to try next, from all that has been seen. It does no I/O. */
export class Walk {
  readonly atlas: Atlas;
  trials = 0;
  readonly #shard: Shard | undefined;
  readonly #agenda = new Agenda<Course | Change | 'blind'>();
  readonly #changes = new Changes();
  /** The link that first led to each page. */
  readonly #ways = new Map<string, Course>();
  readonly #order: Order;

  constructor({ landing, signIn, samples }: Arrival, pages: string[], shard?: Shard) {
    this.#shard = shard;
    this.atlas = new Atlas({ seed: new Seed(samples), account: signIn?.pairs ?? [], repairs: new Map() });
    this.#order = new Order(this.atlas.sorts);
    const starts = [landing, `${ORIGIN}/`, ...pages];
    for (const url of starts) this.#schedule(this.atlas.enter(url, false));
    if (!signIn) return;
    this.#schedule(this.atlas.enter(signIn.url, false));
    for (const url of [signIn.url, ...starts.slice(1)]) this.#schedule(this.atlas.enter(url, true));
  }

  get waiting(): number {
    return this.#agenda.size;
  }

  get roomy(): boolean {
    return this.trials + this.waiting < ROOMY_TRIALS;
  }

  #schedule(course: Course): void {
    const next = course.busy ? undefined : course.next(this.roomy);
    if (!next) return;
    const { control } = next.instance;
    const dealt = control.type !== 'link' && control.fields.some(({ options }) => !options);
    const fromAnywhere = !course.metAfterChange && course.instances.every((one) => one.place.route.length <= 1);
    if (dealt && fromAnywhere && !isDealtTo(course.key, this.#shard)) return;
    this.#agenda.add(course, this.#order.rankOf(course, next));
  }

  #absorb(sight: Sight, place: Place, linked = false): { novel: boolean; offers: boolean } {
    if (place.after.length > MAX_CHANGES_IN_A_ROW) return { novel: false, offers: false };
    const { courses, ...news } = this.atlas.absorb(sight, place, linked);
    for (const course of courses) this.#schedule(course);
    return news;
  }

  #finish(course: Course, trial: Trial, sights: Sight[]): void {
    const { session, request } = trial.outcome;
    course.busy = false;
    course.record(trial);
    const places =
      session || (trial.outcome.status ?? 0) >= 500
        ? []
        : sights.map((sight) => ({ sight, place: placeAfter(trial, sight) }));
    const linked =
      course.control.type === 'link' &&
      !changed(trial) &&
      shownBy(trial) !== undefined &&
      (request?.method ?? 'GET') === 'GET';
    const news = places.map(({ sight, place }) => this.#absorb(sight, place, linked));
    course.fruitful = course.control.type === 'link' && news.some(({ novel }) => novel);
    this.#order.record(
      course,
      trial,
      news.some(({ offers }) => offers),
    );

    const place = places[0]?.place;
    if (place && linked && !this.#ways.has(place.page)) this.#ways.set(place.page, course);
    const change = place && this.#changes.note(course, trial, place, this.roomy);
    if (change) {
      this.#agenda.add(change, RANK.look);
      this.#agenda.add('blind', RANK.blind);
    }
    this.#schedule(course);
  }

  /** Tries an operation again from the start. */
  redo(course: Course): void {
    course.forget();
    this.#schedule(course);
  }

  #look(change: Change): Errand {
    const { place } = change;
    const finish = ({ sights, stirred = [] }: Outcome): void => {
      for (const course of stirred.flatMap((url) => this.#ways.get(url) ?? [])) {
        course.insist(following(change, course.instances[0] as Instance));
        this.#schedule(course);
      }
      for (const sight of sights) {
        const { capture: _, ...rest } = place;
        this.#absorb(sight, {
          ...rest,
          route: [...place.setup, { open: sight.view.url }],
          page: sight.view.url,
          openers: [],
        });
      }
    };
    return {
      task: {
        guest: place.guest,
        route: place.setup,
        look: lookoutsFor(change, this.atlas.pages.values(), this.roomy),
      },
      label: `after ${place.after.at(-1)}`,
      finish,
    };
  }

  /** A bare button's page need not show what it acts on, so it is pressed after changes that its page hides too. */
  #retryBlind(): void {
    for (const change of this.#changes.join()) this.#agenda.add(change, RANK.look);
    const changes = this.#changes.fruitful.slice(0, this.roomy ? undefined : 2);
    for (const course of this.atlas.courses.values()) {
      const { instance } = course.trials.find(acted) ?? {};
      if (!instance?.place.route.length || !course.isIdle || (!this.roomy && course.control.type === 'link')) continue;
      for (const change of changes)
        if (change.place.guest === instance.place.guest && (change.joined || course.control.fields.length === 0))
          course.retry(following(change, instance));
      this.#schedule(course);
    }
  }

  /** Undefined if there is nothing to do until an errand that is under way has finished, or nothing at all. */
  next(): Errand | undefined {
    for (let taken = this.#agenda.take(); taken; taken = this.#agenda.take()) {
      const { item } = taken;
      if (item === 'blind') {
        this.#retryBlind();
        continue;
      }
      if (!(item instanceof Course)) {
        this.trials += 1;
        return this.#look(item);
      }
      const course = item;
      const next = course.next(this.roomy);
      if (!next) continue;
      if (this.#order.isOfPalette(course)) {
        this.atlas.leave(course, 'the like buttons beside it sent nothing');
        continue;
      }
      // Its kin may have come to nothing since it was put on the agenda.
      if (this.#order.rankOf(course, next) > taken.rank) {
        this.#schedule(course);
        continue;
      }
      const { instance, attempt } = next;
      const { entries, variant } = attempt;
      if (
        attempt.need === 'first' &&
        instance.control.plain &&
        instance.control.row === undefined &&
        this.atlas.isExhausted(instance.place, instance.control.url ?? '')
      )
        continue;
      const route = routeOf(instance, attempt);
      course.busy = true;
      this.trials += 1;
      return {
        task: { guest: instance.place.guest, route },
        course,
        label: instance.control.label || (instance.control.url ?? '').replace(ORIGIN, ''),
        finish: ({ sights, ...outcome }) =>
          this.#finish(course, { instance, route, entries, variant, outcome }, sights),
      };
    }
    return undefined;
  }
}
