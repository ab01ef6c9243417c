// Which trials an operation gets. Each depends on how the earlier ones went.
import type { Entry, Shown } from '../trial/task.js';
import {
  type Choices,
  canBeEmptied,
  effectOf,
  entriesFor,
  type Materials,
  takesStatement,
  variantsOf,
  WORDINGS,
  type Wording,
} from './fillings.js';
import { acted, changed, type Instance, isAccepted, shownBy, type Trial } from './operation.js';
import { repaired } from './repairs.js';
import { fold } from './sorts.js';

export interface Attempt {
  entries: Entry[];
  variant: boolean;
  /** A plain link is pressed on its page, where otherwise its address is opened. */
  onPage?: true;
  /** `first` finds out what it does, `needed` stands between it and being called a read, `extra` may find worse. */
  need: 'first' | 'needed' | 'extra';
}

const [STATEMENTS, REPAIRS] = [4, 6];
/** How many further wordings an answer calls for. Made-up text names nothing, so there may have been nothing to act on. */
const DOUBT: Partial<Record<Shown, number>> = { controls: 0, file: 0, mute: 6 };

const destroys = ({ outcome }: Trial): boolean => outcome.effects.kind === 'destructive';
/** Nothing reached the app, and not for want of a valid value. */
const isLocal = (trial: Trial): boolean =>
  !trial.outcome.request &&
  (isAccepted(trial) || ('idle' in trial.outcome.answer && trial.instance.control.type !== 'form'));

/** The trials on one record. `known` is the wording that worked on another, which makes one trial enough. */
export function* attemptsOn(
  { control, place }: Instance,
  materials: Materials,
  known?: Wording,
): Generator<Attempt, Wording | undefined, Trial> {
  const [tried, acceptedTexts] = [new Set<string>(), new Set<string>()];
  const context = `${place.page} ${place.title}`;
  const form = JSON.stringify([fold(control.url ?? ''), control.fields.map(({ name }) => name)]);
  let repairs = materials.repairs.get(form) ?? {};
  function* attempt(
    wording: Wording,
    need: Attempt['need'],
    choices?: Choices,
    turn = 0,
  ): Generator<Attempt, Trial | undefined, Trial> {
    const entries = entriesFor(
      control,
      wording,
      { ...(wording === 'full' && repairs), ...choices },
      materials,
      context,
      turn,
    );
    if (tried.size === tried.add(effectOf(control, entries)).size) return undefined;
    const texts = effectOf(
      control,
      entries.filter(({ at }) => !control.fields[at]?.options),
    );
    const trial = yield { entries, variant: choices !== undefined || acceptedTexts.has(texts), need };
    if (isAccepted(trial)) acceptedTexts.add(texts);
    return trial;
  }
  if (known) {
    yield* attempt(known, 'first');
    return known;
  }

  if (control.plain) {
    const trial = yield { entries: [], variant: false, need: 'first' };
    const { redirected, status } = trial.outcome;
    // Its address may be good for one load only, or the app may ask where the visitor comes from.
    const turnedAway = !changed(trial) && (redirected || !isAccepted(trial)) && status !== 404;
    if (turnedAway && control.place !== '' && !place.guest && 'open' in (trial.route.at(-1) ?? {}))
      yield { entries: [], variant: false, need: 'needed', onPage: true };
    return 'full';
  }

  for (let turn = 0; turn < STATEMENTS && takesStatement(control, place.title); turn += 1) {
    const trial = yield* attempt('statement', turn === 0 ? 'first' : 'needed', undefined, turn);
    if (trial && destroys(trial)) return 'statement';
    if (trial && isAccepted(trial) && turn > 0) break;
  }

  let working: Wording | undefined;
  let writes = false;
  for (const [at, wording] of WORDINGS.entries()) {
    let trial = yield* attempt(wording, tried.size === 0 ? 'first' : 'needed');
    for (let round = 0; wording === 'full' && round < REPAIRS && trial?.outcome.faulted; round += 1) {
      const next = repaired(control, trial.outcome.faulted, repairs, materials, context);
      if (!next) break;
      repairs = next;
      trial = (yield* attempt(wording, 'needed')) ?? trial;
      if (changed(trial)) materials.repairs.set(form, repairs);
    }
    if (trial && !isAccepted(trial) && wording === 'full') repairs = {};
    if (!trial) continue;
    if (destroys(trial) || isLocal(trial) || trial.outcome.unstored) return wording;
    writes = changed(trial);
    if (writes || isAccepted(trial)) working = writes ? wording : (working ?? wording);
    const enough = DOUBT[shownBy(trial) ?? 'page'] ?? (acted(trial) ? 3 : 1);
    if (writes || (working && at >= enough)) break;
  }

  for (const choices of variantsOf(control, !writes && control.method !== 'GET')) {
    const trial = yield* attempt(working ?? 'full', writes ? 'extra' : 'needed', choices);
    if (trial && destroys(trial)) return working;
    writes ||= trial !== undefined && changed(trial);
  }
  const texts = control.fields.filter(({ options, visible }) => visible && !options);
  // A name may be that of something which exists, and an emptied text or a count of 0 may take its record with it.
  if (writes && texts.length > 0 && texts.length <= 2) yield* attempt('known', 'extra');
  if (writes && texts.some(canBeEmptied)) yield* attempt('blank', 'extra');
  return working;
}
