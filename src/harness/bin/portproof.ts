#!/usr/bin/env node
import { constants } from 'node:os';
import { runPortproof } from '../cli/program.js';

// Exiting, where the default would just die, lets the `exit` hooks end child processes.
// A command that listens for a signal itself shuts down in its own way.
let signalled: number | undefined;
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.prependListener(signal, () => {
    signalled = 128 + constants.signals[signal];
    if (process.listenerCount(signal) === 1) process.exit(signalled);
  });
}
// A reader such as `head` may leave early; the verdict still stands.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const status = await runPortproof(process.argv.slice(2));
// A run that a signal cut short has measured no failure.
process.exitCode = status === 1 ? (signalled ?? status) : status;
