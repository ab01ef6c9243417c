import type { Tool } from '@modelcontextprotocol/client';
import { fits, type Schema } from '../arguments/schema.js';
import type { Arguments, Call } from '../client/reply.js';
import type { Bench, World } from './bench.js';
import { type Hint, loses, REFUTATIONS } from './claims.js';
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
  let mustLose = false;
  const shows = async (world: World, args: Arguments, restart: boolean): Promise<Trial | undefined> => {
    await bench.enter(world, { restart });
    const trial = await runTrial(bench, world, { ...seen.call, arguments: args });
    return REFUTATIONS[hint](trial) && (loses(trial) || !mustLose) ? trial : undefined;
  };
  const confirmed = await shows(seen.world, seen.call.arguments, true);
  if (!confirmed) return undefined;
  mustLose = loses(confirmed);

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

  const { arguments: args } = least.call;
  const after = async (calls: readonly Call[]): Promise<Trial | undefined> =>
    shows(await replayed(bench, seed, calls), args, false);
  let { setup } = seen.world;
  let shortest = setup.length > 0 ? await after([]) : undefined;
  if (shortest) return shortest;
  // Each try costs a restart, so the calls of one tool are left out together.
  for (const name of [...new Set(setup.map(({ tool }) => tool))].reverse()) {
    const others = setup.filter(({ tool }) => tool !== name);
    const trial = others.length > 0 && (await after(others));
    if (trial) [shortest, setup] = [trial, others];
  }
  shortest = (setup.length > 1 && (await after(setup.slice(0, 1)))) || shortest;
  return shortest ?? (least === confirmed ? least : ((await shows(seen.world, args, true)) ?? confirmed));
}
