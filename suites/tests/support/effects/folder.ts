// A run's folder without a subject, for tests of the stores alone.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Tree } from '../../../../src/effects/files/tree.js';
import { diffFiles } from '../../../../src/effects/stores/file-stores.js';
import { effectsOf } from '../../../../src/effects/verdict/effects.js';
import { redactor } from '../../../../src/effects/verdict/evidence.js';
import { Noise } from '../../../../src/effects/verdict/noise.js';

export async function inFolder(work, ignore = []) {
  const root = mkdtempSync(join(tmpdir(), 'portproof-test-'));
  const state = join(root, 'state');
  mkdirSync(state);
  const [tree, noise] = [new Tree(root), new Noise(ignore)];
  const sh = (script) => execFileSync('sh', ['-ec', script], { cwd: state, encoding: 'utf8' });
  const changesOf = async (act) => {
    const before = await tree.look();
    await (typeof act === 'string' ? sh(act) : act());
    return diffFiles(before, await tree.look());
  };
  const trial = async (act) => effectsOf(noise.sift(await changesOf(act)), [], await tree.look(), redactor([]));
  try {
    return await work({ state, tree, noise, sh, changesOf, trial });
  } finally {
    tree.close();
    rmSync(root, { recursive: true });
  }
}
