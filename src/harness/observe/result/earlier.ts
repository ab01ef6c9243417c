// An operation may need others to come first, as emptying a trash needs something put in it.
import type { Step } from '../trial/task.js';
import type { Course } from '../walk/course.js';
import { changed, type Trial, wasLedOn } from '../walk/operation.js';
import { evidenceOf, shownAddress } from './evidence.js';
import type { TrialEvidence } from './report.js';

/** A route holds the very steps of the trials that it was made from. */
const identityOf = (step: Step | undefined): unknown => (step && 'open' in step ? step.open : step?.press);

/** Gives the changes that led up to a trial. `keys` has the report's key for each course's. */
export function earlierChanges(
  courses: Iterable<Course>,
  keys: ReadonlyMap<string, string>,
): (trial: Trial) => NonNullable<TrialEvidence['earlier']> {
  const makers = new Map<unknown, { key: string; trial: Trial }>();
  for (const course of courses) {
    const key = keys.get(course.key);
    for (const trial of course.trials) {
      if (key && (changed(trial) || wasLedOn(trial))) makers.set(identityOf(trial.route.at(-1)), { key, trial });
    }
  }
  return ({ instance: { place } }) =>
    place.setup.flatMap((step) => {
      const { key, trial } = makers.get(identityOf(step)) ?? {};
      if (!key || !trial || place.openers.includes(trial.instance.control)) return [];
      const { input, request } = evidenceOf(trial);
      return [{ key, page: shownAddress(trial.instance.place.page), input, request }];
    });
}
