import { createHash } from 'node:crypto';
import type { Shard } from '../../report/envelope.js';
import { ORIGIN } from '../browser/view.js';
import { Seed } from '../trial/seed.js';
import { type Lookout, mutates, type Outcome, type Sight, type Task } from '../trial/task.js';
import type { Arrival } from '../trial/worker.js';
import { Agenda } from './agenda.js';
import { Atlas } from './atlas.js';
import { Course, opensAfresh, routeOf } from './course.js';
import { acted, changed, type Place, shownBy, type Trial } from './operation.js';
import { regionsOf } from './sorts.js';

/** Up to this many trials, an app counts as small. */
const ROOMY_TRIALS = 400;
const LOOKOUTS = { roomy: 30, tight: 8 };
const MAX_CHANGES_IN_A_ROW = 5;

/** The order of work, which matters only when the budget runs out. */
const RANK = { first: 10, script: 14, needed: 16, look: 24, retry: 26, hidden: 30, further: 34, extra: 40, blind: 50 };

/** A task, and what to do with its outcome. */
export interface Errand {
  task: Task;
  label: string;
  finish(outcome: Outcome): void;
}

/** The state after a change, in which other pages may offer more. */
interface Change {
  place: Place;
  tables: string[];
}

/** Links and bare buttons are tried in every shard, since they lead to the rest. Forms to fill in are dealt out. */
export function isDealtTo(key: string, shard: Shard | undefined): boolean {
  return !shard || createHash('sha256').update(key).digest().readUInt32BE() % shard.count === shard.index - 1;
}

/** Where a trial has led. */
function placeAfter({ instance: { place, control }, route, outcome }: Trial, { view }: Sight): Place {
  const stored = mutates(outcome);
  // A request that stores nothing may still fill a session, as the steps of a checkout do.
  const acts = stored || (outcome.request !== undefined && outcome.request.method !== 'GET');
  const moved = outcome.loaded === 'GET' || (outcome.loaded === undefined && view.url !== place.page);
  const opens = moved && opensAfresh(view.url);
  const direct = opens && !acts && outcome.loaded === 'GET' && !outcome.redirected;
  const { capture, ...rest } = place;
  return {
    ...rest,
    ...(outcome.loaded === undefined && capture && { capture }),
    route: direct ? [...place.setup, { open: view.url }] : route,
    setup: acts || (outcome.redirected && control.row !== undefined) ? route : place.setup,
    after: stored ? [...place.after, [control.label, control.choice?.label].filter(Boolean).join(': ')] : place.after,
    page: opens ? view.url : place.page,
    openers: opens ? [] : stored ? place.openers : [...place.openers, control],
    depth: place.depth + 1,
  };
}

/** Decides what to try next, from all that has been seen. It does no I/O. */
export class Walk {
  readonly atlas: Atlas;
  trials = 0;
  readonly #shard: Shard | undefined;
  readonly #agenda = new Agenda<Course | Change | 'blind'>();
  readonly #changes = new Map<string, Change>();
  readonly #crowds = new Map<string, number>();
  readonly #ranks = new WeakMap<Course, number>();

  constructor({ landing, signIn, samples }: Arrival, pages: string[], shard?: Shard) {
    this.#shard = shard;
    this.atlas = new Atlas({ seed: new Seed(samples), account: signIn?.pairs ?? [] });
    const starts = [landing, `${ORIGIN}/`, ...pages];
    for (const url of starts) this.#schedule(this.atlas.enter(url, false));
    if (!signIn) return;
    this.#schedule(this.atlas.enter(signIn.url, false));
    for (const url of [signIn.url, ...starts.slice(1)]) this.#schedule(this.atlas.enter(url, true));
  }

  get waiting(): number {
    return this.#agenda.size;
  }

