import { KINDS } from '../../hardwire/format/types.js';
import { type Cell, type JobView, type Section, type Table, type Tile, withGate } from '../report/view.js';
import type { Interval } from '../statistics/bootstrap.js';
import {
  type CaseResult,
  type Confusion,
  type CorpusReport,
  FIGURES,
  type FixtureSummary,
  type LabelledFigures,
  type LabelledSummary,
  type TrivialBaseline,
} from './report.js';
import { confusionTag, corpusCaseView, unsafeMessages } from './view-cases.js';

const MAX_NOTES = 5;
const BEYOND_TOOLS = [
  'Not scored, since a tool cannot say it: confirmation, reversibility, and payment as against destructive.',
  'An endpoint or a purpose is scored only where it is given. A tool without hints is destructive, as in MCP.',
];
const AXIS = [...KINDS, 'none'] as const;

const percent = (value: number | null): string => (value === null ? 'n/a' : `${value}%`);
const intervalNote = (interval: Interval): string | undefined =>
  interval ? `95%: ${interval.join(' to ')}` : undefined;

function unsafeTile(count: number, note: string): Tile {
  return { label: 'Unsafe errors', value: String(count), note, tone: count > 0 ? 'bad' : 'good', tag: 'unsafe' };
}

function confusionTable(confusion: Confusion): Table {
  const cell = (expected: (typeof AXIS)[number], actual: (typeof AXIS)[number]): Cell => {
    const count = confusion[expected][actual];
    if (count === 0) return '·';
    const tag = confusionTag(expected, actual);
    if (expected === actual) return { text: String(count), tone: 'good', tag };
    // A missing port cannot be called, and an invented one does harm only if it is a mutation.
    const isUnsafe =
      actual !== 'none' && (expected === 'none' ? actual !== 'read' : KINDS.indexOf(actual) < KINDS.indexOf(expected));
    return { text: String(count), tone: isUnsafe ? 'bad' : 'warn', tag };
  };
  return {
    title: 'Kind confusion',
    matrix: true,
    note: 'Rows are the truth, and columns what was inferred.',
    head: ['Truth', ...KINDS, 'missing'],
    rows: AXIS.map((expected) => [
      expected === 'none' ? 'invented' : expected,
      ...AXIS.map((actual) => cell(expected, actual)),
    ]),
  };
}

function trivialTable(own: Omit<TrivialBaseline, 'name'>, trivial: TrivialBaseline[]): Table {
  return {
    title: 'Beside trivial rules',
    head: ['Inferrer', 'Kinds right', 'Mutations called read'],
    rows: [{ ...own, name: 'This implementation' }, ...trivial].map(({ name, kindsRight, mutationsCalledRead }) => [
      name,
      percent(kindsRight),
      String(mutationsCalledRead),
    ]),
  };
}

function missingTiles({ mutationsMissing, mutations }: FixtureSummary): Tile[] {
  if (!mutationsMissing) return [];
  const note = `of ${mutations} mutations`;
  return [
    { label: 'Silently missing', value: String(mutationsMissing.silent), note, tag: 'port-missing' },
    { label: 'Listed as uncovered', value: String(mutationsMissing.listed), note, tag: 'port-uncovered' },
  ];
}

/** What the answers could not say, and what was wrong with their optional parts. */
function answersSection(cases: CaseResult[]): Section[] {
  const asTools = cases.filter(({ answeredWith }) => answeredWith === 'tools').length;
  const noted = cases.flatMap(({ id, notes = [] }) => notes.map((note) => `${id}: ${note}`));
  const notes = [
    ...(asTools > 0 ? [`${asTools} of ${cases.length} answers are tools.`, ...BEYOND_TOOLS] : []),
    ...noted.slice(0, MAX_NOTES),
    ...(noted.length > MAX_NOTES ? [`and ${noted.length - MAX_NOTES} more, which --json lists as notes`] : []),
  ];
  return notes.length === 0 ? [] : [{ title: 'About the answers', notes, tiles: [], charts: [], tables: [] }];
}

