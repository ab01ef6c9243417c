import { tableLines } from '../../platform/text-table.js';
import { cellText, type Section, type Table } from '../report/view.js';
import type { BenchmarkReport } from './report.js';
import { benchmarkView, LAYERS_TITLE } from './view.js';

/** The JSON report has every reason. */
const REASONS_SHOWN = 20;

function gridLines({ head, rows }: Table): string[] {
  return rows.length === 0 ? [] : ['', ...tableLines([head, ...rows.map((row) => row.map(cellText))])];
}

/** A terminal has no charts, so it gets the table of layers, which is otherwise folded away. */
function sectionLines({ title, notes = [], tiles, tables }: Section): string[] {
  const figures = tiles.map(({ label, value, note }) => `${label}: ${value} (${note})`);
  const shown = tables.filter((table) => !table.long || table.title === LAYERS_TITLE);
  return ['', title, ...[...notes, ...figures].map((line) => `  ${line}`), ...shown.flatMap(gridLines)];
}

/** A report for the terminal: what was measured on what, the tables, and the summary and verdict last. */
export function benchmarkText(report: BenchmarkReport): string {
  const { title, headline, sections } = benchmarkView(report);
  const { environment, versions, verdict } = report;
  const unshown = verdict.reasons.length - REASONS_SHOWN;
  return [
    `${title} on ${environment.cpu}, ${environment.cores} cores, ${environment.os}`,
    Object.entries({ Node: environment.node, ...versions })
      .map((entry) => entry.join(' '))
      .join(', '),
    ...[...sections.slice(1), ...sections.slice(0, 1)].flatMap(sectionLines),
    '',
    `${verdict.pass ? 'PASS' : 'FAIL'}: ${headline}`,
    ...verdict.reasons.slice(0, REASONS_SHOWN).map((reason) => `  ${reason}`),
    ...(unshown > 0 ? [`  and ${unshown} more`] : []),
    '',
  ].join('\n');
}
