import type { Report } from '../results/report.js';
import { viewOf } from '../results/view.js';
import { cellText, needsAttention, type Section, type Table } from './view.js';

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

function section({ title, notes = [], tiles, tables }: Section): string[] {
  const figures = tiles.map(({ label, value, note = '' }) => [label, value, note]);
  return [
    `### ${plain(title)}`,
    ...notes.map(plain),
    ...(figures.length > 0 ? [table({ head: ['Figure', 'Value', 'Note'], rows: figures })] : []),
    ...tables
      .filter(({ long, rows }) => !long && rows.length > 0)
      .flatMap((each) => [`**${each.title}**`, table(each)]),
  ];
}

/** GitHub-flavoured Markdown, for a job summary or a pull request. */
export function renderMarkdown(report: Report): string {
  const { title, headline, facts, unsafe = [], sections, cases } = viewOf(report);
  const { pass, reasons } = report.verdict;
  const blocks = [
    `## ${pass ? '✅ Pass' : '❌ Fail'}: ${plain(title)}`,
    `**${plain(headline)}** for ${plain(report.implementation)}`,
    ...list('Why it fails', reasons.map(plain)),
    ...list(
      'Unsafe errors',
      unsafe.map(({ id, message, known }) => `**${plain(id)}**${known ? ' (known)' : ''}: ${plain(message)}`),
    ),
    ...list(
      'Cases that fail the run',
      cases
        .filter(needsAttention)
        .map(({ id, status, problems: [first = ''] }) => `**${plain(id)}** (${status}): ${plain(first)}`),
    ),
    ...sections.flatMap(section),
    '<details><summary>About this run</summary>',
    table({ head: ['Fact', 'Value'], rows: facts }),
    '</details>',
  ];
  return `${blocks.join('\n\n')}\n`;
}
