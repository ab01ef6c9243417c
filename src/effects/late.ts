import { setTimeout as sleep } from 'node:timers/promises';
import type { Effects } from './verdict/effects.js';
import type { Patience } from './watch.js';

interface Loop {
  trial(act: () => Promise<void>, patience: Partial<Patience> & { mayDie?: boolean }): Promise<{ effects: Effects }>;
  reset(options?: { restart: boolean }): Promise<unknown>;
  learnIdle(ms: number): Promise<void>;
}

export interface LateOptions {
  /** How long a write may follow its cause and still be found. */
  lingerMs?: number;
  /** Puts the subject back; a reset by default. */
  prepare?: () => Promise<unknown>;
  /** Whether the effects are more than the acts are known to have. */
  counts?: (effects: Effects) => boolean;
  /** Whether the subject is in working order. Given this, an act that breaks it is found too, and is no error. */
  works?: () => Promise<boolean>;
}

/** Makes the acts in a row and waits for them once. Only a change has them tried again, in halves. */
export async function findLateEffects(
  subject: Loop,
  acts: readonly (() => Promise<unknown>)[],
  { lingerMs = 2500, prepare = () => subject.reset(), counts = ({ kind }) => kind !== 'read', works }: LateOptions,
): Promise<Map<number, Effects>> {
  const found = new Map<number, Effects>();
  let controlled = false;
  const search = async (start: number, end: number): Promise<void> => {
    await prepare();
    const inARow = async (): Promise<void> => {
      for (const act of acts.slice(start, end)) await act();
      await sleep(lingerMs);
    };
    const began = performance.now();
    const { effects } = await subject.trial(inARow, { first: 0, thorough: true, mayDie: Boolean(works) });
    if (!counts(effects) && (await works?.()) !== false) return;
    if (counts(effects) && !controlled) {
      // A slow timer would have fired without any act.
      controlled = true;
      const tookMs = performance.now() - began;
      await subject.reset({ restart: true });
      await subject.learnIdle(Math.min(tookMs, 30_000));
      return search(start, end);
    }
    if (end - start === 1) return void found.set(start, effects);
    const middle = Math.ceil((start + end) / 2);
    await search(start, middle);
    await search(middle, end);
  };
  if (acts.length > 0) await search(0, acts.length);
  return found;
}
