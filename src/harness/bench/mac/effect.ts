import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Rig } from './rig.js';
import { type Effect, filled, type MacWorkload } from './workload.js';

const PNG_SIGNATURE = '89504e470d0a1a0a';

/** What a sample gave. `image` stands for the file that an implementation would have written. */
export interface Answer {
  text: string;
  image?: Buffer;
}

function need(holds: boolean, failure: string): void {
  if (!holds) throw new Error(`no effect: ${failure}`);
}

/** Notes how things stand before a sample, and gives the check to run after it. `n` numbers the sample. */
export async function watchEffect(
  rig: Rig,
  { app = '', effect, batch }: MacWorkload,
  { cwd, n }: { cwd: string; n: number },
): Promise<(answer: Answer) => Promise<void>> {
  const { station } = rig;
  const appState = (): Record<string, unknown> => station.simulation?.simulator.state().apps[app] ?? {};
  const source = async (): Promise<unknown> => effect.changesTree && (await rig.script())([['getPageSource']]);
  const before = { state: appState(), source: await source() };
  if (effect.writes) await rm(join(cwd, effect.writes), { force: true });

  return async ({ text, image }) => {
    const state = appState();
    const { shows = [], did, holds = {}, changes, changesTree, writes }: Effect = filled(effect, { ...state, n });
    for (const part of shows) need(text.includes(part), `the reply lacks ${JSON.stringify(part)}`);
    for (const [key, value] of Object.entries(holds)) need(state[key] === value, `the app's ${key} is not as expected`);
    if (changes) need(!isDeepStrictEqual(state[changes], before.state[changes]), `the app's ${changes} is unchanged`);
    if (changesTree) need(!isDeepStrictEqual(await source(), before.source), 'the page source is unchanged');
    if (did) {
      const done = station.simulator.log().filter((entry) => isDeepStrictEqual(entry, { ...entry, ...did }));
      const due = batch?.times ?? 1;
      need(done.length === due, `the app got ${JSON.stringify(did)} ${done.length} times, not ${due}`);
    }
    if (writes) {
      const bytes = image ?? (await readFile(join(cwd, writes)).catch(() => undefined));
      need(bytes?.toString('hex', 0, 8) === PNG_SIGNATURE, `${writes} is not a PNG file`);
    }
  };
}
