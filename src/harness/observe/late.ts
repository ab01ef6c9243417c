// A timer or a queue may write long after the press, when the next trial is already under way.
import type { Worker } from '../../effects/index.js';
import { mutates, type Outcome } from './trial/task.js';
import type { Course } from './walk/course.js';
import { acted, changed, findingOf, type Trial } from './walk/operation.js';
import type { Walk } from './walk/walk.js';

export type Hand = Worker<typeof import('./trial/worker.js')>;

interface Suspect {
  course: Course;
  trial: Trial;
}

const fromSeed = ({ outcome, instance }: Trial): boolean =>
  outcome.request !== undefined && instance.place.after.length === 0 && (outcome.status ?? 0) < 400 && !outcome.died;

/** The trials that may do more than was seen, by what they may do. A small app can afford to have all made again. */
function suspectsOf({ atlas, roomy }: Walk): Record<'write' | 'destructive', Suspect[]> {
  const suspects = { write: [] as Suspect[], destructive: [] as Suspect[] };
  for (const course of atlas.courses.values()) {
    const { observed, trial } = findingOf(course);
    if (!trial || observed === 'destructive') continue;
    const others =
      roomy && !changed(trial) ? course.trials.filter((one) => acted(one) && one.instance === trial.instance) : [];
    const worthIt = !changed(trial) || (roomy && !trial.outcome.session && !trial.instance.place.guest);
    for (const one of worthIt ? new Set([trial, ...others]) : [])
      if (fromSeed(one)) suspects[changed(trial) ? 'destructive' : 'write'].push({ course, trial: one });
  }
  return suspects;
}

export class LateWrites {
  /** What each worker has tried, in order. */
  readonly #histories: Map<Hand, { course: Course; mutated: boolean }[]>;

  constructor(hands: Hand[]) {
    this.#histories = new Map(hands.map((hand) => [hand, []]));
  }

  record(hand: Hand, course: Course | undefined, outcome: Outcome): void {
    if (course) this.#histories.get(hand)?.push({ course, mutated: mutates(outcome) });
  }

  /** Adds what comes late to its own operation. Resolves to the operations that it may have been put down to. */
  async find(walk: Walk): Promise<Course[]> {
    const suspects = suspectsOf(walk);
    const culprits = new Set<Course>();
    const search = async (hand: Hand, number: number): Promise<void> => {
      for (const kind of ['write', 'destructive'] as const) {
        const own = suspects[kind].filter((_, at) => at % this.#histories.size === number);
        const tasks = own.map(({ trial: { instance, route } }) => ({ guest: instance.place.guest, route }));
        for (const [at, effects] of await hand.call('late', tasks, kind)) {
          const { course, trial } = own[at] as Suspect;
          course.trials.push({ ...trial, outcome: { ...trial.outcome, effects } });
          culprits.add(course);
        }
      }
    };
    await Promise.all([...this.#histories.keys()].map(search));

    // The reset that follows a change puts an end to what was pending.
    const blamed = new Set<Course>();
    for (const history of this.#histories.values()) {
      let pending = false;
      for (const { course, mutated } of history) {
        if (pending && mutated && !culprits.has(course)) blamed.add(course);
        pending = !mutated && (pending || culprits.has(course));
      }
    }
    return [...blamed];
  }
}
