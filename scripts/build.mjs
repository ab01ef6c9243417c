// Builds dist/ from src/. Every npm script starts here, so none runs a stale build.
// A build whose inputs are unchanged is left alone: a running daemon or test may be using it.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

process.chdir(join(import.meta.dirname, '..'));

const STAMP = 'dist/.sources';
const sources = readdirSync('src', { recursive: true })
  .map((name) => join('src', name))
  .filter((path) => statSync(path).isFile())
  .sort();
const hash = createHash('sha256');
for (const path of ['package.json', 'tsconfig.json', ...sources]) hash.update(`${path}\0`).update(readFileSync(path));
const digest = hash.digest('hex');

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== digest) {
  rmSync('dist', { recursive: true, force: true });
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  // Diagnostics go to stderr, because stdout may be a script's JSON.
  const { status } = spawnSync(process.execPath, [tsc], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of Object.values(bin).filter(existsSync)) chmodSync(path, 0o755);
  writeFileSync(STAMP, digest);
}
