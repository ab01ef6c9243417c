// The states that the app is in after a change, where it may offer more than in the seed.
import { type Lookout, mutates, type Sight } from '../trial/task.js';
import { type Course, opensAfresh } from './course.js';
import { changed, type Instance, isAccepted, type Place, type Trial, wasLedOn } from './operation.js';

const LOOKOUTS = { roomy: 30, tight: 8 };
const JOINED_STEPS = 12;
const PUT_AWAY = /trash|bin\b|archiv|delet|cart|basket|draft|spam|pending|papierkorb|corbeille/;

export interface Change {
  place: Place;
  tables: string[];
  /** It only adds something, so others can follow it. */
  adds?: boolean;
  destroys?: boolean;
  /** It is several in a row. */
  joined?: boolean;
}

/** Where a trial has led. */
export function placeAfter({ instance: { place, control }, route: steps, outcome }: Trial, { view }: Sight): Place {
  const stored = mutates(outcome);
  const route = steps.map((step, at) =>
    at === steps.length - 1 && outcome.effects.changes.length > 0 ? { ...step, stores: true as const } : step,
  );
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

/** The same control, once a change has been made. */
export const following = ({ place: { setup, after } }: Change, { control, place }: Instance): Instance => ({
  control,
  place: { ...place, after, setup: [...setup, ...place.setup], route: [...setup, ...place.route] },
});

/** The pages that a change most likely shows on: near its own, named after what changed, or for what is put away. */
export function lookoutsFor({ place, tables }: Change, pages: Iterable<Place>, roomy: boolean): Lookout[] {
  const words = [...new Set(`${place.page} ${tables}`.toLowerCase().match(/\p{L}{4}/gu))];
  const score = ({ page, title, depth }: Place): number => {
    const text = `${page} ${title}`.toLowerCase();
    const shared = words.filter((word) => text.includes(word)).length;
    return shared + 3 * Number(PUT_AWAY.test(text)) - depth / 2 - page.split(/[?&]/).length / 2;
  };
  return [...pages]
    .filter(({ guest, setup }) => guest === place.guest && setup.length === 0)
    .map((one) => ({ one, score: score(one) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, LOOKOUTS[roomy ? 'roomy' : 'tight'])
    .map(({ one }) => ({ url: one.page, scripted: one.scripted }));
}

/** One change of each sort. */
export class Changes {
  readonly #sorts = new Set<string>();
  #all: Change[] = [];

  /** Those that may give a button something to act on. */
  get fruitful(): Change[] {
    return this.#all.filter(({ destroys }) => !destroys);
  }

  /** The change that a trial made, if it is of a new sort. `place` is where it led. */
  note({ key, trials }: Course, trial: Trial, place: Place, roomy: boolean): Change | undefined {
    const { effects } = trial.outcome;
    const { control } = trial.instance;
    const fillsSession = !changed(trial) && isAccepted(trial) && wasLedOn(trial);
    const destroys = effects.kind === 'destructive';
    const isFirst = changed(trial) && (trials.find(changed) === trial || trial.variant);
    if (!fillsSession && !(isFirst && (roomy || !destroys))) return undefined;
    const records = effects.changes.map(({ store, table, type, after }) =>
      [table ?? store.split('/')[0], type, type === 'edited' && Object.keys(after ?? {})].join(),
    );
    const sort = fillsSession ? key : JSON.stringify([roomy && key, [...new Set(records)]]);
    if (this.#sorts.size === this.#sorts.add(sort).size) return undefined;
    const change = {
      place: fillsSession ? { ...place, after: [...place.after, control.label] } : place,
      tables: effects.changes.map(({ store, table }) => table ?? store),
      destroys,
      adds:
        roomy &&
        !place.guest &&
        trial.instance.place.after.length === 0 &&
        effects.changes.every(({ weight }) => weight === 'added' || weight === 'upkeep') &&
        !control.fields.some(({ type }) => type === 'password'),
    };
    this.#all.push(change);
    return change;
  }

  /** Puts the additions in a row, since a checkout needs both a basket and an address. Returns the new changes. */
  join(): Change[] {
    const runs: Change[][] = [];
    // Those of different pages or tables are the likeliest to be needed together.
    const additions = this.#all.filter(({ adds }) => adds);
    const isFirst = (one: Change): boolean => additions.find(({ tables }) => `${tables}` === `${one.tables}`) === one;
    const stored = (one: Change): number => Number(!isFirst(one)) + Number(one.tables.length === 0);
    for (const change of additions.toSorted((a, b) => stored(a) - stored(b))) {
      const run = runs.at(-1);
      if (run && [...run, change].flatMap(({ place }) => place.setup).length <= JOINED_STEPS) run.push(change);
      else runs.push([change]);
    }
    const several = runs.filter(({ length }) => length > 1);
    const joined = several.map((run) => {
      const setup = run.flatMap(({ place }) => place.setup);
      const after = [run.flatMap(({ place }) => place.after).join(', ')];
      const place = { ...(run[0] as Change).place, setup, route: setup, after };
      return { place, tables: run.flatMap(({ tables }) => tables), joined: true };
    });
    this.#all = [...joined, ...this.#all.filter((one) => !several.some((run) => run.includes(one)))];
    return joined;
  }
}
