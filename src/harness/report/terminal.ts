import { inline } from '../../platform/terminal.js';
import { tableLines } from '../../platform/text-table.js';
import { causesSection, needsAttention, statusOf, worstFirst } from './triage.js';
import { type CaseView, cellText, type Exhibit, type Fact, type ReportView, type Section } from './view.js';

const MAX_IN_FULL = 20;
const MAX_LINES = 200;
const MAX_UNITS = 1000;
const MAX_CELL_UNITS = 90;

/** Every text of the view passes through here, so none can start a line of its own. */
function shown(text: string, max = MAX_UNITS): string {
  return inline(text.length > max ? `${text.slice(0, max)}...` : text);
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function someOf<T>(items: readonly T[], max: number, lines: (item: T) => string[]): string[] {
  const more = items.length > max ? [`and ${items.length - max} more, which --json and --html list`] : [];
  return [...items.slice(0, max).flatMap(lines), ...more];
}

function block(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', shown(title), ...lines];
}

function grid(rows: string[][]): string[] {
  return tableLines(rows.map((row) => row.map((text) => shown(text, MAX_CELL_UNITS))));
}

function exhibitLines({ title, fields, evidence = [], listings = [] }: Exhibit): string[] {
  const differences = fields
    .filter(({ expected, actual }) => expected !== actual)
    .flatMap(({ label, expected, actual }): Fact[] => [
      [`expected ${label}`, expected],
      [`actual ${label}`, actual],
    ]);
  const facts = [...listings, ...differences].map(([name, text]) => `${name}: ${text.replace(/\n */g, ' ')}`);
  return [shown(title), ...indented(someOf([...facts, ...evidence], MAX_IN_FULL, (line) => [shown(line)]))];
}

function caseLines(view: CaseView): string[] {
  const { id, brief, problems, exhibits } = view;
  const telling = needsAttention(view) ? exhibits.filter(({ long }) => !long) : [];
  return [
    shown(`${statusOf(view).padEnd(6)} ${id}  ${brief}`).trimEnd(),
    ...indented([...someOf(problems, MAX_IN_FULL, (problem) => [shown(problem)]), ...telling.flatMap(exhibitLines)]),
  ];
}

function sectionLines({ title, notes = [], tiles, tables, listings = [] }: Section): string[] {
  const parts = [
    indented(notes.map((note) => shown(note))),
    grid(tiles.map(({ label, value, note = '' }) => [label, value, note])),
    ...tables
      .filter(({ long, rows }) => !long && rows.length > 0)
      .map(({ title: name, head, rows }) => [
        `  ${shown(name)}`,
        ...indented(grid([head, ...rows.map((row) => row.map(cellText))])),
      ]),
    // A bar would spoil a text that is meant to be copied, so each of its lines is only indented and disarmed.
    ...listings.map(([name, text]) => indented([shown(name), ...indented(text.split('\n').map(inline))])),
  ].filter((lines) => lines.length > 0);
  return block(
    title,
    parts.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines])),
  );
}

/** A report for the terminal: unsafe errors first, then cases and figures, and the verdict last. */
export function renderText(view: ReportView): string {
  const { title, subject, headline, facts, unsafe, sections, verdict, roll } = view;
  const cases = worstFirst(view.cases);
  const others = cases.filter((each) => !needsAttention(each) && (roll || each.problems.length > 0));
  const unsafeLines = someOf(unsafe ?? [], MAX_LINES, ({ id, message, known }) => [
    `${shown(`${id}  ${message}`)}${known ? ' (known)' : ''}`,
  ]);
  return [
    ...(unsafe ? [`Unsafe errors: ${unsafe.length}`, ...indented(unsafeLines), ''] : []),
    shown(`${title}: ${subject}`),
    ...indented(facts.map((fact) => shown(fact.join(': ')))),
    ...block('Cases that fail the run', indented(someOf(cases.filter(needsAttention), MAX_IN_FULL, caseLines))),
    ...block('Cases that do not fail the run', indented(someOf(others, roll ? MAX_LINES : MAX_IN_FULL, caseLines))),
    ...[...sections, ...causesSection(cases)].flatMap(sectionLines),
    '',
    `${verdict.pass ? 'PASS' : 'FAIL'}: ${shown(headline)}`,
    ...indented(someOf(verdict.reasons, MAX_IN_FULL, (reason) => [shown(reason)])),
    '',
  ].join('\n');
}
