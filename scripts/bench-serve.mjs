// Times calls to `hardwire serve`, through the official MCP client, against the same HTTP requests made bare.
// Both go to the example app, in turn, once on bare loopback and once with a delay on each request, as a real site has.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { draftFromPages } from '../dist/hardwire/index.js';
import { median } from '../dist/harness/bench/statistics.js';
import { freePort } from '../dist/platform/free-port.js';

const BUDGET = 1.5;
/** The budget holds at this delay. On bare loopback the app answers in less time than any HTML can be parsed in. */
const DELAY_MS = 20;
const [NOTES, WARM_UP, ROUNDS] = [20, 150, 40];

const folder = mkdtempSync(join(tmpdir(), 'bench-serve-'));
cpSync('examples/notes/seed', folder, { recursive: true });
const data = JSON.parse(readFileSync(join(folder, 'notes.json'), 'utf8'));
data.notes = Array.from({ length: NOTES }, (_, at) => ({ id: at + 1, title: `Note ${at + 1}`, body: 'Some words.' }));
writeFileSync(join(folder, 'notes.json'), JSON.stringify(data));
const port = await freePort();
const app = spawn(process.execPath, ['examples/notes/server.mjs'], { env: { STATE: folder, PORT: port } });
process.on('exit', () => {
  app.kill();
  rmSync(folder, { recursive: true });
});
await once(app.stdout, 'data');

let delay = 0;
const link = createServer({ noDelay: true }, (near) => {
  const far = connect({ port, host: '127.0.0.1', noDelay: true });
  near.on('data', (bytes) => (delay ? setTimeout(() => far.write(bytes), delay) : far.write(bytes)));
  for (const socket of [far, near]) socket.on('error', () => {});
  far.pipe(near);
});
await once(link.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${link.address().port}`;

const cookie = (await fetch(`${origin}/login`)).headers.get('set-cookie').split(';')[0];
const get = async (path) => (await fetch(origin + path, { headers: { cookie } })).text();
async function post(path, values) {
  const body = new URLSearchParams({ csrf: /name="csrf" value="(\w+)"/.exec(await get(path))[1], ...values });
  return (await fetch(origin + path, { method: 'POST', headers: { cookie }, body })).text();
}
await post('/login', { user: 'ada', password: 'lovelace' });

const pages = await Promise.all(['/', '/notes/1'].map(async (path) => ({ url: origin + path, html: await get(path) })));
const { panel, bindings } = draftFromPages(pages, { origin });
// A person's time to approve is no part of a call's cost.
for (const one of panel.ports) if (one.kind === 'write') Object.assign(one, { reversible: true, confirmation: 'none' });
for (const binding of Object.values(bindings.ports)) binding.basis = 'reviewed';
const file = (name, text) => {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
};
const args = [
  ...['dist/hardwire/bin/hardwire.js', 'serve', file('panel.json', JSON.stringify(panel)), '--origin', origin],
  ...['--bindings', file('bindings.json', JSON.stringify(bindings))],
  ...['--cookies', file('cookies.txt', `127.0.0.1\tFALSE\t/\tFALSE\t0\t${cookie.replace('=', '\t')}`)],
];
const client = new Client({ name: 'bench', version: '1' });
await client.connect(new StdioClientTransport({ command: process.execPath, args }));

function tool(kind, endpoint, given) {
  const { id } = panel.ports.find(
    (one) =>
      one.kind === kind && one.endpoint === endpoint && bindings.ports[one.id].steps.length === Number(kind !== 'read'),
  );
  return async () => {
    const { isError, content } = await client.callTool({ name: id.replaceAll('-', '_'), arguments: given });
    if (isError) throw new Error(content[0].text);
  };
}
const WORKLOADS = {
  [`list ${NOTES} notes (1 request)`]: [() => get('/'), tool('read', '/', {})],
  'save a note (3 requests)': [
    () => post('/notes/7', { title: 'Seven', body: 'Some words.' }),
    tool('write', '/notes/{id}', { id: '7', title: 'Seven' }),
  ],
};

async function race(contenders, rounds) {
  const times = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, run] of contenders.entries()) {
      const start = performance.now();
      await run();
      times[at].push(performance.now() - start);
    }
  }
  return times.map(median);
}

for (const contenders of Object.values(WORKLOADS)) await race(contenders, WARM_UP);
let over = false;
for (delay of [0, DELAY_MS]) {
  for (const [name, contenders] of Object.entries(WORKLOADS)) {
    const [bare, served] = await race(contenders, ROUNDS);
    const verdict = delay === 0 ? '' : served / bare <= BUDGET ? `, within ${BUDGET}` : `, OVER ${BUDGET}`;
    over ||= verdict.includes('OVER');
    console.log(
      `${name}, ${delay} ms delay: bare ${bare.toFixed(1)} ms, served ${served.toFixed(1)} ms: ${(served / bare).toFixed(2)} times${verdict}`,
    );
  }
}
await client.close();
process.exit(over ? 1 : 0);
