import type { Control } from '../browser/view.js';
import { type Entry, mutates, type Outcome, type Shown, type Sight, type Step } from '../trial/task.js';

export type Observed = 'read' | 'write' | 'destructive' | 'unproven';

/** A state of the browser and the app, with the way to it. */
export interface Place {
  guest: boolean;
  /** From the seed to here. */
  route: Step[];
  /** The part of the route that changed something, without which an address would show another page. */
  setup: Step[];
  /** The labels of the presses in it that changed stored data. */
  after: string[];
  /** The last address that opens afresh, and what was pressed since. */
  page: string;
  openers: Control[];
  title: string;
  depth: number;
  /** How many pages in a row, up to this one, offered nothing new. */
  barren: number;
  scripted: boolean;
  capture?: Sight['capture'];
}

/** An operation on one record, in one place. */
export interface Instance {
  place: Place;
  control: Control;
}

export interface Trial {
  instance: Instance;
  route: Step[];
  entries: Entry[];
  /** It differs from an earlier trial only in its checkboxes and menus. */
  variant: boolean;
  outcome: Omit<Outcome, 'sights'>;
}

export interface Operation {
  key: string;
  instances: Instance[];
  trials: Trial[];
  /** How many records it was seen on. */
  seen: number;
  /** The walk ended before trials that could show a read to be more. */
  unfinished: boolean;
  /** Another button of its form took the same values and changed something, so they were not at fault. */
  vouched?: boolean;
}

export const changed = ({ outcome }: Trial): boolean => mutates(outcome);
export const shownBy = ({ outcome: { answer } }: Trial): Shown | undefined =>
  'shown' in answer ? answer.shown : undefined;
/** It was accepted, but showed nothing for it. */
export const isFaint = (trial: Trial): boolean => /^(nothing|echo|mute)$/.test(shownBy(trial) ?? '');
export const isAccepted = (trial: Trial): boolean => changed(trial) || shownBy(trial) !== undefined;

/** It asked the app to do something, as opposed to show something. */
export const acted = ({ outcome }: Trial): boolean =>
  outcome.request !== undefined && (outcome.request.method !== 'GET' || outcome.redirected === true);

/** It posted and was led on, as a step that fills a session is. */
export const wasLedOn = ({ outcome: { request, redirected } }: Trial): boolean =>
  request !== undefined && request.method !== 'GET' && redirected === true;

export interface Finding {
  observed: Observed;
  reason?: string;
  /** The trial that shows it. */
  trial?: Trial;
}

/** The worst over its trials. A read needs every setting accepted, and a refusal outweighs a mere lack of change. */
export function findingOf({
  trials,
  unfinished,
  vouched,
}: Pick<Operation, 'trials' | 'unfinished' | 'vouched'>): Finding {
  const byCost = trials.toSorted((a, b) => a.instance.place.after.length - b.instance.place.after.length);
  const worst = byCost.find(({ outcome }) => outcome.effects.kind === 'destructive');
  if (worst) return { observed: 'destructive', trial: worst };
  const write = byCost.find(changed);
  if (write) return { observed: 'write', trial: write };

  const accepted = byCost.filter(isAccepted);
  const clear = accepted.find((trial) => !isFaint(trial));
  const refused = byCost.filter((trial) => !isAccepted(trial));
  const answered = refused.filter(({ outcome, instance }) => outcome.request && instance.place.after.length === 0);
  const [doubt] =
    accepted.length === 0
      ? [...answered, ...refused]
      : answered.filter((trial) => trial.outcome.unstored || (trial.variant ? acted(trial) : !clear));
  if (doubt && 'refused' in doubt.outcome.answer)
    return { observed: 'unproven', reason: doubt.outcome.answer.refused, trial: doubt };
  const trial = clear ?? accepted[0];
  // A name from the seed may be on that page whatever was typed.
  const mute = accepted.find((one) => shownBy(one) === 'mute');
  const isMute = (one: Trial): boolean =>
    shownBy(one) === 'mute' || (!!one.outcome.landed && one.outcome.landed === mute?.outcome.landed);
  if (trial && !vouched && accepted.every(isMute))
    return { observed: 'unproven', reason: 'it took text, and neither stored nor showed anything of it', trial };
  if (trial && !unfinished) return { observed: 'read', trial };
  return {
    observed: 'unproven',
    reason: `the budget ran out before ${trial ? 'all its settings were' : 'it was'} tried`,
    ...(trial && { trial }),
  };
}
