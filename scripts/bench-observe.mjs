// Measures what a trial of `portproof observe` costs, as ratios within one run. Needs Chromium, bubblewrap and sqlite3.
// Usage: node scripts/bench-observe.mjs [trial] [pages]
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { startWorker } from '../dist/effects/index.js';
import { familyOf } from '../dist/effects/sandbox/processes.js';
import { median } from '../dist/harness/bench/statistics.js';
import { ownFolder } from '../dist/platform/process-group.js';

const [ROUNDS, FEW_PAGES] = [15, 10];
const APP = join(import.meta.dirname, 'bench-observe/app.mjs');
const parts = process.argv.length > 2 ? process.argv.slice(2) : ['trial', 'pages'];
const scratch = mkdtempSync(join(tmpdir(), 'bench-observe-'));
const removeScratch = ownFolder(scratch);

/** Half of the megabytes are rows of the database that the app writes to, and half are files of 50 kB. */
function seedOf(megabytes) {
  const folder = join(scratch, `seed-${megabytes}`);
  mkdirSync(join(folder, 'uploads'), { recursive: true });
  for (let file = 0; file < megabytes * 10; file += 1)
    writeFileSync(join(folder, 'uploads', `${file}.bin`), randomBytes(50_000));
  execFileSync('sqlite3', [
    join(folder, 'app.db'),
    `create table notes (id integer primary key, page text, body text);
     insert into notes (page, body) select 'old', hex(randomblob(250)) from generate_series(0, ${megabytes * 1000})`,
  ]);
  return folder;
}

function check(name, ours, base, unit, most) {
  const ratio = ours / base;
  console.log(`${name}: ${ours.toFixed(0)} / ${base.toFixed(0)} ${unit} = ${ratio.toFixed(2)} (at most ${most})`);
  if (ratio > most) process.exitCode = 1;
}

async function trialCosts() {
  const module = new URL('bench-observe/worker.mjs', import.meta.url);
  const workers = [];
  for (const megabytes of [0, 100]) {
    workers.push(await startWorker(module, { start: `node ${APP} 1`, state: seedOf(megabytes) }));
    await workers.at(-1).call('start');
  }
  // In turns, so that a change in the machine's load falls on all alike.
  const rounds = [];
  for (let round = 0; round < ROUNDS; round += 1)
    rounds.push([await workers[0].call('round'), await workers[1].call('round')]);
  await Promise.all(workers.map((worker) => worker.close()));
  const cost = (seed, name) => median(rounds.map((round) => round[seed][name]));
  for (const kind of ['write', 'read']) {
    check(`trial of a ${kind} / opening and pressing`, cost(0, kind), cost(0, `bare ${kind}`), 'ms', 3);
    check(`trial of a ${kind}, 100 MB seed / empty seed`, cost(1, kind), cost(0, kind), 'ms', 2);
  }
}

/** Of a process and all below it, with shared pages counted once. */
function megabytesOf(pid) {
  const kilobytes = familyOf(pid).pids.map((member) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${member}/smaps_rollup`, 'utf8'))[1]);
    } catch {
      return 0;
    }
  });
  return kilobytes.reduce((sum, one) => sum + one) / 1024;
}

async function walk(pages, state) {
  const command = [join(import.meta.dirname, '../dist/harness/bin/portproof.js'), 'observe', '--json'];
  const began = performance.now();
  const child = spawn(process.execPath, [...command, '--start', `node ${APP} ${pages}`, '--state', state], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let memory = 0;
  const sampler = setInterval(() => {
    memory = Math.max(memory, megabytesOf(child.pid));
  }, 2000);
  const [output] = await Promise.all([text(child.stdout), once(child, 'close')]);
  clearInterval(sampler);
  const { summary, trials } = JSON.parse(output);
  if (summary.write !== pages) throw new Error(`${summary.write} writes were found on ${pages} pages`);
  console.log(`${pages} pages: ${trials} trials`);
  return { seconds: (performance.now() - began) / 1000, memory };
}

async function walkCosts() {
  const state = seedOf(1);
  const [few, many] = [await walk(FEW_PAGES, state), await walk(10 * FEW_PAGES, state)];
  check('ten times the pages, time', many.seconds, few.seconds, 's', 12);
  check('ten times the pages, memory', many.memory, few.memory, 'MB', 1.25);
}

if (parts.includes('trial')) await trialCosts();
if (parts.includes('pages')) await walkCosts();
removeScratch();
