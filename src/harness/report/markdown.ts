import { causesSection, needsAttention, worstFirst } from './triage.js';
import { cellText, type ReportView, type Section, type Table } from './view.js';

// GitHub refuses a comment of more than 65,536 characters.
const MAX_ITEMS = 20;
const MAX_ROWS = 100;
const MAX_TEXT_UNITS = 300;

/**
 * Keeps text as text. GitHub finds links, mentions and issue numbers even after an escape,
 * so a zero-width space breaks those up.
 */
function plain(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ');
  return (line.length > MAX_TEXT_UNITS ? `${line.slice(0, MAX_TEXT_UNITS)}…` : line)
    .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replace(/[@#]|:(?=\/\/)|\bwww(?=\.)/gi, '$&\u200b');
}

function limited(lines: string[], max: number): string[] {
  return lines.length > max
    ? [...lines.slice(0, max), '', `And ${lines.length - max} more, in the full report.`]
    : lines;
}

function list(title: string, items: string[]): string[] {
  return items.length === 0
    ? []
    : [
        `### ${title}`,
        limited(
          items.map((item) => `- ${item}`),
          MAX_ITEMS,
        ).join('\n'),
      ];
}

function table({ head, rows }: Pick<Table, 'head' | 'rows'>): string {
  const line = (cells: string[]): string => `| ${cells.map(plain).join(' | ')} |`;
  return [
    line(head),
    line(head.map(() => '---')),
    ...limited(
      rows.map((row) => line(row.map(cellText))),
      MAX_ROWS,
    ),
  ].join('\n');
}

/** Indented, since no text can close such a block. */
function code(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => `    ${line.slice(0, MAX_TEXT_UNITS)}`);
  return limited(lines, MAX_ROWS).join('\n');
}

function section({ title, notes = [], tiles, tables, listings = [] }: Section): string[] {
  const figures = tiles.map(({ label, value, note = '' }) => [label, value, note]);
  return [
    `### ${plain(title)}`,
    ...notes.map(plain),
    ...(figures.length > 0 ? [table({ head: ['Figure', 'Value', 'Note'], rows: figures })] : []),
    ...tables
      .filter(({ long, rows }) => !long && rows.length > 0)
      .flatMap((each) => [`**${plain(each.title)}**`, table(each)]),
    ...listings.flatMap(([name, text]) => [`**${plain(name)}**`, code(text)]),
  ];
}

/** GitHub-flavoured Markdown, for a job summary or a pull request. */
export function renderMarkdown(view: ReportView): string {
  const { title, subject, headline, facts, provenance, unsafe = [], sections, cases } = view;
  const { pass, reasons } = view.verdict;
  const blocks = [
    `## ${pass ? '✅ Pass' : '❌ Fail'}: ${plain(title)}`,
    `**${plain(headline)}** for ${plain(subject)}`,
    ...list('Why it fails', reasons.map(plain)),
    ...list(
      'Unsafe errors',
      unsafe.map(({ id, message, known }) => `**${plain(id)}**${known ? ' (known)' : ''}: ${plain(message)}`),
    ),
    ...list(
      'Cases that fail the run',
      worstFirst(cases)
        .filter(needsAttention)
        .map(({ id, status, problems: [first = ''] }) => `**${plain(id)}** (${status}): ${plain(first)}`),
    ),
    ...[...causesSection(cases), ...sections].flatMap(section),
    '<details><summary>About this run</summary>',
    table({ head: ['Fact', 'Value'], rows: [...facts, ...provenance] }),
    '</details>',
  ];
  return `${blocks.join('\n\n')}\n`;
}
