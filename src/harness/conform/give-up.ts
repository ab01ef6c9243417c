import type { CaseResult } from './report.js';
import type { CaseInfo } from './suite.js';

const TIMEOUTS_IN_A_PROFILE = 3;
const CRASHES_IN_A_RUN = 20;

/** Takes the profiles in turn, so that the first results speak for the whole implementation. */
export function acrossProfiles<Entry extends [number, CaseInfo]>(entries: readonly Entry[]): Entry[] {
  const seen = new Map<string, number>();
  const ranked = entries.map((entry) => {
    const rank = seen.get(entry[1].profile) ?? 0;
    seen.set(entry[1].profile, rank + 1);
    return { entry, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}

/** Why not to try a further case of `profile`: waiting out an implementation that never answers could take hours. */
export function reasonToGiveUp(results: readonly CaseResult[], profile: string): string | undefined {
  const startsWith = (some: readonly CaseResult[], count: number, wanted: string): boolean =>
    some.length >= count && some.slice(0, count).every(({ status }) => status === wanted);
  if (startsWith(results, CRASHES_IN_A_RUN, 'crash')) return `the first ${CRASHES_IN_A_RUN} cases all crashed`;
  const own = results.filter((result) => result.profile === profile);
  if (!startsWith(own, TIMEOUTS_IN_A_PROFILE, 'timeout')) return undefined;
  return `the first ${TIMEOUTS_IN_A_PROFILE} cases of profile ${profile} all timed out`;
}
