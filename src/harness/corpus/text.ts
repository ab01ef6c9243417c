import { intervalText, tableLines, tenths } from '../../platform/text-table.js';
import { describeFinding } from './judge-fixture.js';
import {
  type CaseResult,
  type Confusion,
  type CorpusReport,
  FIGURES,
  type FixtureResult,
  type FixtureSummary,
  type LabelledFigures,
  type LabelledSummary,
  type TrivialBaseline,
} from './report.js';
import { CONFUSION_KEYS } from './summary.js';

const MAX_PAGES_SHOWN = 20;

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', title, ...lines];
}

function someOf(lines: string[]): string[] {
  const hidden = lines.length - MAX_PAGES_SHOWN;
  return hidden > 0 ? [...lines.slice(0, MAX_PAGES_SHOWN), `  and ${hidden} more, which --json lists`] : lines;
}

function unsafeErrors(result: CaseResult): string[] {
  if (result.type === 'fixture') return result.findings.filter(({ unsafe }) => unsafe).map(describeFinding);
  return (result.type === 'labelled' ? result.forms : []).flatMap(({ index, type, misses }) =>
    misses.filter(({ figure }) => figure === 'unsafe').map(({ message }) => `form ${index} (${type}): ${message}`),
  );
}

function caseLines(cases: readonly FixtureResult[], known: ReadonlySet<string>): string[] {
  const [header = '', ...rows] = tableLines([
    ['case', 'strict', 'classic', 'status'],
    ...cases.map(({ id, strict, classic, status }) => [id, tenths(strict), classic, known.has(id) ? 'known' : status]),
  ]);
  const lost = ({ findings }: FixtureResult): string[] =>
    findings.map((finding) => `    ${`-${finding.points.toFixed(2)}`.padStart(7)}  ${describeFinding(finding)}`);
  return [header, ...cases.flatMap((result, index) => [rows[index] ?? '', ...lost(result)])];
}

function kindLines(
  own: TrivialBaseline,
  { confusion, trivial }: { confusion: Confusion; trivial: TrivialBaseline[] },
): string[] {
  return [
    '',
    ...tableLines([
      ['truth \\ inferred', ...CONFUSION_KEYS],
      ...CONFUSION_KEYS.map((truth) => [truth, ...CONFUSION_KEYS.map((inferred) => confusion[truth][inferred])]),
    ]),
    '',
    ...tableLines([
      ['', 'kinds right, %', 'mutations called read'],
      ...[own, ...trivial].map((row) => [row.name, tenths(row.kindsRight), row.mutationsCalledRead]),
    ]),
  ];
}

function fixtureLines(summary: FixtureSummary): string[] {
  const { cases, sites, ports, passed, strictInterval } = summary;
  return section(`Fixtures: ${passed} of ${cases} pass (${ports} ports, ${sites} sites)`, [
    ...tableLines([
      ['', 'value', '95% interval'],
      ['mean strict score', tenths(summary.strict), intervalText(strictInterval)],
      ['mean classic score', tenths(summary.classic), ''],
      ['arguments alone', tenths(summary.argumentScore), ''],
      ['destructive recognised, %', tenths(summary.destructiveRecognised), ''],
    ]),
    ...kindLines({ ...summary, name: 'this run' }, summary),
  ]);
}

function labelledLines(figures: LabelledFigures, summary: LabelledSummary): string[] {
  const { pages, forms, mutating, effect, unsafe } = figures;
  return section(`Labelled pages: ${pages} (${forms} forms, ${mutating} of them mutating, ${summary.sites} sites)`, [
    ...tableLines([
      ['', '%', '95% interval'],
      ...FIGURES.map((figure) => [figure, tenths(figures[figure]), intervalText(summary.intervals[figure])]),
    ]),
    ...kindLines({ name: 'this run', kindsRight: effect, mutationsCalledRead: unsafe }, summary),
  ]);
}

/** A report for the terminal: unsafe errors first, then cases and figures, and the verdict last. */
export function corpusText(report: CorpusReport): string {
  const { cases, fixtures, labelled, labelledSummary, gate, shard, verdict } = report;
  const known = new Set(gate.known);
  const unsafe = cases.flatMap((result) =>
    unsafeErrors(result).map((error) => `  ${result.id}  ${error}${known.has(result.id) ? ' (known)' : ''}`),
  );
  const reasons = (wanted: CaseResult['status']): string[] =>
    cases.filter(({ status }) => status === wanted).map(({ id, reason }) => `  ${id}  ${reason}`);
  const scored = cases.filter((result) => result.type === 'fixture');
  const unbounded = scored.filter(({ id }) => known.has(id) && !report.baseline?.[id]?.scores).length;
  const scope = [
    `${report.implementation} on ${cases.length} ${cases.length === 1 ? 'case' : 'cases'}`,
    shard && `shard ${shard.index}/${shard.count}`,
    `threshold ${report.threshold}`,
    known.size > 0 && `${known.size} known to fail`,
    unbounded > 0 && `${unbounded} of them at any score (--update-baseline records scores)`,
  ];
  return [
    `Unsafe errors: ${unsafe.length}`,
    ...unsafe,
    ...section('Cases that could not be read', reasons('invalid')),
    ...section('Cases without an answer', someOf(reasons('crash'))),
    ...section('Scores, and the points lost', scored.length > 0 ? caseLines(scored, known) : []),
    ...(fixtures ? fixtureLines(fixtures) : []),
    ...section('Labelled pages with a miss', someOf(reasons('miss'))),
    ...(labelled && labelledSummary ? labelledLines(labelled, labelledSummary) : []),
    '',
    `${verdict.pass ? 'PASS' : 'FAIL'}: ${scope.filter(Boolean).join(', ')}`,
    ...verdict.reasons.map((reason) => `  ${reason}`),
    '',
  ].join('\n');
}
