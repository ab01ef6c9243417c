// Keeps the workers busy with the walk's errands.
import { once } from 'node:events';
import { type Conditions, mergeConditions, type SubjectOptions, startWorker } from '../../effects/index.js';
import { findChromium } from '../../platform/chromium.js';
import { PortproofError } from '../../platform/error.js';
import type { Shard } from '../report/envelope.js';
import type { Journal } from './journal.js';
import { type Hand, LateWrites } from './late.js';
import type { Findings } from './result/report.js';
import type { SignIn } from './trial/sign-in.js';
import type { Outcome } from './trial/task.js';
import type { Atlas } from './walk/atlas.js';
import { Walk } from './walk/walk.js';

const MAX_DEATHS = 5;
/** The search for late writes may go on for this long past the deadline. */
const GRACE_MS = 60_000;

export interface Progress {
  trials: number;
  /** Trials that are known to be due. More are found on the way. */
  waiting: number;
  label: string;
}

export interface Expedition {
  subject: SubjectOptions;
  signIn: SignIn | undefined;
  pages: string[];
  jobs: number;
  budget: number;
  /** When to stop, as `Date.now()` has it. */
  deadline: number;
  shard: Shard | undefined;
  signal: AbortSignal | undefined;
  openJournal(): Promise<Journal | undefined>;
  onProgress(progress: Progress): void;
}

export interface Explored extends Pick<Findings, 'trials' | 'stopped'> {
  atlas: Atlas;
  conditions: Conditions;
  signInPage: string | undefined;
  /** What cut the walk short, or the app's first death. */
  fault: unknown;
}

async function walkWith(hands: Hand[], expedition: Expedition): Promise<Explored> {
  const { subject, signIn, pages, budget, deadline, shard, signal, onProgress } = expedition;
  const [arrival] = await Promise.all(hands.map((hand) => hand.call('start', signIn, subject.sandbox !== false)));
  if (!arrival) throw new PortproofError('portproof_usage', 'there must be at least one job');
  const journal = await expedition.openJournal();
  const walk = new Walk(arrival, pages, shard);
  const [free, running] = [[...hands], new Set<Promise<void>>()];
  const deaths: NonNullable<Outcome['died']>[] = [];
  let fault: unknown;
  const stop = (): Findings['stopped'] =>
    signal?.aborted || fault
      ? 'interrupted'
      : deaths.length >= MAX_DEATHS
        ? 'deaths'
        : walk.trials >= budget || Date.now() > deadline
          ? 'budget'
          : undefined;

  const late = new LateWrites(hands);
  async function drive(known: Journal | undefined): Promise<void> {
    for (;;) {
      const errand = free.length > 0 && !stop() ? walk.next() : undefined;
      if (!errand && running.size === 0) break;
      if (!errand) await Promise.race(running);
      else {
        const hand = free.pop() as Hand;
        const run = (): Promise<Outcome> => hand.call('run', errand.task);
        onProgress({ trials: walk.trials, waiting: Math.min(walk.waiting, budget - walk.trials), label: errand.label });
        const done: Promise<void> = (known?.outcome(errand.task, run) ?? run())
          .then((outcome) => {
            if (outcome.died) deaths.push(outcome.died);
            errand.finish(outcome);
            late.record(hand, errand.course, outcome);
            free.push(hand);
          })
          .catch((error: unknown) => {
            fault ??= error;
          })
          .finally(() => running.delete(done));
        running.add(done);
      }
    }
  }

  await drive(journal);
  let cutShort = false;
  const early = (): Findings['stopped'] =>
    stop() === 'budget' && walk.waiting === 0 && !cutShort ? undefined : stop();
  if (!early() || early() === 'budget') {
    onProgress({ trials: walk.trials, waiting: 0, label: 'waiting for late writes' });
    const searching = late.find(walk).catch((error: unknown) => {
      fault ??= error;
    });
    const grace = Number.isFinite(deadline)
      ? [AbortSignal.timeout(Math.ceil(Math.max(0, deadline - Date.now()) + GRACE_MS))]
      : [];
    const limit = AbortSignal.any([...grace, ...(signal ? [signal] : [])]);
    const blamed = await Promise.race([searching, once(limit, 'abort').then(() => undefined)]);
    cutShort = !blamed;
    for (const course of blamed ?? []) walk.redo(course);
    await drive(undefined);
  }
  const known = await Promise.allSettled(hands.map((hand) => hand.call('conditions')));
  const conditions = mergeConditions(known.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : [])));
  const trials = [...walk.atlas.courses.values()].flatMap((course) => course.trials);
  // The workers know nothing of the trials that came from the journal. A session is none of the app's data.
  conditions.stateChanged = trials.some(({ outcome }) =>
    outcome.effects.changes.some(({ weight }) => weight !== 'upkeep'),
  );
  const stopped = early();
  if (!stopped) await journal?.remove();
  const [death] = deaths;
  fault ??= death && new PortproofError('portproof_subject_died', death.message, { hint: death.hint });
  return { atlas: walk.atlas, conditions, trials: walk.trials, stopped, signInPage: arrival.signIn?.url, fault };
}

export async function explore(expedition: Expedition): Promise<Explored> {
  findChromium(true);
  const start = (): Promise<Hand> => startWorker(new URL('./trial/worker.js', import.meta.url), expedition.subject);
  const started = await Promise.allSettled(Array.from({ length: expedition.jobs }, start));
  const hands = started.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
  const close = (): Promise<unknown> => Promise.all(hands.map((hand) => hand.close()));
  try {
    for (const one of started) if (one.status === 'rejected') throw one.reason;
    return await walkWith(hands, expedition);
  } finally {
    await close();
  }
}
