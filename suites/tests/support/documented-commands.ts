import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { killGroup, ownGroup } from '../../../src/platform/process-group.js';

export const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

/** Pages that are not part of the manual, but whose links must hold too. */
export const OTHER_PAGES = [
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  ...['docs/reference', 'corpus', 'suites'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.md'))
      .map((file) => `${folder}/${file}`),
  ),
];

/** The `sh` blocks of a page. */
export function shellBlocks(page) {
  return Array.from(readFileSync(page, 'utf8').matchAll(/^```sh\n(.*?)^```/gms), ([, block]) => block);
}

/** The files that the docs call the reader's own. */
function furnish(folder) {
  const write = (name, content, mode) => writeFileSync(join(folder, name), content, { mode });
  const library = resolve('dist/hardwire/index.js');
  const page = (id) =>
    JSON.stringify({
      id,
      url: 'https://shop.example/',
      html: '<form action="/search"><input name="q"><button>Search</button></form>',
      forms: [{ type: 'search', method: 'get', fields: { q: 'search query' } }],
    });
  for (const name of ['bin', 'dist']) mkdirSync(join(folder, name));
  for (const [name, path] of Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).bin)) {
    symlinkSync(resolve(path), join(folder, 'bin', name));
  }
  symlinkSync(resolve('examples'), join(folder, 'examples'));
  cpSync('examples/shop/hardwire.panel.json', join(folder, 'reviewed.json'));
  cpSync('corpus/fixtures/router-get-login', join(folder, 'my-fixtures/sign-in'), { recursive: true });
  write('package.json', '{"type":"module"}');
  for (const name of ['my-inferrer.js', 'dist/index.js']) write(name, `export * from ${JSON.stringify(library)};`);
  write('adapter', `#!/bin/sh\nexec node "${resolve('dist/harness/bin/module-host.js')}" "${library}"`, 0o755);
  write('adapter.py', 'import os\nos.execl("./adapter", "adapter")');
  write('pages.jsonl.gz', gzipSync(['a', 'b'].map(page).join('\n')));
}

/**
 * Runs a script in a scratch folder and HOME, with the four programs on PATH. It stops at the first failure.
 * The commands are not echoed, so a match in `output` is something that a program printed.
 */
export async function runScript(script) {
  const folder = mkdtempSync(join(tmpdir(), 'pp-'));
  furnish(folder);
  // The simulator and the daemon outlive a script that fails half way.
  const prelude = `trap 'mac daemon stop >/dev/null; kill $(jobs -p) 2>/dev/null || true; wait' EXIT
    trap 'echo "exit $?: $BASH_COMMAND" >&2' ERR; set -euo pipefail`;
  const env = { ...process.env, HOME: folder, TMPDIR: folder, PATH: `${folder}/bin:${process.env.PATH}` };
  const shell = ownGroup(spawn('bash', ['-c', `${prelude}\n${script}`], { cwd: folder, env, detached: true }));
  let output = '';
  for (const stream of [shell.stdout, shell.stderr])
    stream.on('data', (chunk) => {
      output += chunk;
    });
  const [status] = await once(shell, 'close');
  killGroup(shell);
  rmSync(folder, { recursive: true, force: true });
  return { status, output };
}
