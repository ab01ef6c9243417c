import { isObject } from '../../hardwire/format/values.js';
import { bestPairs, ranked } from '../../platform/assignment.js';
import type { Operation } from './operation.js';
import { fold, resemblance, shareIn, wordsOf } from './words.js';

/** Far more than a panel has ports. */
const MAX_LABELS = 1000;

export function uncoveredLabels({ uncovered }: { uncovered?: unknown }): string[] {
  const entries = Array.isArray(uncovered) ? uncovered.filter(isObject) : [];
  return entries.flatMap(({ label }) => (typeof label === 'string' ? label : [])).slice(0, MAX_LABELS);
}

function weightOf({ hint, words, triggers }: Operation, label: string, labelWords: ReadonlySet<string>): bigint {
  const own = hint.submitter?.label;
  const isOwn =
    (own !== undefined && (fold(own) || own) === (fold(label) || label)) ||
    triggers.some((trigger) => resemblance(trigger, labelWords) === 1);
  const share = shareIn(labelWords, words);
  return isOwn || share > 0.5 ? ranked(Number(isOwn), Math.round(1000 * (share + resemblance(labelWords, words)))) : 0n;
}

/** The missing operations that an inferrer has owned up to. A label is its button's, or mostly its words, and counts once. */
export function listedAmong(missing: readonly Operation[], uncovered: readonly string[]): Set<Operation> {
  const labels = uncovered.map((label) => [label, wordsOf(label)] as const);
  const pairs = bestPairs(
    missing.map((operation) => labels.map(([label, words]) => weightOf(operation, label, words))),
  );
  return new Set(pairs.flatMap(([row]) => missing[row] ?? []));
}
