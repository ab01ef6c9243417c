import { type Simulator, type SimulatorOptions, startSimulator } from '../../simulator/index.js';
import { type Appium, startAppium } from './appium.js';

/** A simulated Mac behind a real Appium and Mac2 driver. */
export interface Simulation {
  simulator: Simulator;
  appiumUrl: string;
  versions: Appium['versions'];
  /** What `~/.fsq-mac/config.json` must hold for `mac` to drive it. */
  config: { server_url: string; backend: string; host_command: string[] };
  /** Kills Appium and starts another on the same port. The simulated apps live on. */
  restartAppium(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts the simulator in this process and Appium in another, on free loopback ports. */
export async function startSimulation(options: SimulatorOptions = {}): Promise<Simulation> {
  const simulator = await startSimulator(options);
  let appium = await startAppium(simulator.url).catch(async (error: unknown) => {
    await simulator.stop();
    throw error;
  });
  return {
    simulator,
    appiumUrl: appium.url,
    versions: appium.versions,
    config: { server_url: appium.url, backend: 'appium_mac2', host_command: simulator.hostCommand },
    async restartAppium() {
      await appium.stop();
      appium = await startAppium(simulator.url, Number(new URL(appium.url).port));
    },
    async stop() {
      await appium.stop();
      await simulator.stop();
    },
  };
}
