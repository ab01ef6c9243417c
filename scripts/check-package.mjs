// Installs the package outside the checkout, as users get it, and runs each of its entry points.
// With --git it is also installed from git, which takes the last commit, not the working tree.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const root = join(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// `npm run` puts the checkout's programs on PATH and its settings in the environment.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|APPIUM_HOME)/.test(name)));
env.PATH = env.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');

const CONSUMER = `
import { type Report, renderReport, runCorpus } from 'portproof';
import { inferFromHtml, type Kind, toPanelDraft } from 'portproof/hardwire';
import * as mac from 'portproof/mac';
import * as simulator from 'portproof/simulator';

const draft = toPanelDraft(inferFromHtml('<form method=post><button>Delete account</button></form>', { origin: 'https://a.example' }));
const kind: Kind | undefined = draft.ports[0]?.kind;
// @ts-expect-error: the types are real, not any
const wrong: number = draft.origin;
const report: Report = await runCorpus({ filter: 'login' });
const page = await renderReport(report, 'html');
console.log(kind, page.slice(0, 15), [mac, simulator].every((part) => Object.keys(part).length > 0));
`;

function run(cwd, command, args, { status = 0, home = env.HOME } = {}) {
  const done = spawnSync(command, args, { cwd, env: { ...env, HOME: home }, encoding: 'utf8', timeout: 300_000 });
  assert.equal(done.status, status, `${command} ${args.join(' ')}\n${done.error ?? ''}${done.stdout}${done.stderr}`);
  return status === 0 ? done.stdout : done.stdout + done.stderr;
}

/** The README's way into a project of one's own, and then its commands that need neither a browser nor Appium. */
function followReadme(project) {
  const blocks = Array.from(
    readFileSync(join(root, 'README.md'), 'utf8').matchAll(/^```sh\n(.*?)^```/gms),
    ([, block]) => block,
  );
  const block = (word) => blocks.find((text) => text.includes(word)) ?? assert.fail(`the README has no ${word}`);
  const script = [
    block('npm install').replace(/^npm install.*/, ''),
    block('hardwire diff'),
    block('conform hardwire').replace(/^.*conform mac.*/m, ''),
    block('mcp prove'),
  ];
  const printed = run(project, 'bash', ['-ec', script.join('\n')], { status: 1, home: project });
  assert.match(printed, /^valid: .*^PASS: .*^ *contradicted list_todos/ms);
}

async function check(name, source) {
  const project = join(scratch, name);
  const bin = (program) => join(project, 'node_modules/.bin', program);
  const use = (program, args, status) => run(project, bin(program), args, { status, home: project });
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private":true,"type":"module"}');
  run(project, 'npm', ['install', '--prefer-offline', source]);

  assert.match(use('portproof', ['corpus', '--html', 'report.html']), /PASS/);
  assert.match(use('portproof', ['conform', 'hardwire', '--profile', 'compile']), /PASS/);
  const panel = 'node_modules/portproof/examples/shop/hardwire.panel.json';
  assert.equal(JSON.parse(use('hardwire', ['validate', panel, '--json'])).panel, 'hardwire.panel/1');

  const client = new Client({ name: 'check-package', version: '1' });
  await client.connect(new StdioClientTransport({ command: bin('hardwire-mcp'), cwd: project }));
  assert.equal((await client.listTools().finally(() => client.close())).tools.length, 5);

  writeFileSync(join(project, 'consumer.ts'), CONSUMER);
  const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types')];
  run(project, join(root, 'node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', ...types, 'consumer.ts']);
  assert.equal(run(project, process.execPath, ['consumer.js']), 'destructive <!doctype html> true\n');

  assert.equal(JSON.parse(use('mac', ['panel'])).panel, 'hardwire.panel/1');
  for (const args of [
    ['simulate', '--write-config', 'config.json'],
    ['conform', 'mac'],
    ['bench', 'mac'],
  ]) {
    assert.match(use('portproof', args, 2), /npm install.*appium-mac2-driver/);
  }
  console.log(`ok: installed from the ${name}`);
}

const [packed] = Object.values(JSON.parse(run(root, 'npm', ['pack', '--json', '--pack-destination', scratch])));
const stray = packed.files.filter(({ path }) => /^(src|suites\/tests)\/|(^|\/)\.|__pycache__/.test(path));
assert.deepEqual(stray, []);
await check('tarball', join(scratch, packed.filename));
followReadme(join(scratch, 'tarball'));
if (process.argv.includes('--git'))
  await check('git URL', `git+${pathToFileURL(root)}#${run(root, 'git', ['rev-parse', 'HEAD']).trim()}`);
