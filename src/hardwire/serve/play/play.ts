import { fillAddress, fitsAddress, relativeTo, splitAddress } from '../../bindings/address.js';
import { DRIFTED, fillingOf, RECORD_MISSING } from '../../bindings/filling.js';
import { findControls } from '../../bindings/find.js';
import { isSelector } from '../../bindings/looks.js';
import type { SeenControl } from '../../bindings/seen.js';
import { decodeQueryText, keysIn, stepKeys, type Values } from '../../bindings/template.js';
import type { Binding, Step } from '../../bindings/types.js';
import { HardwireError } from '../../format/error.js';
import type { Landing } from '../../site/landing.js';
import { otherParts } from '../../site/paging.js';
import type { Driver } from './driver.js';
import { isBlind } from './gate.js';

/** How far a call has come, which its reply tells however it ends. */
export interface Progress {
  /** The page that was last seen, and the one that the operation's control stood on. */
  landing?: Landing;
  before?: Landing;
  pressed: boolean;
}

export interface Play {
  driver: Driver;
  binding: Binding;
  args: Values;
  origin: string;
  progress: Progress;
  signal: AbortSignal | undefined;
  /** Throws if a page is not one to go on from. */
  check(landing: Landing): void;
}

/** Where only the script's request shows the record, this many rows are tried, each held back unless it is the one. */
const MAX_TRIES = 25;
/** How many parts of a paged list are searched for a record. */
const MAX_PARTS = 50;

/** A site may answer for a record that is gone with another's page, whose controls need not say whose they are. */
function checkRecordPage({ binding, args, origin }: Play, { url, redirected }: Landing): void {
  const address = relativeTo(origin, url.href);
  if (!redirected || fitsAddress(binding.page, args, address)) return;
  const { segments, query } = splitAddress(address);
  const shown = new Set([...segments, ...query.map(({ value = '' }) => value)].map(decodeQueryText));
  const named = new Set(binding.steps.flatMap(stepKeys));
  const lost = keysIn(binding.page).find(
    (key) => Object.hasOwn(args, key) && !named.has(key) && !shown.has(String(args[key])),
  );
  if (lost) throw new HardwireError(RECORD_MISSING, lost, "the record's page leads to another");
}

function whyNot(step: Step, controls: SeenControl[], found: number, origin: string): HardwireError {
  const control = step.label === '{*}' ? 'control' : `"${step.label}"`;
  if (found > 1)
    return new HardwireError(
      step.row ? 'hardwire_params_invalid' : DRIFTED,
      step.row,
      `${found} controls on the page fit ${control} equally`,
    );
  const keys = stepKeys(step);
  if (keys.length === 0) return new HardwireError(DRIFTED, '', `the page has no ${control} as it is bound`);
  const others = findControls(step, {}, controls, origin).length > 0;
  const detail = `the page has no ${control} for ${others ? 'this record' : 'any record: this one is gone, or the page has changed'}`;
  return new HardwireError(RECORD_MISSING, keys.at(-1), detail);
}

/** A new field such as `_method` would make the same form do something else. */
function checkSelectors({ hidden = [], live = [] }: Step, control: SeenControl): void {
  const known = new Set([...hidden.map(({ name }) => name), ...live]);
  const added = control.hidden?.find(({ name, value }) => value && isSelector(name, value) && !known.has(name));
  if (added)
    throw new HardwireError(DRIFTED, '', `the form has a new field ${added.name}, which may change what it does`);
}

/** A toolbar may stand both above and below its list. Its buttons name no record, so either leads on. */
function isRepeated({ type, row }: Step, found: SeenControl[]): boolean {
  const looks = new Set(found.map((one) => JSON.stringify([one.row, one.attributes])));
  return type === 'script' && row === undefined && looks.size === 1;
}

