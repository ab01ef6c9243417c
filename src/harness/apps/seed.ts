import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { startWorker } from '../../effects/index.js';
import { writeTextFile } from '../../platform/files.js';
import type { App } from './app.js';
import type { Seeded } from './observed/walk.js';
import { searchPath } from './packages.js';

interface SeedOptions {
  /** Where the seed and its password are kept. */
  home: string;
  prefix: string;
  sandbox?: boolean;
  /** Whether to keep the seed that is already there. */
  resume?: boolean;
}

export async function seedApp(
  { folder, recipe }: App,
  { home, prefix, sandbox, resume }: SeedOptions,
): Promise<Seeded> {
  const [state, passwordFile] = [join(home, 'seed'), join(home, 'password')];
  const PATH = searchPath(prefix).join(delimiter);
  const kept = resume ? await readFile(passwordFile, 'utf8').catch(() => undefined) : undefined;
  // The prefix meets the apps' rules for passwords.
  const password = kept ?? `Aa12-${randomBytes(12).toString('hex')}`;
  const { start, dump, signIn } = recipe;
  const subject = { start, dump, state, sandbox, cwd: folder, env: [`PATH=${PATH}`], secrets: [password] };
  if (kept === undefined) {
    await rm(home, { recursive: true, force: true });
    await mkdir(state, { recursive: true });
    const seeder = new URL('./seeder.js', import.meta.url);
    const worker = await startWorker<typeof import('./seeder.js')>(seeder, { start, sandbox }, { writable: [state] });
    try {
      await worker.call('runSeed', recipe.seed, folder, { PATH, STATE: state, PASSWORD: password });
    } finally {
      await worker.close();
    }
    await writeTextFile(passwordFile, password);
  }
  return { subject, signIn, password };
}
