import { inline } from '../../platform/terminal.js';
import { tableLines } from '../../platform/text-table.js';
import { causesSection, needsAttention, statusOf, worstFirst } from './triage.js';
import { type CaseView, cellText, type Exhibit, type Fact, type ReportView, type Section } from './view.js';

const MAX_IN_FULL = 20;
const MAX_OF_A_CAUSE = 3;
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

function someOf<T>(items: readonly T[], max: number, lines: (item: T) => string[], total = items.length): string[] {
  const first = items.slice(0, max);
  const more = total > first.length ? [`and ${total - first.length} more, which --json and --html list`] : [];
  return [...first.flatMap(lines), ...more];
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

/** Unless `every`, a few cases of each cause, so that one fault does not crowd out the others. */
function casesLines(cases: readonly CaseView[], every: boolean): string[] {
  if (every) return indented(someOf(cases, MAX_LINES, caseLines));
  const counts = new Map<string, number>();
  const examples = cases.filter(({ id, causes: [cause = id] = [] }) => {
    const earlier = counts.get(cause) ?? 0;
    counts.set(cause, earlier + 1);
    return earlier < MAX_OF_A_CAUSE;
  });
  return indented(someOf(examples, MAX_IN_FULL, caseLines, cases.length));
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
    ...listings.map(([name, text]) => indented([shown(name), ...indented(text.split('\n').map(inline))])),
  ].filter((lines) => lines.length > 0);
  return block(
    title,
    parts.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines])),
  );
}

/** A report for the terminal: unsafe errors first, then cases and figures, and the verdict last. */
export function renderText(view: ReportView): string {
  const { title, subject, headline, facts, unsafe, sections, verdict, roll = false, columns } = view;
  const every = roll || columns !== undefined;
  const cases = worstFirst(view.cases);
  const others = cases.filter((each) => !needsAttention(each) && (roll || each.problems.length > 0));
  const unsafeLines = someOf(unsafe ?? [], MAX_LINES, ({ id, message, known }) => [
    `${shown(`${id}  ${message}`)}${known ? ' (known)' : ''}`,
  ]);
  return [
    ...(unsafe ? [`Unsafe errors: ${unsafe.length}`, ...indented(unsafeLines), ''] : []),
    shown(`${title}: ${subject}`),
    ...indented(facts.map((fact) => shown(fact.join(': ')))),
    ...block('Cases that fail the run', casesLines(cases.filter(needsAttention), every)),
    ...block('Cases that do not fail the run', casesLines(others, every)),
    ...[...sections, ...causesSection(cases)].flatMap(sectionLines),
    '',
    `${verdict.pass ? 'PASS' : 'FAIL'}: ${shown(headline)}`,
    ...indented(someOf(verdict.reasons, MAX_IN_FULL, (reason) => [shown(reason)])),
    '',
  ].join('\n');
}