/** Rows that share most with the loaded data about the record come first. */
function byLikeness(controls: SeenControl[], args: Values, data: Landing['data']): SeenControl[] {
  const ids = Object.values(args).map(String);
  const records = [...(data?.values() ?? [])].flatMap((json) => json.match(/\{[^{}]*\}/g) ?? []);
  const texts = records
    .filter((record) => ids.some((id) => record.split(/[\s:,"{}]+/).includes(id)))
    .flatMap((record) => record.split('"').filter((_, at) => at % 2 === 1));
  const likeness = ({ row = '' }: SeenControl): number =>
    texts.reduce((sum, text) => sum + (row.includes(text) ? text.length : 0), 0);
  return controls.toSorted((a, b) => likeness(b) - likeness(a));
}

/** Resolves to nothing if the row that was tried is another record's. */
async function playOnce(play: Play, page: string, attempt: number): Promise<Landing | undefined> {
  const { driver, binding, args, origin, progress } = play;
  // Without scripts, what a button only brings into sight is already there.
  const steps = binding.script ? binding.steps : binding.steps.filter(({ type }) => type !== 'script');
  let landing: Landing | undefined = await driver.open(page);
  for (const [at, step] of steps.entries()) {
    progress.landing = landing as Landing;
    play.check(progress.landing);
    if (at === 0) checkRecordPage(play, progress.landing);
    const controls = await driver.controls(step);
    const found = findControls(step, args, controls, origin);
    const tries = at === 0 && isBlind(binding);
    const control: SeenControl | undefined = tries
      ? byLikeness(found, args, landing?.data)[attempt]
      : found.length === 1 || (at < steps.length - 1 && isRepeated(step, found))
        ? found[0]
        : undefined;
    if (!control)
      throw tries
        ? new HardwireError(RECORD_MISSING, '', 'no row of the page is for this record')
        : whyNot(step, controls, found.length, origin);
    checkSelectors(step, control);
    const filling = fillingOf(step, args, control);
    if (play.signal?.aborted) throw new HardwireError('hardwire_call_cancelled', '', 'the call was cancelled');
    progress.pressed = at === steps.length - 1;
    progress.before = progress.landing;
    landing = await driver.press(control, filling, progress.pressed).catch((error: unknown) => {
      if (error instanceof HardwireError) progress.pressed = false;
      throw error;
    });
  }
  progress.pressed &&= landing !== undefined;
  return landing;
}

async function playOn(play: Play, page: string): Promise<Landing> {
  for (let attempt = 0; attempt < (isBlind(play.binding) ? MAX_TRIES : 1); attempt++) {
    const landing = await playOnce(play, page, attempt);
    if (landing) return landing;
  }
  throw new HardwireError(RECORD_MISSING, '', "the page's script asked for another record, and was held back");
}

/**
 * Opens a binding's page and presses its steps for the record that the arguments name, which it also seeks in the
 * other parts of a paged list.
 *
 * @throws a `HardwireError` only while nothing of the operation has been sent, and `NoReply` at any time.
 */
export async function playBinding(play: Play): Promise<Landing> {
  const { binding, args, progress } = play;
  const parts = new Set([fillAddress(binding.page, args)]);
  let missing: { error: HardwireError; landing: Landing | undefined } | undefined;
  for (const part of parts) {
    try {
      return await playOn(play, part);
    } catch (error) {
      // Text that only one row of this part has may be in a row of another part too.
      const byId = binding.steps[0]?.row === undefined && progress.before === undefined;
      if (!(error instanceof HardwireError && error.code === RECORD_MISSING && byId)) throw error;
      missing ??= { error, landing: progress.landing };
      const page = progress.landing?.page;
      for (const next of page ? otherParts(page) : []) if (parts.size < MAX_PARTS) parts.add(next);
    }
  }
  progress.landing = missing?.landing;
  if (parts.size < MAX_PARTS) throw missing?.error;
  throw new HardwireError(RECORD_MISSING, '', `the record is in none of the list's first ${MAX_PARTS} pages`);
}
