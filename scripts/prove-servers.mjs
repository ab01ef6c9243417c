// Proves published MCP servers and our own, and holds each run to its known verdicts. Only mac's tools get examples.
// Usage: node scripts/prove-servers.mjs [NAME...]. Without a name, those of QUICK are proven.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ownGroup } from '../dist/platform/process-group.js';

process.chdir(join(import.meta.dirname, '..'));
const PORTPROOF = 'dist/harness/bin/portproof.js';
const CACHE = resolve('.cache/mcp-servers');

/** Installs a package by itself, and gives the path of its program. */
function installed(spec, bin, scripts = false) {
  const folder = join(CACHE, spec.replaceAll('/', '+'));
  const program = join(folder, 'node_modules/.bin', bin);
  const flags = ['--prefix', folder, '--no-audit', '--no-fund', `--ignore-scripts=${!scripts}`];
  if (!existsSync(program)) execFileSync('npm', ['install', ...flags, spec], { stdio: ['ignore', 2, 2] });
  return `'${program}'`;
}

const filesystem = (version) =>
  `${installed(`@modelcontextprotocol/server-filesystem@${version}`, 'mcp-server-filesystem')} $STATE`;
const FILES = 'mkdir docs; echo one > a.txt; echo two > b.txt; echo three > docs/c.md; echo GIF89a > d.gif';
const TABLES = `sqlite3 app.db "create table people (id integer primary key, name text not null);
  insert into people (name) values ('Ada'), ('Bob')"`;
const MAC = `node '${resolve('dist/mac/bin/mac.cjs')}'`;

const QUICK = ['filesystem-old', 'filesystem', 'memory', 'hardwire'];

/** `failing` lists the tools that do not pass. */
const SERVERS = {
  'filesystem-old': {
    start: () => filesystem('2026.1.14'),
    seed: FILES,
    tools: 14,
    failing: { move_file: 'contradicted' },
  },
  filesystem: { start: () => filesystem('2026.8.31'), seed: FILES, tools: 14 },
  memory: {
    start: () =>
      `MEMORY_FILE_PATH=$STATE/graph.jsonl ${installed('@modelcontextprotocol/server-memory@2026.8.31', 'mcp-server-memory')}`,
    tools: 9,
  },
  hardwire: { start: () => 'node dist/hardwire/bin/hardwire-mcp.js', seed: plantPanel, tools: 5 },
  mac: {
    start: () => `cd $STATE; export HOME=$STATE; rm -f .fsq-mac/daemon.*
      { ${MAC} session start && ${MAC} app launch com.apple.calculator; } >&2 && ${MAC} mcp`,
    seed: startSimulator,
    flags: macFlags,
    tools: 28,
    // It stores nothing, but each call numbers its refs anew.
    failing: { element_inspect: 'contradicted' },
  },
  sqlite: {
    start: () => `${installed('mcp-sqlite@1.0.9', 'mcp-sqlite-server', true)} $STATE/app.db`,
    seed: TABLES,
    tools: 8,
  },
  tasks: {
    start: () =>
      `TASK_MANAGER_FILE_PATH=$STATE/tasks.json ${installed('@kazuph/mcp-taskmanager@1.1.1', 'mcp-taskmanager')}`,
    tools: 10,
  },
  libsql: {
    start: () => `LIBSQL_URL=file:$STATE/memory.db ${installed('mcp-memory-libsql@0.0.17', 'mcp-memory-libsql')}`,
    tools: 6,
  },
};

async function plantPanel(folder) {
  const { buildTrace } = await import('../dist/hardwire/index.js');
  cpSync('examples/shop', folder, { recursive: true });
  const panel = JSON.parse(readFileSync('examples/shop/hardwire.panel.json', 'utf8'));
  const params = { q: 'beans' };
  const files = {
    'panel.json': panel,
    'params.json': params,
    'trace.json': buildTrace({ panel, port: 'search', params }),
  };
  for (const [name, value] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(value));
}

async function startSimulator(folder) {
  mkdirSync(join(folder, '.fsq-mac'));
  // While a trace is recorded, every command is written to it. A file in the place of the traces' folder keeps that off.
  writeFileSync(join(folder, 'artifacts'), '');
  const args = [PORTPROOF, 'simulate', '--write-config', join(folder, '.fsq-mac/config.json')];
  const simulator = ownGroup(spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 2], detached: true }));
  await once(simulator.stdout, 'data');
  simulator.stdout.unref();
  simulator.unref();
  const steps = [
    'session start',
    'trace start recorded',
    'app launch com.apple.calculator',
    'trace stop',
    'session end',
  ];
  const script = [...steps, 'daemon stop'].map((step) => `${MAC} ${step}`).join('; ');
  execFileSync('sh', ['-ec', script], { cwd: folder, env: { ...process.env, HOME: folder } });
}

/** The tools that claim to only read. In a sandbox, Appium would have to start anew at each reset. */
async function macFlags() {
  const { compilePanel } = await import('../dist/hardwire/index.js');
  const { describePanel } = await import('../dist/mac/describe/panel.js');
  const claiming = compilePanel(describePanel()).filter(({ annotations }) => annotations.readOnlyHint);
  const [app, display, timeout] = [{ bundle_id: 'com.apple.calculator' }, { id: 'display' }, 1000];
  const examples = {
    assert_absent: { id: 'nothing' },
    assert_app_frontmost: app,
    assert_app_running: app,
    assert_count: { ...display, count: 1 },
    assert_enabled: display,
    assert_text: { ...display, expected: '0' },
    assert_value: { ...display, expected: '0' },
    assert_visible: display,
    element_find: { ...display, timeout },
    trace_codegen: { path: 'recorded' },
    wait_app: { ...app, timeout },
    wait_element: { ...display, timeout },
    wait_window: { title: 'Calculator', timeout },
  };
  const file = join(CACHE, 'mac-examples.json');
  writeFileSync(file, JSON.stringify(examples));
  return ['--no-sandbox', '--examples', file, ...claiming.flatMap(({ name }) => ['--tool', name])];
}

const names = process.argv.length > 2 ? process.argv.slice(2) : QUICK;
for (const name of names) {
  if (!Object.hasOwn(SERVERS, name)) throw new Error(`${name} is not one of ${Object.keys(SERVERS).join(', ')}`);
  const { start, seed = '', flags = () => [], tools, failing = {} } = SERVERS[name];
  const [state, out] = [join(CACHE, 'seeds', name), `reports/prove-${name}.json`];
  execFileSync('rm', ['-rf', state, out]);
  mkdirSync(state, { recursive: true });
  if (typeof seed === 'string') execFileSync('sh', ['-ec', seed], { cwd: state });
  else await seed(state);
  const args = ['mcp', 'prove', '--start', start(), '--state', state, '--out', out, ...(await flags())];
  const { stdout } = spawnSync(process.execPath, [PORTPROOF, ...args], {
    stdio: ['ignore', 'pipe', 2],
  });
  const { cases, summary } = JSON.parse(readFileSync(out, 'utf8'));
  const right =
    cases.length === (tools ?? cases.length) && cases.every(({ id, status }) => status === (failing[id] ?? 'pass'));
  console.log(`${right ? 'as expected' : `${stdout}\nNOT AS EXPECTED`}: ${name} ${JSON.stringify(summary)}`);
  if (!right) process.exitCode = 1;
}
