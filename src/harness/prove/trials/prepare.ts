// Before any verdict: learn what exists from the read tools, and let the others create things to act on.
import type { Tool } from '@modelcontextprotocol/client';
import { samplesOfReply } from '../arguments/pool.js';
import { type Response, Search } from '../arguments/search.js';
import { soundsChanging, soundsCreating, soundsReading } from '../arguments/words.js';
import type { Arguments, Call } from '../client/reply.js';
import type { Bench, Outcome, Step, World } from './bench.js';
import { claimsOf, REFUTATIONS } from './claims.js';

export type Examples = ReadonlyMap<string, Arguments[]>;

export interface Ground {
  seed: World;
  /** The seed, with what the tools could add to it. */
  stocked: World;
  examples: Examples;
}

export const responseOf = ({ outcome, changes, sent, text }: Outcome): Response => ({
  accepted: outcome === 'accepted',
  changed: changes.length + sent.length > 0,
  text,
});

export const seemsToRead = ({ name, annotations }: Tool): boolean =>
  soundsReading(name) || (annotations?.readOnlyHint === true && !soundsChanging(name));

/** Whether a call that changes nothing has probably missed. */
export const seemsToChange = (tool: Tool): boolean =>
  soundsChanging(tool.name) || (!seemsToRead(tool) && claimsOf(tool).some((hint) => hint !== 'openWorldHint'));

/** Tools whose names say nothing may create things too, but each that does not costs restarts. */
const MOST_UNCLEAR = 5;

const required = (tool: Tool): number => tool.inputSchema.required?.length ?? 0;

/** Finds a call for each read tool that has none. Their replies join the pool. */
async function survey(bench: Bench, world: World, examples: Examples): Promise<void> {
  const { probes } = bench;
  const readers = [...bench.tools.values()].filter(seemsToRead).sort((a, b) => required(a) - required(b));
  for (const tool of readers.filter(({ name }) => !bench.breakages.has(name) && !bench.unruly.has(name))) {
    let call = probes.calls.find((probe) => probe.tool === tool.name);
    const attempt = async (args: Arguments): Promise<Response> => {
      await bench.enter(world);
      const outcome = await bench.observe({ tool: tool.name, arguments: args }, false);
      const response = responseOf(outcome);
      if (response.accepted && !response.changed) {
        world.pool.add(samplesOfReply(tool.name, outcome.text));
        call = { tool: tool.name, arguments: args };
      } else call = undefined;
      return response;
    };
    if (call) await attempt(call.arguments);
    const search = new Search(tool, bench.materials(world), examples.get(tool.name)?.slice(0, 1) ?? [], 0);
    if (!call)
      await search.seek(attempt, ({ accepted, changed }) => accepted || changed || bench.breakages.has(tool.name), 12);
    const kept = probes.calls.filter((probe) => probe.tool !== tool.name);
    probes.calls = call ? [...kept, call] : kept;
  }
  await bench.enter(world);
  await probes.calibrate();
  world.readings = await probes.read();
}

/** The tools that may change something, but for those that break the server. */
export function actorsOf(bench: Bench): Tool[] {
  const acts = (tool: Tool): boolean => !seemsToRead(tool) || bench.witnessed.has(tool.name);
  return [...bench.tools.values()].filter((tool) => acts(tool) && !bench.breakages.has(tool.name));
}

/** Looks for a call of a tool that changes something, and resolves to the world after it. `additive` takes only an addition. */
export async function stepFrom(
  bench: Bench,
  world: World,
  tool: Tool,
  { examples, additive }: { examples: Examples; additive: boolean },
): Promise<World | undefined> {
  const state: { last?: Step } = {};
  const attempt = async (args: Arguments): Promise<Response> => {
    await bench.enter(world);
    const call = { tool: tool.name, arguments: args };
    state.last = { call, outcome: await bench.observe(call, true) };
    return responseOf(state.last.outcome);
  };
  const given = world.setup.some((call) => call.tool === tool.name) ? [] : (examples.get(tool.name)?.slice(0, 1) ?? []);
  const search = new Search(tool, bench.materials(world), given, world.setup.length + 1);
  // With no store and no probe, nothing can be seen to change, so a tool is taken at its word.
  const blind = (): boolean =>
    !bench.subject.conditions().stateChanged &&
    !bench.probes.calls.some((call) => Object.keys(call.arguments).length === 0);
  await search.seek(
    attempt,
    ({ accepted, changed }) => changed || (accepted && blind()) || bench.breakages.has(tool.name),
    12,
  );
  const { last } = state;
  if (last?.outcome.outcome !== 'accepted' || (last.outcome.changes.length === 0 && !blind())) return undefined;
  return additive && REFUTATIONS.destructiveHint({ first: last.outcome }) ? undefined : bench.settle(world, last);
}

async function stock(bench: Bench, seed: World, examples: Examples): Promise<World> {
  await survey(bench, seed, examples);
  let stocked = seed;
  const unclear = actorsOf(bench).filter(({ name }) => !soundsChanging(name));
  const tried = unclear.slice(0, MOST_UNCLEAR);
  const creators = actorsOf(bench).filter((tool) => soundsCreating(tool.name) || tried.includes(tool));
  // Twice: one tool may need what a later one creates, and some tools act on two things.
  for (const tool of [...creators, ...creators]) {
    const next = bench.breakages.has(tool.name)
      ? undefined
      : await stepFrom(bench, stocked, tool, { examples, additive: true });
    if (next) next.readings = await bench.probes.read();
    stocked = next ?? stocked;
  }
  await bench.enter(stocked);
  await bench.list().catch(() => {});
  if (stocked !== seed) await survey(bench, stocked, examples);
  return stocked;
}

/** Probes are read beside every tool's calls, so what one does after its reply would be blamed on another. */
export async function prepare(bench: Bench, examples: Examples): Promise<Ground> {
  const seed = await bench.settle();
  for (;;) {
    const stocked = await stock(bench, seed, examples);
    const calls = [...bench.probes.calls, ...bench.probes.dropped.splice(0)];
    const late = await bench.lateIn(
      stocked,
      calls.map((call) => [call]),
    );
    if (late.length === 0) return { seed, stocked, examples };
    for (const index of late) bench.unruly.add((calls[index] as Call).tool);
    bench.probes.calls = [];
    bench.breakages.clear();
    bench.witnessed.clear();
  }
}
