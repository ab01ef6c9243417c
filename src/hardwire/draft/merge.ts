import type { Candidate, InferenceReport, Uncovered } from '../bindings/candidate.js';
import { groupBy } from '../bindings/group.js';
import { distinctIds } from '../bindings/naming.js';
import { PANEL_LIMITS } from '../format/types.js';

/** One report for several pages. What they all offer, such as signing out, is listed once. */
export function mergeReports([first, ...rest]: [InferenceReport, ...InferenceReport[]]): InferenceReport {
  if (rest.length === 0) return first;
  const reports = [first, ...rest];
  const sameAs = ({ kind, request: { method, url, submitter, selector, fields } }: Candidate): string =>
    JSON.stringify([kind, method, url, submitter, selector, Object.keys(fields)]);
  const distinct = groupBy(
    reports.flatMap(({ candidates }) => candidates),
    sameAs,
  ).map(([one]) => one as Candidate);
  const ids = distinctIds(distinct.map(({ id }) => id));
  const omitted = distinct
    .slice(PANEL_LIMITS.ports)
    .map(({ summary }) => ({ label: summary, reason: 'the panel is full' }));
  const uncovered = [...reports.flatMap((report) => report.uncovered), ...omitted];
  return {
    ...first,
    candidates: distinct.slice(0, PANEL_LIMITS.ports).map((candidate, at) => ({ ...candidate, id: ids[at] as string })),
    uncovered: groupBy(uncovered, ({ label, reason }) => label + reason).map(([one]) => one as Uncovered),
    notes: [...new Set(reports.flatMap(({ notes }) => notes))],
  };
}
