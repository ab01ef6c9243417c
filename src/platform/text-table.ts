export type Cell = string | number | null | undefined;

/** Lines up columns: the first to the left, the others to the right. */
export function tableLines(rows: readonly Cell[][]): string[] {
  const texts = rows.map((row) => row.map((cell) => String(cell ?? '-')));
  const widths = (texts[0] ?? []).map((_, column) =>
    texts.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const pad = (text: string, column: number): string => text[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0);
  return texts.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

export function tenths(value: number | null): string {
  return value === null ? '-' : value.toFixed(1);
}

export function intervalText(interval: [number, number] | null): string {
  return interval ? interval.map(tenths).join(' to ') : '-';
}
