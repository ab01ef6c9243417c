import { attempt, type Failure } from '../../station/failure.js';
import { startRelay } from '../../station/relay.js';
import type { MacProgram } from '../../station/sandbox.js';
import { type Output, runShell } from '../../station/shell.js';
import { type Simulation, startSimulation } from '../../station/simulation.js';
import { Station } from '../../station/station.js';
import { attachScript, type Script } from './direct.js';
import type { Span } from './timeline.js';

export interface TimedOutput extends Output, Span {
  outputs: number[];
}

/** One implementation on its own backend, with a relay that times each request between them. */
export interface Rig {
  subject: string;
  station: Station;
  /** Set once it has failed to show that it uses this backend. It is then sent nothing more. */
  refusal?: Failure;
  /** The requests since this was last emptied. */
  exchanges: Span[];
  /** Runs the implementation, or else `command`, in the implementation's environment. It is not guarded. */
  time(args: string[], how: { cwd: string; stdin?: string; command?: string }): Promise<TimedOutput>;
  /** webdriverio, on the implementation's own Appium session. */
  script(): Promise<Script>;
  close(): Promise<void>;
}

/** `backend` is a real Appium's URL, or the delay for each element that the simulator is to model. */
export async function startRig(subject: string, program: MacProgram, backend: string | number): Promise<Rig> {
  const simulation: Simulation | undefined =
    typeof backend === 'number' ? await startSimulation({ elementDelayMs: backend }) : undefined;
  const exchanges: Span[] = [];
  let sessionId: string | undefined;
  const relay = await startRelay(simulation?.appiumUrl ?? String(backend), ({ path, start, end }) => {
    exchanges.push({ start, end });
    sessionId = /^\/session\/([^/]+)\//.exec(path)?.[1] ?? sessionId;
  });
  const station = new Station(program, relay, simulation);
  // The contract lets page source be cached for 2 s, and a benchmark would then measure the cache.
  station.configure({ tree_cache_ttl: 0 });
  await attempt(() => station.endDaemon('stop'));
  const { sandbox } = station;
  const scripts = new Map<string, Script>();

  return {
    subject,
    station,
    exchanges,
    async time(args, { command = sandbox.command, ...how }) {
      const outputs: number[] = [];
      const onStdout = (): number => outputs.push(performance.now());
      const running = runShell(command, args, { ...how, env: sandbox.env, timeoutMs: program.timeoutMs, onStdout });
      // Only now: forking this large process costs milliseconds, which on both sides of a ratio would flatter it.
      const start = performance.now();
      const output = await running;
      return { ...output, start, end: performance.now(), outputs };
    },
    async script() {
      if (sessionId === undefined) throw new Error(`${subject} has opened no Appium session`);
      const script = scripts.get(sessionId) ?? (await attachScript(relay.url, sessionId, program.timeoutMs));
      scripts.set(sessionId, script);
      return script;
    },
    async close() {
      // The daemon ends first: it may close its session through this process's relay.
      await sandbox.dispose();
      await relay.close();
      await simulation?.stop();
    },
  };
}
