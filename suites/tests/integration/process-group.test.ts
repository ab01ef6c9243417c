import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { packagePath } from '../../../src/platform/package.js';

const scratch = mkdtempSync(join(tmpdir(), 'portproof-'));
afterAll(() => rmSync(scratch, { recursive: true }));

// The grandchild holds file descriptor 3, so that pipe closes only when the whole group is gone.
const OWNER = `
import { spawn } from 'node:child_process';
import { afterDeath, ownFolder, ownGroup } from '${pathToFileURL(packagePath('dist/platform/process-group.js'))}';
ownGroup(spawn('sh', ['-c', 'sleep 600 & wait'], { detached: true, stdio: ['ignore', 'ignore', 'ignore', 3] }));
ownFolder(process.env.FOLDER);
afterDeath('echo withdrawn >> "$LOG"')();
afterDeath('test -d "$FOLDER" &&\\necho ran >> "$LOG"');
process.stdin.on('end', () => process.exit()).resume();
console.log('ready');`;

test.each([
  ['SIGKILL', (owner) => owner.kill('SIGKILL')],
  ['SIGKILL to its whole group', (owner) => process.kill(-owner.pid, 'SIGKILL')],
  ['an exit', (owner) => owner.stdin.end()],
])('after %s, groups are ended, then scripts run, then folders are removed', async (name, end) => {
  const env = { ...process.env, FOLDER: join(scratch, `${name}'s $HOME\nfolder`), LOG: join(scratch, name) };
  mkdirSync(env.FOLDER);
  const owner = spawn(process.execPath, ['--input-type=module', '-e', OWNER], {
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'inherit', 'pipe'],
  });
  await once(owner.stdout, 'data');
  end(owner);
  await once(owner, 'close');
  await expect.poll(() => existsSync(env.FOLDER), { timeout: 30_000 }).toBe(false);
  expect(readFileSync(env.LOG, 'utf8')).toBe('ran\n');
});
