// The order in which every rendering answers "what do I fix first?".
import type { CaseView, Section, Standing } from './view.js';

const WORST_FIRST: readonly Standing[] = ['failed', 'error', 'excused', 'passed'];
const MAX_CAUSES = 12;

export function needsAttention({ standing }: CaseView): boolean {
  return standing === 'failed' || standing === 'error';
}

export function statusOf({ status, standing }: CaseView): string {
  return standing === 'excused' ? `known ${status}` : status;
}

export function tagsOf({ status, standing, causes = [], tags = [] }: CaseView): string[] {
  return [...new Set([status, ...(standing === 'passed' ? [] : ['not passing']), ...causes, ...tags])];
}

export function worstFirst(cases: readonly CaseView[]): CaseView[] {
  const rank = ({ standing, status, problems }: CaseView): number =>
    3 * WORST_FIRST.indexOf(standing) + Number(status !== 'unsafe') + Number(problems.length === 0);
  return cases.toSorted((a, b) => rank(a) - rank(b));
}

/** The causes of failures and lost points, the one with the most cases first. Empty if there are none. */
export function causesSection(cases: readonly CaseView[]): Section[] {
  const byCause = new Map<string, CaseView[]>();
  for (const view of worstFirst(cases)) {
    for (const cause of new Set(view.causes)) {
      if (!byCause.has(cause)) byCause.set(cause, []);
      byCause.get(cause)?.push(view);
    }
  }
  if (byCause.size === 0) return [];
  const rows = [...byCause]
    .map(([cause, some]) => ({ cause, some, failing: some.filter(needsAttention).length }))
    .sort((a, b) => b.failing - a.failing || b.some.length - a.some.length)
    .map(({ cause, some, failing }) => [
      cause,
      { text: String(some.length), tone: failing > 0 ? ('bad' as const) : ('warn' as const), tag: cause },
      String(failing),
      some[0]?.id ?? '',
    ]);
  const head = ['Cause', 'Cases', 'Failing the run', 'For example'];
  const tables = [
    { title: 'Causes, the largest first', head, rows: rows.slice(0, MAX_CAUSES) },
    { title: 'Smaller causes', head, rows: rows.slice(MAX_CAUSES, 20 * MAX_CAUSES), long: true },
  ];
  const notes = rows.length > MAX_CAUSES ? [`There are ${rows.length} causes in all.`] : [];
  return [{ title: 'What to fix first', notes, tiles: [], charts: [], tables }];
}
