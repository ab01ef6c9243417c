import type { CaseMeasure } from '../report/kind.js';
import type { CaseView, Cell, ReportView, Section, Table, Tile } from '../report/view.js';
import type { CaseChange, ComparedFigure, ComparedRun, SideBySide } from './compare.js';

const CHANGES: readonly CaseChange['change'][] = ['broke', 'fixed', 'worse', 'better'];
const DIFFERS = 'differences';

const tenths = (value: number): string => value.toFixed(1);

function figureText({ value, difference, interval }: ComparedFigure): string {
  if (difference === undefined) return tenths(value);
  const range = interval ? `; ${interval.map(tenths).join(' to ')}` : '';
  return `${tenths(value)} (${difference < 0 ? '' : '+'}${tenths(difference)}${range})`;
}

function figuresTable({ comparison: { kind, runs, cases } }: SideBySide): Table {
  const row = (label: string, cell: (run: ComparedRun) => Cell): Cell[] => [label, ...runs.map(cell)];
  const names = [...new Set(runs.flatMap(({ figures }) => Object.keys(figures)))];
  const unsafe = row('unsafe errors', (run) => ({ text: String(run.unsafe), tone: run.unsafe > 0 ? 'bad' : 'good' }));
  return {
    title: 'Figures',
    head: ['Run', ...runs.map(({ name }) => name)],
    rows: [
      row('implementation', ({ implementation }) => implementation),
      ...(kind === 'conformance' ? [] : [unsafe]),
      row(`passed, of ${cases}`, ({ passed }) => String(passed)),
      ...names.map((name) => row(name, ({ figures: { [name]: figure } }) => (figure ? figureText(figure) : '-'))),
    ],
  };
}

function changeText(name: string, { change, before, after, newUnsafe, figures, reason }: CaseChange): string {
  const moves = Object.entries(figures).map(([figure, [then, now]]) => `${figure} ${then} -> ${now}`);
  return [
    `${change} in ${name}: ${[before === after ? after : `${before} -> ${after}`, ...moves].join(', ')}`,
    ...newUnsafe.map((error) => `new unsafe error: ${error}`),
    ...(change === 'broke' && reason ? [reason] : []),
  ].join('; ');
}

function caseView(names: string[], row: CaseMeasure[], changes: (CaseChange | undefined)[]): CaseView {
  const [{ id, path }] = row as [CaseMeasure];
  const kinds = CHANGES.filter((wanted) => changes.some((each) => each?.change === wanted));
  const differs = kinds.length > 0 || new Set(row.map(({ status }) => status)).size > 1;
  const evidence = row.flatMap(({ reason }, column) => (reason ? `${names[column]}: ${reason}` : []));
  return {
    id,
    group: path[0] ?? 'cases',
    path,
    status: kinds[0] ?? (differs ? 'differs' : 'same'),
    standing: kinds.includes('broke') ? 'failed' : 'passed',
    brief: '',
    problems: changes.flatMap((change, column) => (change ? changeText(names[column] ?? '', change) : [])),
    tags: differs ? [DIFFERS, ...kinds] : [],
    cells: row.map(({ status }) => ({ text: status, passed: status === 'pass' })),
    exhibits: evidence.length > 0 ? [{ title: 'Why it does not pass', fields: [], evidence, long: true }] : [],
  };
}

function summary(sides: SideBySide, cases: CaseView[]): Section {
  const tile = (tag: string): Tile => ({
    label: tag,
    value: String(cases.filter(({ tags }) => tags?.includes(tag)).length),
    tag,
  });
  return {
    title: 'Side by side',
    notes: ['In brackets: the difference from the first run, and its paired 95% interval.'],
    tiles: [DIFFERS, ...CHANGES].map(tile),
    charts: [],
    tables: [figuresTable(sides)],
  };
}

/** Runs as columns, and the cases in their groups as rows. */
export function comparisonView(sides: SideBySide): ReportView {
  const { kind, suite, runs, verdict } = sides.comparison;
  const columns = runs.map(({ name }) => name);
  const changes = runs.map((run) => new Map(run.changes.map((change) => [change.id, change])));
  const cases = sides.rows.map((row) =>
    caseView(
      columns,
      row,
      changes.map((byId) => byId.get(row[0]?.id ?? '')),
    ),
  );
  const broken = cases.filter(({ standing }) => standing === 'failed').length;
  return {
    title: `comparison of ${kind} runs`,
    subject: columns.join(', '),
    suite: suite.name,
    headline: broken === 0 ? 'nothing broke' : `${broken} of ${cases.length} cases broke`,
    verdict,
    facts: [],
    provenance: [
      ['Suite', `${suite.name} ${suite.version}`],
      ['Digest', suite.digest],
    ],
    sections: [summary(sides, cases)],
    columns,
    cases,
  };
}
