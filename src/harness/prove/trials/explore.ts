import type { Tool } from '@modelcontextprotocol/client';
import { Pool, samplesOfReply } from '../arguments/pool.js';
import { type Response, Search } from '../arguments/search.js';
import type { Arguments, Call } from '../client/reply.js';
import type { Bench, Outcome, World } from './bench.js';
import { claimsOf, HINTS, type Hint, REFUTATIONS } from './claims.js';
import { actorsOf, type Ground, responseOf, seemsToChange, seemsToRead, stepFrom } from './prepare.js';

/** A call of the tool under proof, and where it was made. */
export interface Trial {
  world: World;
  call: Call;
  first: Outcome;
  second?: Outcome;
}

/** In calls. One that changes something costs a reset, and a tool with no claim left needs the fewest of those. */
const LIMITS = { seeking: 48, idle: 16, varying: 32, due: 300, changing: 10, changingUnclaimed: 4, leaders: 12 };

/** Makes a call from a world, and makes it again if it changed something. */
export async function runTrial(bench: Bench, world: World, call: Call, probing: boolean = true): Promise<Trial> {
  await bench.enter(world);
  const first = await bench.observe(call, probing);
  const again = responseOf(first).changed && first.outcome !== 'broken' && bench.subject.alive;
  return { world, call, first, second: again ? await bench.observe(call, probing && !first.stored) : undefined };
}

interface Plan {
  tool: Tool;
  ground: Ground;
  /** Whether the probes are read after every call, and not only after the first that is accepted. */
  probing: boolean;
  trials: Trial[];
}

async function exploreIn(
  bench: Bench,
  world: World,
  { tool, ground, probing, trials }: Plan,
  seeking: number,
): Promise<void> {
  let [changing, accepted, varied] = [0, 0, 0];
  const attempt = async (args: Arguments): Promise<Response> => {
    const trial = await runTrial(bench, world, { tool: tool.name, arguments: args }, probing || accepted === 0);
    trials.push(trial);
    if (trial.first.changes.length > 0) changing++;
    if (trial.first.outcome === 'accepted') accepted++;
    return responseOf(trial.first);
  };
  const search = new Search(tool, bench.materials(world), ground.examples.get(tool.name) ?? [], 0);
  // A tool that should change something, and has not, was probably given a name that it does not know.
  const found = (response: Response): boolean =>
    bench.isHopeless(tool.name) ||
    changing > LIMITS.changing ||
    (response.accepted && (response.changed || !seemsToChange(tool) || accepted >= LIMITS.idle));
  await search.seek(attempt, found, seeking);

  const stands = (hint: Hint): boolean => !trials.some((trial) => REFUTATIONS[hint](trial));
  for (const { args, due } of search.variations()) {
    const [open, slow] = [claimsOf(tool).some(stands), bench.waitMs > 0];
    if (bench.isHopeless(tool.name) || !HINTS.some(stands) || varied >= LIMITS.due || (slow && !open)) break;
    const spent = varied >= LIMITS.varying || changing >= (open && !slow ? LIMITS.changing : LIMITS.changingUnclaimed);
    if (spent && !due) continue;
    varied++;
    await attempt(args);
  }
}

async function exploreWorlds(bench: Bench, plan: Plan): Promise<void> {
  const { tool, ground, trials } = plan;
  const shown = (): boolean =>
    bench.isHopeless(tool.name) ||
    trials.some(({ first }) => responseOf(first).changed || (first.outcome === 'accepted' && !seemsToChange(tool)));
  await exploreIn(bench, ground.stocked, plan, LIMITS.seeking);
  const earlier = bench.witnessed.get(tool.name);
  const repeated = trials.some(({ first }) => first.changes.length > 0);
  if (earlier && !repeated) trials.push(await runTrial(bench, earlier.world, earlier.call));
  if (!shown() && ground.seed !== ground.stocked) await exploreIn(bench, ground.seed, plan, 8);
  // A tool may act only after another, as emptying a trash does.
  const leaders = actorsOf(bench).filter((other) => other !== tool);
  const follow = async (from: World, leader: Tool): Promise<World | undefined> => {
    if (shown() || trials.some(({ first }) => first.text === 'it asked for input')) return undefined;
    const world = await stepFrom(bench, from, leader, { examples: ground.examples, additive: false });
    if (!world) return undefined;
    world.pool = new Pool([
      ...samplesOfReply(leader.name, JSON.stringify(world.setup.at(-1)?.arguments)),
      ...world.pool.samples,
    ]);
    await exploreIn(bench, world, plan, 6);
    return world;
  };
  for (const leader of leaders.slice(0, LIMITS.leaders)) await follow(ground.stocked, leader);
  // The steps of a workflow are usually listed in their order.
  let reached = ground.seed;
  for (const leader of leaders.length > 1 ? leaders.slice(0, LIMITS.leaders) : [])
    reached = (await follow(reached, leader)) ?? reached;
}

/** Calls a tool in many ways, on a server that has just started. */
export async function explore(bench: Bench, tool: Tool, ground: Ground): Promise<Trial[]> {
  // A read is cheap beside the probes, so at first they are read only around all of a reader's calls.
  for (let probing = !seemsToRead(tool); ; probing = true) {
    await bench.enter(ground.stocked, { restart: true });
    const before = probing ? undefined : await bench.readOthers(tool.name);
    const trials: Trial[] = [];
    await exploreWorlds(bench, { tool, ground, probing, trials });
    const disturbed = trials.some(
      ({ first, world }) => first.changes.length > 0 || first.outcome === 'broken' || world !== ground.stocked,
    );
    if (!before || disturbed || bench.probes.changes(before, await bench.readOthers(tool.name)).length === 0)
      return trials;
  }
}