  get #roomy(): boolean {
    return this.trials < ROOMY_TRIALS;
  }

  /** The more there has been of a thing, the longer the next one waits. */
  #crowding(sort: string, per: number): number {
    const count = this.#crowds.get(sort) ?? 0;
    this.#crowds.set(sort, count + 1);
    return Math.min(24, Math.floor(count / per));
  }

  #firstRank({ place, control }: Trial['instance']): number {
    const near = Math.min(place.depth, 6) + Math.min(place.barren, 3) * 3;
    if (control.type === 'link') {
      const url = control.url ?? '';
      return RANK.first + near + this.#crowding(url.split('?')[0] ?? '', 3) + this.#crowding(regionsOf(url)[0], 25);
    }
    if (control.type === 'form') return RANK.first + near;
    return RANK.script + near + 4 * this.#crowding(`${control.label} ${control.classes}`, 1);
  }

  #schedule(course: Course): void {
    const next = course.busy ? undefined : course.next(this.#roomy);
    if (!next) return;
    const { instance, attempt, round } = next;
    const { control, place } = instance;
    const dealt = control.type !== 'link' && control.fields.some(({ options }) => !options);
    const fromAnywhere = !course.metAfterChange && course.instances.every((one) => one.place.route.length <= 1);
    if (dealt && fromAnywhere && !isDealtTo(course.key, this.#shard)) return;
    if (!this.#ranks.has(course)) this.#ranks.set(course, this.#firstRank(instance));
    const first =
      (this.#ranks.get(course) ?? 0) + (control.type !== 'link' && !control.visible ? RANK.hidden - RANK.first : 0);
    const rank =
      attempt.need !== 'first'
        ? RANK[attempt.need]
        : round === 'retry'
          ? RANK.retry
          : round === 1 || course.fruitful || place.guest
            ? first
            : RANK.further + round;
    this.#agenda.add(course, rank);
  }

  #absorb(sight: Sight, place: Place, linked = false): boolean {
    if (place.after.length > MAX_CHANGES_IN_A_ROW) return false;
    const { courses, novel } = this.atlas.absorb(sight, place, linked);
    for (const course of courses) this.#schedule(course);
    return novel;
  }

  #finish(course: Course, trial: Trial, sights: Sight[]): void {
    const { effects, session, request } = trial.outcome;
    const isFirstChange = changed(trial) && !course.trials.some(changed);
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
    course.fruitful =
      places.map(({ sight, place }) => this.#absorb(sight, place, linked)).includes(true) &&
      course.control.type === 'link';

    const place = places[0]?.place;
    const fillsSession =
      effects.kind === 'read' &&
      acted(trial) &&
      request?.method !== 'GET' &&
      trial.outcome.redirected === true &&
      'shown' in trial.outcome.answer;
    if (place && ((effects.kind === 'write' && (isFirstChange || trial.variant)) || fillsSession)) {
      const sort = fillsSession
        ? course.key
        : JSON.stringify([
            this.#roomy && course.key,
            [
              ...new Set(
                effects.changes.map(({ store, table, type, after }) =>
                  [table ?? store.split('/')[0], type, type === 'edited' && Object.keys(after ?? {})].join(),
                ),
              ),
            ],
          ]);
      const change = {
        place: fillsSession ? { ...place, after: [...place.after, course.control.label] } : place,
        tables: effects.changes.map(({ store, table }) => table ?? store),
      };
      if (!this.#changes.has(sort)) {
        this.#changes.set(sort, change);
        this.#agenda.add(change, RANK.look);
        this.#agenda.add('blind', RANK.blind);
      }
    }
    this.#schedule(course);
  }

  /** The pages that a change most likely shows on: near its own, named after what changed, or for what is put away. */
  #lookouts({ place, tables }: Change): Lookout[] {
    const words = new Set(`${place.page} ${tables}`.toLowerCase().match(/\p{L}{4}/gu));
    const score = ({ page, title, depth }: Place): number => {
      const text = `${page} ${title}`.toLowerCase();
      return (
        [...words].filter((word) => text.includes(word)).length +
        3 * Number(/trash|bin\b|archiv|delet|cart|basket|draft|spam|pending|papierkorb|corbeille/.test(text)) -
        depth / 2 -
        page.split(/[?&]/).length / 2
      );
    };
    const pages = [...this.atlas.pages.values()]
      .filter(({ guest, setup }) => guest === place.guest && setup.length === 0)
      .map((one) => ({ one, score: score(one) }));
    return pages
      .sort((a, b) => b.score - a.score)
      .slice(0, LOOKOUTS[this.#roomy ? 'roomy' : 'tight'])
      .map(({ one }) => ({ url: one.page, scripted: one.scripted }));
  }

  #look(change: Change): Errand {
    const { place } = change;
    const finish = ({ sights }: Outcome): void => {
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
      task: { guest: place.guest, route: place.setup, look: this.#lookouts(change) },
      label: `after ${place.after.at(-1)}`,
      finish,
    };
  }

  /** A bare button's page need not show what it acts on, so it is pressed after changes that its page hides too. */
  #retryBlind(): void {
    const changes = [...this.#changes.values()].slice(0, this.#roomy ? undefined : 2);
    for (const course of this.atlas.courses.values()) {
      const trial = course.trials.find(acted);
      if (
        !trial ||
        !course.isIdle ||
        course.control.fields.length > 0 ||
        (!this.#roomy && course.control.type === 'link')
      )
        continue;
      const { place, control } = trial.instance;
      for (const {
        place: { setup, after, guest },
      } of changes)
        if (guest === place.guest && place.route.length > 0)
          course.retry({
            control,
            place: { ...place, after, setup: [...setup, ...place.setup], route: [...setup, ...place.route] },
          });
      this.#schedule(course);
    }
  }

  /** Undefined if there is nothing to do until an errand that is under way has finished, or nothing at all. */
  next(): Errand | undefined {
    for (let item = this.#agenda.take(); item; item = this.#agenda.take()) {
      if (item === 'blind') {
        this.#retryBlind();
        continue;
      }
      if (!(item instanceof Course)) {
        this.trials += 1;
        return this.#look(item);
      }
      const course = item;
      const next = course.next(this.#roomy);
      if (!next) continue;
      const {
        instance,
        attempt: { entries, variant },
      } = next;
      if (
        instance.control.plain &&
        instance.control.row === undefined &&
        this.atlas.isExhausted(instance.place, instance.control.url ?? '')
      )
        continue;
      const route = routeOf(instance, entries);
      course.busy = true;
      this.trials += 1;
      return {
        task: { guest: instance.place.guest, route },
        label: instance.control.label || (instance.control.url ?? '').replace(ORIGIN, ''),
        finish: ({ sights, ...outcome }) =>
          this.#finish(course, { instance, route, entries, variant, outcome }, sights),
      };
    }
    return undefined;
  }
}
