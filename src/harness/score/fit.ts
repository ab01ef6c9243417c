import { matchArguments, overlap } from './arguments.js';
import { CLOSENESS, closeness, type Operation, triggerShare } from './operation.js';
import type { PortHint } from './types.js';
import { fold, resemblance, shareIn, wordsOf } from './words.js';

/** The share of their words by which two ports without a common endpoint or argument can still be one. */
const LIKE_WORDS = 0.2;

/** How well an actual port fits an expected one. Kinds play no part, or swapping two would go unseen. */
export interface Fit {
  wanted: Operation;
  /** Parts of the case's metadata that the candidate repeats. */
  agreement: number;
  closeness: number;
  overlap: number;
  /** Endpoint and arguments together, from 0 to 2000. */
  likeness: number;
  /** 2 for the same id, and 1 for another spelling of it. */
  sameId: number;
  /** How far its words are those of the expected port's button, and for a tool of the whole port. From 0 to 4000. */
  wording: number;
}

function sameSubmitter({ submitter: wanted }: PortHint, { submitter: found }: PortHint): boolean {
  if (!wanted || !found) return false;
  const given = (key: 'name' | 'value' | 'label'): boolean => wanted[key] !== undefined && found[key] !== undefined;
  const onTheWire = (['name', 'value'] as const).filter(given);
  if (onTheWire.some((key) => wanted[key] !== found[key])) return false;
  const spelling = (label = ''): string => fold(label) || label;
  return onTheWire.length > 0 || (given('label') && spelling(wanted.label) === spelling(found.label));
}

/** One for each part of the hint that holds, and one more if all do. */
function agreementOf(wanted: PortHint, found: PortHint): number {
  const { submitter, selector } = wanted;
  const parts = [
    ...(submitter ? [sameSubmitter(wanted, found)] : []),
    ...(selector ? [selector.name === found.selector?.name && selector.value === found.selector.value] : []),
  ];
  const held = parts.filter(Boolean).length;
  return held > 0 && held === parts.length ? held + 1 : held;
}

function wordingOf(wanted: Operation, found: Operation): number {
  const button = triggerShare(wanted, found.words);
  if (!found.isTool) return Math.round(1000 * button);
  const sameSummary = found.port.summary.startsWith(wanted.port.summary);
  return Math.round(1000 * (2 * Number(sameSummary) + button + resemblance(wanted.words, found.words)));
}

export function fitsOf(expected: readonly Operation[], found: Operation): Fit[] {
  const fits = expected.map((wanted) => {
    const near = found.isTool && !found.target ? CLOSENESS.unrelated : closeness(wanted.target, found.target);
    const shared = overlap(matchArguments(wanted.args, found.args));
    return { wanted, closeness: near, overlap: shared, likeness: Math.round(1000 * (near + shared)) };
  });
  // Many forms have a Save button, so a hint speaks only among the ports nearest to this endpoint.
  const nearest = Math.max(...fits.map((fit) => fit.closeness));
  return fits.map(({ wanted, ...fit }) => ({
    ...fit,
    wanted,
    agreement: fit.closeness === nearest ? agreementOf(wanted.hint, found.hint) : 0,
    sameId: Number(wanted.port.id === found.port.id) + Number(fold(wanted.port.id) === fold(found.port.id)),
    wording: wordingOf(wanted, found),
  }));
}

/** Where an endpoint is absent on either side, words can speak in its place. */
function soundsAlike({ wanted, overlap: shared }: Fit, found: Operation): boolean {
  if (wanted.port.summary === found.port.summary && shared > 0) return true;
  if (wanted.target && found.target) return false;
  const likeness = resemblance(wanted.words, found.words);
  const namesIt = triggerShare(wanted, found.words) > 0.5 || shareIn(wordsOf(found.port.id), wanted.words) > 0.5;
  return shared > 0 ? likeness >= LIKE_WORDS || namesIt : likeness >= 0.5;
}

/** With `onlyForm`, the truth and the answer each have one form, so these are likely to be the same. */
export function couldBe(fit: Fit, found: Operation, rivals: readonly Fit[], onlyForm: boolean): boolean {
  const [{ selector }, other] = [fit.wanted.hint, found.hint.selector];
  if (selector && selector.name === other?.name && selector.value !== other.value) return false;
  // A second copy of the Delete button must not stand in for Preview.
  if (rivals.some((rival) => rival.agreement > fit.agreement && rival.likeness >= fit.likeness)) return false;
  return (
    fit.closeness >= CLOSENESS.bothAbsent ||
    (fit.overlap > 0 && (fit.closeness > 0 || fit.agreement > 0 || onlyForm)) ||
    (fit.overlap >= 0.5 && found.args.length > 0) ||
    fit.sameId > 0 ||
    soundsAlike(fit, found)
  );
}
