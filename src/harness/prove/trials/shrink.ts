import type { Tool } from '@modelcontextprotocol/client';
import { fits, type Schema } from '../arguments/schema.js';
import type { Arguments, Call } from '../client/reply.js';
import type { Bench, World } from './bench.js';
import { type Hint, REFUTATIONS } from './claims.js';
import { runTrial, type Trial } from './explore.js';
import type { Ground } from './prepare.js';

const MOST_TRIES = 24;

/** The value with one member or item left out, in each way. The outermost come first. */
function* smaller(value: unknown): Generator<unknown> {
  if (typeof value !== 'object' || value === null) return;
  const entries = Object.entries(value);
  const rebuilt = (kept: [string, unknown][]): unknown =>
    Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
  for (const index of entries.keys()) yield rebuilt(entries.toSpliced(index, 1));
  for (const [index, [name, inner]] of entries.entries())
    for (const less of smaller(inner)) yield rebuilt(entries.with(index, [name, less]));
}

async function replayed(bench: Bench, seed: World, calls: readonly Call[]): Promise<World> {
  let world = seed;
  await bench.enter(seed, { restart: true });
  for (const call of calls) world = await bench.settle(world, { call, outcome: await bench.observe(call, false) });
  return world;
}

/**
 * Makes the trial again on a server that has just started, and cuts its arguments and its set-up to the least that
 * still contradicts the hint. Nothing, if it does not happen again.
 */
export async function shrink(bench: Bench, { seed }: Ground, hint: Hint, seen: Trial): Promise<Trial | undefined> {
  const shows = async (world: World, args: Arguments, restart: boolean): Promise<Trial | undefined> => {
    await bench.enter(world, { restart });
    const trial = await runTrial(bench, world, { ...seen.call, arguments: args });
    return REFUTATIONS[hint](trial) && trial;
  };
  const confirmed = await shows(seen.world, seen.call.arguments, true);
  if (!confirmed) return undefined;

  const schema = (bench.tools.get(seen.call.tool) as Tool).inputSchema as Schema;
  let least = confirmed;
  for (let [tries, shrunk] = [0, true]; shrunk; ) {
    shrunk = false;
    for (const args of smaller(least.call.arguments) as Iterable<Arguments>) {
      const trial = fits(schema, args) && tries++ < MOST_TRIES ? await shows(seen.world, args, false) : undefined;
      if (!trial) continue;
      [least, shrunk] = [trial, true];
      break;
    }
  }

  const { setup } = seen.world;
  const { arguments: args } = least.call;
  const leaves = (value: unknown): string[] => JSON.stringify(value).match(/(?<=[:[,])"[^"]{4,}"(?!:)/g) ?? [];
  const named = setup.filter((call) => leaves(call.arguments).some((leaf) => leaves(args).includes(leaf)));
  for (const calls of new Map(
    [[], named, setup.slice(0, 1), setup.slice(-1)].map((some) => [JSON.stringify(some), some]),
  ).values()) {
    const trial = calls.length < setup.length && (await shows(await replayed(bench, seed, calls), args, false));
    if (trial) return trial;
  }
  return least === confirmed ? least : ((await shows(seen.world, args, true)) ?? confirmed);
}
