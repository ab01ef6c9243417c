// Two ratios: a whole proof against the server's own start-up, and one turn of the loop on a 100 MB seed against a small one.
// Usage: node scripts/bench-prove.mjs [proof|seed]. It needs bubblewrap and sqlite3.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startWorker } from '../dist/effects/index.js';
import { median } from '../dist/harness/bench/statistics.js';
import { ownFolder } from '../dist/platform/process-group.js';

process.chdir(join(import.meta.dirname, '..'));
const scratch = mkdtempSync(join(tmpdir(), 'portproof-bench-'));
ownFolder(scratch);

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

function report(what, ms, against, baseMs, most) {
  const ratio = ms / baseMs;
  console.log(
    `${what}: ${ms.toFixed(0)} ms, ${ratio.toFixed(2)} times ${against} (${baseMs.toFixed(0)} ms); at most ${most}`,
  );
  if (ratio > most) process.exitCode = 1;
}

async function proof() {
  const program = 'suites/tests/support/mcp/fifteen.mjs';
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };
  const starts = [];
  const start = async () => {
    const server = spawn(process.execPath, [program], { env: { STATE: scratch } });
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
    starts.push(await timed(() => once(server.stdout, 'data')));
    server.kill();
  };
  for (let turn = 0; turn < 3; turn++) await start();
  const args = ['dist/harness/bin/portproof.js', 'mcp', 'prove', '--start', `node ${program}`];
  const ms = await timed(() => execFileSync(process.execPath, args));
  for (let turn = 0; turn < 2; turn++) await start();
  report('proving 15 tools', ms, 'the start-up', median(starts), 60);
}

const TABLE = `create table notes (id integer primary key, body); insert into notes (body) values ('first')`;
const SEEDS = {
  'a small seed': `sqlite3 app.db "${TABLE}"`,
  '100 MB in 2,000 files': `sqlite3 app.db "${TABLE}"; mkdir up; head -c 100000000 /dev/urandom | split -b 50000 -a 4 - up/`,
  '100 MB in the database': `sqlite3 app.db "${TABLE}; insert into notes (body) select hex(randomblob(450)) from generate_series(1, 100000)"`,
};

/** A reset and a trial that edits a row. No browser runs, which would add the same to both sides. */
async function seed() {
  const start = `node -e 'http.createServer((_, reply) => reply.end()).listen(process.env.PORT)'`;
  const job = new URL('../suites/tests/support/effects/job.mjs', import.meta.url);
  const runs = [];
  for (const [name, script] of Object.entries(SEEDS)) {
    const state = join(scratch, name);
    mkdirSync(state);
    execFileSync('sh', ['-ec', script], { cwd: state });
    const worker = await startWorker(job, { start, state, reset: 'restart' });
    await worker.call('start');
    runs.push({ name, worker, times: [] });
  }
  const turn = async (worker) => {
    const { kind } = await worker.call('trial', `sqlite3 $STATE/app.db "update notes set body = 'x' where id = 1"`);
    if (kind !== 'write') throw new Error(`the edit was seen as a ${kind}`);
    await worker.call('reset');
  };
  for (let round = 0; round < 9; round++)
    for (const { worker, times } of runs) times.push(await timed(() => turn(worker)));
  await Promise.all(runs.map(({ worker }) => worker.close()));
  const [small, ...large] = runs;
  for (const { name, times } of large) report(`a trial on ${name}`, median(times), small.name, median(small.times), 2);
}

for (const [name, bench] of Object.entries({ proof, seed })) if ((process.argv[2] ?? name) === name) await bench();
