import { inline } from './terminal.js';

/** Rewrites one line on stderr, only on a terminal. An empty text clears it. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r\x1b[K${inline(text).slice(0, (stderr.columns || 80) - 1)}`);
}
