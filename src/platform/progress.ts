import { inline } from './terminal.js';

const LOG_EVERY_MS = 15_000;
let logged = Date.now();

/** As `showProgress`, but a log gets a line now and then too. */
export function logProgress(text: string): void {
  if (process.stderr.isTTY) showProgress(text);
  else if (Date.now() - logged >= LOG_EVERY_MS) {
    logged = Date.now();
    process.stderr.write(`${inline(text)}\n`);
  }
}

/** Rewrites one line on stderr, only on a terminal. An empty text clears it. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r\x1b[K${inline(text).slice(0, (stderr.columns || 80) - 1)}`);
}
