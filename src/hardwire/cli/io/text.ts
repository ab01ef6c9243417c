/** Indented rows, with every column but the last padded to one width. */
export function table(rows: string[][]): string[] {
  const widths =
    rows[0]?.slice(0, -1).map((_, column) => rows.reduce((max, row) => Math.max(max, row[column]?.length ?? 0), 0)) ??
    [];
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(Math.min(widths[column] ?? 0, 64))).join('  ')}`.trimEnd(),
  );
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function verdict(pass: boolean): string {
  return pass ? 'PASS' : 'FAIL';
}
