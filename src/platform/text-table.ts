export type Cell = string | number | null | undefined;

const FIGURE = /^([-+±]?\d|·$|-?$|n\/a$)/;

/** Lines up columns: those of figures to the right, the others to the left. The first row may be a head. */
export function tableLines(rows: readonly Cell[][]): string[] {
  const texts = rows.map((row) => row.map((cell) => String(cell ?? '-')));
  const columns = (texts[0] ?? []).map((_, column) => {
    const cells = texts.map((row) => row[column] ?? '');
    const width = cells.reduce((widest, text) => Math.max(widest, text.length), 0);
    const right = column > 0 && cells.slice(1).every((text) => FIGURE.test(text));
    return (text: string): string => (right ? text.padStart(width) : text.padEnd(width));
  });
  return texts.map((row) => `  ${row.map((text, column) => columns[column]?.(text) ?? text).join('  ')}`.trimEnd());
}
