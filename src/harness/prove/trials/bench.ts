import type { Tool } from '@modelcontextprotocol/client';
import { type Checkpoint, type Effects, type Evidence, type Sent, Subject, wordsOf } from '../../../effects/index.js';
import type { Materials } from '../arguments/candidates.js';
import { Pool, samplesOfReply } from '../arguments/pool.js';
import { Connection, type ConnectionOptions } from '../client/connection.js';
import type { Call, Reply } from '../client/reply.js';
import { Probes, type Readings } from './probes.js';

/** A state that trials start from. */
export interface World {
  point: Checkpoint;
  /** The calls that led here from the seed. */
  setup: Call[];
  /** Those of them that left nothing in a store, and so are made again after a restart, with their first replies. */
  remembered: { call: Call; text: string }[];
  pool: Pool;
  /** What the probes return here, if they have been read. */
  readings?: Readings;
}

/** What one call did. */
export interface Outcome extends Reply {
  changes: Evidence[];
  /** Whether the changes are to a store, and not to replies. */
  stored: boolean;
  omitted: number;
  sent: Sent[];
  /** A file under `$HOME` that it changed, and that is neither a cache nor a log. */
  stray?: string;
}

export interface Step {
  call: Call;
  outcome: Outcome;
}

/** A server answers once it has written. Those that do not are found by one long wait, at the end. */
const PATIENCE = { first: 0, further: 5 };

/** How long after its reply a call's write is still found. */
export const LINGER_MS = 1500;

/** A running server, and the means to call it, watch it and put it back. */
export class Bench {
  readonly subject: Subject;
  readonly connection: Connection;
  readonly probes: Probes;
  readonly tools = new Map<string, Tool>();
  /** How often each tool has broken the server, and how it last did. */
  readonly breakages = new Map<string, { count: number; reply: Reply }>();
  /** Where each tool first changed something. In a world that already has that change, it may change nothing. */
  readonly witnessed = new Map<string, { world: World; call: Call }>();
  /** The read tools that disturb other calls, by writing or breaking the server after their reply. */
  readonly unruly = new Set<string>();
  /** How long to wait for a call's first change. */
  waitMs = 0;
  /** Whether the server reads its stores anew, so that putting them back resets it. Unknown until seen. */
  rereads: boolean | undefined;
  #world: World | undefined;
  /** What the probes would return now, if that is known. */
  #readings: Readings | undefined;
  #warm = false;
  /** Whether each tool that has changed only memory saved that a moment later. */
  readonly #saves = new Map<string, boolean>();
  #dirt: 'none' | 'stores' | 'memory' = 'none';
  /** The ids that remembered calls got this time, by those that they got at first. */
  #renamed = new Map<unknown, unknown>();

  private constructor(subject: Subject, connection: Connection) {
    [this.subject, this.connection] = [subject, connection];
    this.probes = new Probes((call) => this.send(call), subject.mask);
  }

  static async start(options: ConnectionOptions): Promise<Bench> {
    const connection = new Connection(options);
    const bench = new Bench(await Subject.start({ ready: connection.ready, patience: PATIENCE }), connection);
    await bench.subject.learnNoise(() => bench.list().then(() => connection.ping()));
    return bench;
  }

  /** Notes the tools that the server lists now, which may be more after a call. */
  async list(): Promise<void> {
    for (const tool of await this.connection.tools()) if (!this.tools.has(tool.name)) this.tools.set(tool.name, tool);
  }

  materials({ pool }: World): Materials {
    const { stateDir, contained, origin } = this.subject;
    const leaves = (value: string): boolean =>
      /^[/~]|(^|\/)\.\.(\/|$)|^[a-z]+:\/\//i.test(value) && !value.startsWith(`${stateDir}/`);
    return {
      pool,
      stateDir,
      nowhere: contained ? 'http://portproof.invalid' : origin,
      isSafe: (value) => contained || !leaves(value),
    };
  }

