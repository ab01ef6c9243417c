import { PortproofError } from '../../../platform/error.js';
import { checkBackend, macCommand } from '../../station/program.js';
import { startSimulation } from '../../station/simulation.js';
import { type ConformanceOptions, type ConformanceReport, runConformance } from '../index.js';
import { startRunner } from './runner.js';
import { loadMacSuite } from './scenario.js';

export interface MacConformanceOptions extends ConformanceOptions {
  /** A shell command to which mac's arguments are appended. Default: the reference implementation. */
  impl?: string;
  /** A shell command that ends the implementation's daemon. Default: its own `daemon stop`. */
  stop?: string;
  /** The URL of a real Mac's Appium. Scenarios that need the simulator are then not run. */
  backend?: string;
  /** Milliseconds allowed for each command. Default: 60000. */
  timeout?: number;
}

/** Runs the `mac` suite on a program, as a black box. */
export async function conformMac(options: MacConformanceOptions = {}): Promise<ConformanceReport> {
  const { impl, stop, backend, timeout: timeoutMs = 60_000, seed = 0 } = options;
  const program = { command: macCommand(impl), stop, timeoutMs };
  checkBackend(backend);
  if ((backend ?? stop) !== undefined && (options.jobs ?? 1) > 1) {
    throw new PortproofError('portproof_usage', '--jobs cannot share one Mac or one daemon: drop --backend and --stop');
  }
  return runConformance(
    await loadMacSuite(),
    {
      name: impl ?? 'reference',
      backend: backend === undefined ? 'simulator' : `Appium at ${new URL(backend).origin}`,
      async start() {
        if (backend !== undefined) return startRunner(program, backend, seed);
        const simulation = await startSimulation();
        const runner = await startRunner(program, simulation, seed, options.level === 'portproof');
        return { run: runner.run, close: () => Promise.resolve(runner.close()).finally(simulation.stop) };
      },
    },
    options,
  );
}
