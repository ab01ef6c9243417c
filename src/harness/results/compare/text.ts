import { intervalText, tableLines, tenths } from '../../../platform/text-table.js';
import type { CaseChange, ComparedFigure, ComparedRun, RunComparison } from './compare.js';

const HEADINGS: Record<CaseChange['change'], string> = {
  broke: 'Broke',
  fixed: 'Fixed',
  worse: 'Worse, but passing',
  better: 'Better',
};

function changeLine({ id, change, before, after, newUnsafe, figures, reason }: CaseChange): string {
  const moves = Object.entries(figures).map(([name, [then, now]]) => `${name} ${then} -> ${now}`);
  const notes = [before === after ? after : `${before} -> ${after}`, ...moves].join(', ');
  const why = [
    ...newUnsafe.map((error) => `new unsafe error: ${error}`),
    ...(change === 'broke' && reason ? [reason] : []),
  ];
  return [`  ${id}  ${notes}`, ...why].join('\n      ');
}

function changeLines({ name, changes }: ComparedRun): string[] {
  if (changes.length === 0) return [`No case changed in ${name}.`, ''];
  const unsafeFirst = changes.toSorted((a, b) => b.newUnsafe.length - a.newUnsafe.length);
  return Object.entries(HEADINGS).flatMap(([wanted, heading]) => {
    const some = unsafeFirst.filter(({ change }) => change === wanted);
    return some.length === 0 ? [] : [`${heading} in ${name}: ${some.length}`, ...some.map(changeLine), ''];
  });
}

function figureCell({ value, difference, interval }: ComparedFigure): string {
  if (difference === undefined) return tenths(value);
  const range = interval ? `; ${intervalText(interval)}` : '';
  return `${tenths(value)} (${difference < 0 ? '' : '+'}${tenths(difference)}${range})`;
}

/** The cases that changed, then one table with a column for each run. */
export function comparisonText({ kind, cases, runs, verdict }: RunComparison): string {
  const row = (label: string, cell: (run: ComparedRun) => string | number | undefined) => [label, ...runs.map(cell)];
  const figureRow = (name: string) => row(name, ({ figures: { [name]: figure } }) => figure && figureCell(figure));
  return [
    ...runs.slice(1).flatMap(changeLines),
    ...tableLines([
      row('', ({ name }) => name),
      row('implementation', ({ implementation }) => implementation),
      ...(kind === 'corpus' ? [row('unsafe errors', ({ unsafe }) => unsafe)] : []),
      row(`passed, of ${cases}`, ({ passed }) => passed),
      ...Object.keys(runs[0]?.figures ?? {}).map(figureRow),
    ]),
    '  In brackets: the difference from the first run, and its paired 95% interval.',
    '',
    verdict.pass ? 'PASS: nothing broke' : `FAIL: ${verdict.reasons.join('; ')}`,
    '',
  ].join('\n');
}
