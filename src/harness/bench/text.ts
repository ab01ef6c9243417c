import { cellText, type Table } from '../report/view.js';
import { benchmarkView } from '../report/views/benchmark.js';
import type { BenchmarkReport } from './report.js';

function tableLines({ title, head, rows }: Table): string[] {
  if (rows.length === 0) return [];
  const grid = [head, ...rows.map((row) => row.map(cellText))];
  const widths = head.map((_, column) => Math.max(...grid.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string => cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0);
  return ['', title, ...grid.map((row) => row.map(pad).join('  ').trimEnd())];
}

/** A report for the terminal: what was measured on what, the tables, and the verdict last. */
export function benchmarkText(report: BenchmarkReport): string {
  const { title, headline, sections } = benchmarkView(report);
  const { environment, verdict } = report;
  return [
    `${title} on ${environment.cpu}, ${environment.cores} cores, Node ${environment.node}`,
    ...sections.flatMap(({ notes = [], tables }) => [...notes, ...tables.flatMap(tableLines)]),
    '',
    `${verdict.pass ? 'PASS' : 'FAIL'}: ${headline}`,
    ...verdict.reasons.map((reason) => `  ${reason}`),
    '',
  ].join('\n');
}