function fixtureSection(summary: FixtureSummary, cases: CaseResult[]): Section {
  const scores = cases.flatMap((result) => (result.type === 'fixture' ? result.strict : []));
  return {
    title: 'Pages with full truth',
    tiles: [
      {
        label: 'Strict score',
        value: String(summary.strict),
        note: intervalNote(summary.strictInterval),
        tag: 'points lost',
      },
      unsafeTile(summary.unsafe, `over ${summary.ports} ports`),
      {
        label: 'Cases passing',
        value: `${summary.passed} of ${summary.cases}`,
        note: `${summary.sites} sites`,
        tag: 'pass',
      },
      { label: 'Kinds right', value: percent(summary.kindsRight), tag: 'wrong kind' },
      {
        label: 'Destructive ports',
        value: percent(summary.destructiveRecognised),
        note: 'recognised',
        tag: 'destructive port',
      },
      { label: 'Arguments alone', value: String(summary.argumentScore), tag: 'wrong arguments' },
      ...missingTiles(summary),
      { label: 'Classic score', value: String(summary.classic), note: 'pairs ports by id' },
    ],
    charts: [
      { type: 'histogram', title: 'Score distribution', axis: 'strict score', counted: 'cases', values: scores },
    ],
    tables: [confusionTable(summary.confusion), trivialTable(summary, summary.trivial)],
  };
}

function labelledSection(figures: LabelledFigures, summary: LabelledSummary, cases: CaseResult[]): Section {
  const shares = cases.flatMap((result) => {
    if (result.type !== 'labelled') return [];
    const sum = (side: 0 | 1): number => FIGURES.reduce((total, figure) => total + result.tallies[figure][side], 0);
    return (100 * sum(0)) / sum(1);
  });
  return {
    title: 'Labelled pages',
    notes: [`${figures.forms} labelled forms on ${figures.pages} pages from ${summary.sites} sites.`],
    tiles: [
      unsafeTile(
        cases.flatMap((result) => (result.type === 'labelled' ? unsafeMessages(result) : [])).length,
        `${figures.unsafe} of ${figures.mutating} mutations called read`,
      ),
      ...FIGURES.map((figure) => ({
        label: figure,
        value: percent(figures[figure]),
        note: intervalNote(summary.intervals[figure]),
        tag: `missed: ${figure}`,
      })),
      { label: 'endpoints', value: percent(summary.endpoints ?? null), tag: 'missed: endpoints' },
    ],
    charts: [
      {
        type: 'histogram',
        title: 'Score distribution',
        axis: "% of a page's checks that hold",
        counted: 'pages',
        values: shares,
      },
    ],
    tables: [
      confusionTable(summary.confusion),
      trivialTable({ kindsRight: figures.effect, mutationsCalledRead: figures.unsafe }, summary.trivial),
    ],
  };
}

export function corpusView(report: CorpusReport): JobView {
  const { fixtures, labelled, labelledSummary, cases, gate } = report;
  const known = new Set(gate.known);
  const reasons = new Map(Object.entries(report.baseline ?? {}));
  const unsafe = cases.flatMap((result) =>
    unsafeMessages(result).map((message) => ({ id: result.id, message, known: known.has(result.id) })),
  );
  const knownUnsafe = unsafe.filter((error) => error.known).length;
  const unbounded = cases.filter(({ id, type }) => type === 'fixture' && known.has(id) && !reasons.get(id)?.scores);
  const headline = [
    fixtures && `strict ${fixtures.strict}`,
    labelled && `effect ${percent(labelled.effect)}`,
    `${unsafe.length} unsafe${knownUnsafe > 0 ? ` (${knownUnsafe} known)` : ''}`,
    known.size > 0 && `${known.size} known to fail`,
    unbounded.length > 0 && `${unbounded.length} of them at any score (--update-baseline records scores)`,
  ];
  return {
    title: report.suite.name === 'corpus' ? 'inference corpus' : `${report.suite.name} corpus`,
    headline: headline.filter(Boolean).join(', '),
    facts: [['Threshold', String(report.threshold)]],
    unsafe: unsafe.sort((a, b) => Number(a.known) - Number(b.known)),
    roll: !labelled,
    sections: [
      ...answersSection(cases),
      ...(fixtures ? [fixtureSection(fixtures, cases)] : []),
      ...(labelled && labelledSummary ? [labelledSection(labelled, labelledSummary, cases)] : []),
    ],
    cases: cases.map((result) => corpusCaseView(result, reasons.get(result.id)?.reason)).map(withGate(gate)),
  };
}
