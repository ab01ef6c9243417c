import { setTimeout as sleep } from 'node:timers/promises';
import type { Tool } from '@modelcontextprotocol/client';
import { type Bench, LINGER_MS } from './bench.js';
import { claimsOf, type Hint, loses, REFUTATIONS } from './claims.js';
import { explore, type Trial } from './explore.js';
import type { Ground } from './prepare.js';
import { resultOf, type ToolResult } from './result.js';
import { shrink } from './shrink.js';

/**
 * A read whose own reply changes with each call either shows a clock or a random number, or changes something. It is
 * the latter if two starts give the same pair of replies, whatever else was called before.
 */
async function selfChanging(bench: Bench, trials: readonly Trial[]): Promise<Trial | undefined> {
  const { probes } = bench;
  const trial = trials.find(({ first }) => first.outcome === 'accepted' && first.changes.length === 0);
  if (!trial || !bench.subject.alive) return undefined;
  const { call, world } = trial;
  const twice = async (): Promise<Trial['first']['changes']> =>
    probes.differences(await probes.read([call]), await probes.read([call]));
  if ((await twice()).length === 0) return undefined;
  await bench.enter(world, { restart: true });
  const changes = await twice();
  await bench.enter(world, { restart: true });
  await bench.connection.answers();
  await bench.connection.ping();
  await probes.read(probes.calls.filter(({ tool }) => tool !== call.tool).slice(0, 1));
  await sleep(1100);
  const same = changes.length > 0 && JSON.stringify(changes) === JSON.stringify(await twice());
  bench.soil();
  return same ? { ...trial, first: { ...trial.first, changes } } : undefined;
}

/** Explores a tool, and confirms each contradiction by itself. Resolves to the result and to the calls that did nothing. */
export async function proveTool(
  bench: Bench,
  tool: Tool,
  ground: Ground,
  careful: boolean = false,
): Promise<{ result: ToolResult; quiet: Trial[] }> {
  const began = performance.now();
  let trials = await explore(bench, tool, ground);
  const proofs = new Map<Hint, Trial>();
  for (const hint of claimsOf(tool)) {
    // A loss is the best evidence, and then what an accepted call did.
    const showing = trials.filter((trial) => REFUTATIONS[hint](trial));
    const seen = showing.find(loses) ?? showing.find(({ first }) => first.outcome === 'accepted') ?? showing[0];
    if (!seen) continue;
    const isReply = ({ first }: Trial): boolean => !first.stored && first.sent.length === 0;
    // A reply may show something that moves slowly, such as an uptime in seconds.
    if (isReply(seen)) await bench.enter(ground.stocked).then(() => bench.probes.calibrate(1100));
    const proof = await shrink(bench, ground, hint, seen);
    if (!proof && !careful) return proveCarefully(bench, tool, ground);
    // Seen in two explorations, though not alone: it takes several calls, or chance.
    if (proof || !isReply(seen)) proofs.set(hint, proof ?? seen);
    else trials = trials.filter((trial) => !(isReply(trial) && REFUTATIONS[hint](trial)));
  }
  const claimsReading = claimsOf(tool).includes('readOnlyHint') && !proofs.has('readOnlyHint');
  const itself = claimsReading ? await selfChanging(bench, trials) : undefined;
  if (itself) proofs.set('readOnlyHint', itself);
  const isQuiet = ({ first, world }: Trial): boolean =>
    world === ground.stocked && first.outcome === 'accepted' && first.changes.length + first.sent.length === 0;
  return { result: resultOf(bench, tool, trials, proofs, performance.now() - began), quiet: trials.filter(isQuiet) };
}

/** After a change that came late or did not come again: learns slower noise, restarts for every reset, and waits longer. */
export async function proveCarefully(bench: Bench, tool: Tool, ground: Ground): ReturnType<typeof proveTool> {
  await bench.subject.reset({ to: ground.stocked.point, restart: true });
  await bench.subject.learnIdle(2 * LINGER_MS);
  const { rereads } = bench;
  [bench.waitMs, bench.rereads] = [LINGER_MS, false];
  try {
    return await proveTool(bench, tool, ground, true);
  } finally {
    [bench.waitMs, bench.rereads] = [0, rereads];
  }
}