  /** Makes the present state a world, which `step` led to from `parent`. */
  async settle(parent?: World, step?: Step): Promise<World> {
    const unstored = step && !step.outcome.stored && !(await this.#lateSave(step.call.tool));
    const point = await this.subject.checkpoint();
    const said = step ? samplesOfReply(step.call.tool, step.outcome.text) : [];
    const pool = new Pool([...(await this.subject.samples()), ...(parent?.pool.samples ?? []), ...said]);
    const remembered = [
      ...(parent?.remembered ?? []),
      ...(unstored ? [{ call: step.call, text: step.outcome.text }] : []),
    ];
    this.#world = { point, pool, remembered, setup: [...(parent?.setup ?? []), ...(step ? [step.call] : [])] };
    this.#dirt = 'none';
    return this.#world;
  }

  /** Waits for a server that saves after it has answered, until two tools have shown that it does not. */
  async #lateSave(tool: string): Promise<Effects | undefined> {
    const never = this.#saves.size >= 2 && ![...this.#saves.values()].includes(true);
    if (never || this.#saves.get(tool) === false) return undefined;
    const { effects } = await this.subject.trial(async () => {}, { first: LINGER_MS, continued: true, mayDie: true });
    this.#saves.set(tool, effects.changes.length > 0);
    return effects.changes.length > 0 ? effects : undefined;
  }

  /** Says that the server's memory may have changed. */
  soil(): void {
    this.#dirt = 'memory';
  }

  /** Puts the server at a world: under it, if the probes have shown that to work, and else by a restart. */
  async enter(world: World, { restart = false }: { restart?: boolean } = {}): Promise<void> {
    const { subject, probes } = this;
    if (!restart && this.#world === world && this.#dirt === 'none' && subject.alive) return;
    const { readings } = world;
    const differs = async (): Promise<boolean> => {
      this.#readings = await probes.read();
      return probes.changes(readings ?? new Map(), this.#readings).length > 0;
    };
    const possible = !restart && subject.alive && this.#world === world && this.#dirt === 'stores' && readings;
    const live = possible && (this.rereads ?? (await differs()));
    let { restarted } = await subject.reset({ to: world.point, live: true, restart: !live });
    if (!restarted) {
      this.rereads = !(await differs());
      if (!this.rereads) ({ restarted } = await subject.reset({ to: world.point, restart: true }));
    }
    if (restarted) await this.#remember(world);
    [this.#world, this.#dirt] = [world, 'none'];
  }

  async #remember({ remembered }: World): Promise<void> {
    [this.#renamed, this.#readings, this.#warm] = [new Map(), undefined, false];
    for (const { call, text } of remembered) {
      const [then, now] = [text, (await this.send(call)).text].map((said) => samplesOfReply(call.tool, said));
      for (const [index, { value }] of then?.entries() ?? [])
        if (String(value).length > 5 && now?.[index]) this.#renamed.set(value, now[index].value);
    }
  }

  /** Of lists of calls that changed nothing, finds those that write or break the server a moment later. By index. */
  async lateIn(world: World, lists: readonly (readonly Call[])[]): Promise<number[]> {
    const acts = lists.map((calls) => async () => {
      for (const call of calls) if (this.subject.alive) await this.send(call);
    });
    const late = await this.subject.lateEffects(acts, {
      lingerMs: LINGER_MS,
      prepare: () => this.enter(world, { restart: true }),
      works: () => this.connection.answers(),
    });
    this.soil();
    return [...late.keys()];
  }

  /** Whether a tool has cost too many restarts to be called again. */
  isHopeless(tool: string): boolean {
    return (this.breakages.get(tool)?.count ?? 0) >= 4;
  }

  async send({ tool, arguments: args }: Call): Promise<Reply> {
    const known = this.breakages.get(tool);
    if (known && this.isHopeless(tool)) return known.reply;
    const current = JSON.parse(JSON.stringify(args), (_, value) => this.#renamed.get(value) ?? value);
    const reply = await this.connection.call(this.tools.get(tool) as Tool, current);
    if (reply.outcome === 'broken') {
      // A hang costs a whole timeout.
      this.breakages.set(tool, { count: (known?.count ?? 0) + (reply.text.startsWith('it did not') ? 2 : 1), reply });
      this.soil();
    }
    return reply;
  }

  /** Reads the probes of the other tools. What they themselves change at their first call is not this tool's doing. */
  async readOthers(tool: string): Promise<Readings> {
    const others = this.probes.calls.filter((call) => call.tool !== tool);
    if (!this.#warm) await this.probes.read(others);
    this.#warm = true;
    return this.probes.read(others);
  }

  /**
   * Makes a call where the server stands. With `probing`, one that leaves the stores alone is judged by the replies of
   * the other tools' probes.
   */
  async observe(call: Call, probing: boolean): Promise<Outcome> {
    const [world, clean] = [this.#world, this.#dirt === 'none'];
    const before = probing ? (this.#readings ?? (await this.readOthers(call.tool))) : undefined;
    const patience = { first: this.waitMs, mayDie: true };
    const { result, effects, atHome } = await this.subject.trial(() => this.send(call), patience);
    let { changes } = effects;
    let stored = changes.length > 0;
    if (stored && this.#dirt === 'none') this.#dirt = 'stores';
    const unchanged = !stored && result.outcome === 'refused' && !result.doubtful;
    this.#readings = unchanged ? before : undefined;
    if (before && !stored && !unchanged && result.outcome !== 'broken' && this.subject.alive) {
      this.#readings = await this.readOthers(call.tool);
      changes = this.probes.changes(before, this.#readings);
      if (changes.length > 0) this.soil();
      const saved = changes.length > 0 && (await this.#lateSave(call.tool));
      if (saved) [changes, stored] = [saved.changes, true];
    }
    const outcome = result.doubtful && changes.length > 0 ? 'accepted' : result.outcome;
    if (world && clean && changes.length > 0 && !this.witnessed.has(call.tool))
      this.witnessed.set(call.tool, { world, call });
    const stray = atHome.find((path) => !/ (caches?|logs?|npm|tmp|history) /.test(wordsOf(path)));
    return { ...result, outcome, changes, stored, omitted: effects.omitted, sent: effects.sent, stray };
  }
}
