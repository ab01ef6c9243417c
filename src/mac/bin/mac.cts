#!/usr/bin/env node
import fs = require('node:fs');
import wire = require('../state/wire.cjs');

const argv = process.argv.slice(2);

/** Only to give up on a frozen daemon. The daemon does the real parsing. */
function timeoutMs(): number {
  const given = [...argv.join('\0').matchAll(/(?:^|\0)--timeout[\0=](\d{1,8})(?=\0|$)/g)].map(([, ms]) => Number(ms));
  return given.length > 0 && !argv.includes('--') ? Math.max(...given) : Math.max(wire.DEFAULT_TIMEOUT_MS, ...given);
}

function abort({ message }: Error): never {
  fs.writeSync(2, `mac: ${message}\n`);
  process.exit(1);
}

/** A reader such as `head` may leave early. Output lost in any other way, as on a full disk, is a failure. */
function onOutputError(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') abort(error);
}

/** Writes straight to the descriptor, since setting up `process.stdout` takes milliseconds. */
function print(output: Buffer, status: number): void {
  let written = 0;
  try {
    while (written < output.length) written += fs.writeSync(1, output, written);
  } catch {
    // A pipe that is full and does not block needs the stream after all.
    process.exitCode = status;
    process.stdout.on('error', onOutputError).write(output.subarray(written));
    return;
  }
  process.exit(status);
}

async function run(): Promise<void> {
  const { outcome, output } = await wire.exchange({ argv }, timeoutMs());
  if (outcome === 'ok' || outcome === 'failed') return print(output, outcome === 'ok' ? 0 : 1);
  const { main } = await import('../cli/main.js');
  process.stdout.on('error', onOutputError);
  process.exitCode = await main(argv, outcome);
}

run().catch(abort);
