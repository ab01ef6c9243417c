import { attempt, type Failure, notRun } from '../../station/failure.js';
import { startRelay } from '../../station/relay.js';
import type { MacProgram } from '../../station/sandbox.js';
import type { Simulation } from '../../station/simulation.js';
import { Station } from '../../station/station.js';
import type { CaseOutcome, CaseRunner } from '../index.js';
import { runModel } from './model.js';
import { canShareSession, needsHost, needsStop, type Scenario } from './scenario.js';
import { runSteps } from './steps.js';

async function runScenario(station: Station, scenario: Scenario, seed: number, shares: boolean): Promise<void> {
  if (!station.simulation && !scenario.portable) throw notRun('needs the simulator');
  if (station.simulation && needsHost(scenario) && !(await station.hostIsSimulated())) {
    throw notRun('needs the host seam, which this implementation bypasses: it could act on the real desktop');
  }
  let keepSession = false;
  try {
    if (scenario.config) {
      station.configure(scenario.config);
      await station.endDaemon('stop');
      await station.prove();
    }
    await (scenario.model ? runModel(station, scenario.model, seed) : runSteps(station, scenario));
    keepSession = shares;
  } finally {
    // The next scenario must not meet this one's config.
    if (needsStop(scenario)) {
      station.configure();
      await attempt(() => station.endDaemon('stop'));
    }
    await station.tidy({ keepSession });
  }
}

/**
 * Runs scenarios against a simulation, or against the real Appium at a URL. One daemon serves most of them.
 * Sharing sessions saves two commands in five. It is fair only at a level that has FLT-6, since the apps are quit in between.
 */
export async function startRunner(
  program: MacProgram,
  backend: Simulation | string,
  seed: number,
  shareSessions = false,
): Promise<CaseRunner<Scenario>> {
  const simulation = typeof backend === 'string' ? undefined : backend;
  const relay = await startRelay(simulation?.appiumUrl ?? String(backend));
  const station = new Station(program, relay, simulation);
  await simulation?.simulator.reset();
  await attempt(() => station.endDaemon('stop'));
  let refusal: Failure | undefined;
  return {
    async run(scenario): Promise<CaseOutcome> {
      // Once an implementation has been found talking to something else, it is sent nothing more.
      refusal ??= await attempt(() => station.prove());
      if (refusal) return refusal.outcome;
      const shares = shareSessions && canShareSession(scenario);
      if (station.hasSpareSession && !shares) await station.tidy();
      return (await attempt(() => runScenario(station, scenario, seed, shares)))?.outcome ?? { status: 'pass' };
    },
    async close() {
      await station.sandbox.dispose();
      await relay.close();
    },
  };
}
