// Runs in a worker, so that a seed command is as contained as the app.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, openSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PortproofError } from '../../platform/error.js';
import { freePort } from '../../platform/free-port.js';

const PATIENCE_MS = 1_800_000;
const LOG_TAIL_UNITS = 1000;

export async function runSeed(command: string, cwd: string, variables: Record<string, string>): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'seed-'));
  const env = { ...variables, HOME: scratch, TMPDIR: scratch, PORT: String(await freePort()) };
  // A server that the command leaves running would hold a pipe open, so the output goes to a file.
  const log = join(scratch, 'seed.log');
  const output = openSync(log, 'w');
  const { status } = spawnSync(command, {
    shell: true,
    cwd,
    env,
    stdio: ['ignore', output, output],
    timeout: PATIENCE_MS,
  });
  if (status === 0) return;
  const tail = readFileSync(log, 'utf8')
    .replaceAll(variables.PASSWORD ?? '', '***')
    .slice(-LOG_TAIL_UNITS);
  throw new PortproofError('portproof_app_failed', `the seed command failed:\n${tail}`.trim());
}
