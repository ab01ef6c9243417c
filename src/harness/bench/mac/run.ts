import { quote } from '../../../platform/shell-word.js';
import { checkBackend, macCommand } from '../../station/program.js';
import type { MacProgram } from '../../station/sandbox.js';
import { type BenchmarkOptions, type Plan, readPlan, reportOf, roundsOf, subjectsOf, usage } from '../plan.js';
import { type BenchmarkReport, GROWTH_PREFIX, type Measurement } from '../report.js';
import { ratioOf } from '../statistics.js';
import { versionsOf } from '../versions.js';
import { layerTimes } from './figures.js';
import { type Measured, measure } from './measure.js';
import { type Rig, startRig } from './rig.js';
import { batchLines, type MacWorkload } from './workload.js';

export interface MacBenchmarkOptions extends BenchmarkOptions {
  /** Shell commands to which mac's arguments are appended, to measure beside the reference. */
  impl?: string[];
  /** For each of `impl`, in order, a shell command that ends its daemon. Default: its own `daemon stop`. */
  stop?: string[];
  /** The URL of a real Mac's Appium. Default: the simulator. */
  backend?: string;
  /** Milliseconds that the simulator waits for each element of each tree read. Default: 0. */
  elementDelay?: number;
  /** Leaves out the workloads that need more than fsq-mac's contract. */
  contractOnly?: boolean;
  /** Milliseconds allowed for each command. Default: 60000. */
  timeout?: number;
}

type MacPlan = Plan<unknown, MacWorkload>;

function programsOf(options: MacBenchmarkOptions): [subject: string, MacProgram][] {
  const { impl = [], stop = [], timeout: timeoutMs = 60_000, reference = true } = options;
  if (stop.length > 0 && stop.length !== impl.length) throw usage('give one --stop for each --impl, or none');
  const programs = [
    ...(reference ? [{ command: macCommand(), timeoutMs }] : []),
    ...impl.map((command, index) => ({ command: macCommand(command), stop: stop[index], timeoutMs })),
  ];
  return subjectsOf(impl, options).map((subject, index) => [subject, programs[index] as MacProgram]);
}

async function planOf(options: MacBenchmarkOptions): Promise<MacPlan> {
  const { backend, elementDelay, contractOnly, quick } = options;
  checkBackend(backend);
  if (backend !== undefined && elementDelay) throw usage('--element-delay is for the simulator, not for --backend');
  const plan: MacPlan = await readPlan('mac', backend === undefined ? 'mac' : 'mac-real', options);
  const wanted = plan.selected.filter((each) => !(contractOnly && each.addition) && !(quick && each.memorySamples));
  if (wanted.length === 0) throw usage('--quick or --contract-only leaves out every workload that was chosen');
  // A larger tree brings along the smaller ones that it is compared with. The loop also visits what it adds.
  const due = new Set(wanted);
  for (const { growthOf } of due) for (const each of plan.file.cases) if (each.id === growthOf) due.add(each);
  return { ...plan, selected: plan.file.cases.filter((each) => due.has(each)) };
}

/** Adds how a daemon's time on a larger tree compares with its time on the smaller one. */
function withGrowth({ measurement, samples }: Measured, all: Measured[], { selected }: MacPlan): Measurement {
  const { growthOf } = selected.find(({ id }) => id === measurement.workload) ?? {};
  const smaller = all.find((other) => other.measurement.id === `${growthOf}/${measurement.subject}`);
  if (!smaller) return measurement;
  const growth = ratioOf(
    layerTimes(samples, 'daemon'),
    GROWTH_PREFIX + growthOf,
    layerTimes(smaller.samples, 'daemon'),
  );
  return { ...measurement, ratios: [...measurement.ratios, ...growth] };
}

async function versionOf({ subject, station }: Rig): Promise<Record<string, string>> {
  const { stdout = '' } = (await station.sandbox.run({ run: ['--version'] }).catch(() => undefined)) ?? {};
  return { [subject]: /\d+\.\d+[\w.+-]*/.exec(stdout)?.[0] ?? 'unknown' };
}

/** A real Appium does not tell its driver's version. */
async function backendVersions({ station: { simulation, relay } }: Rig): Promise<Record<string, string>> {
  if (simulation) return { appium: simulation.versions.appium, 'appium-mac2-driver': simulation.versions.driver };
  const status = await fetch(`${relay.url}/status`, { signal: AbortSignal.timeout(10_000) })
    .then((response) => response.json())
    .catch(() => undefined);
  return { appium: String(status?.value?.build?.version ?? 'unknown') };
}

function notesOf({ backend, elementDelay }: MacBenchmarkOptions, implementations: number): string[] {
  const notes = [
    backend === undefined
      ? 'The agent is simulated. Requests, tree reads and bytes carry over to a Mac; times there are far longer.'
      : "A real agent's time cannot be told from Appium's, and its tree reads cannot be counted.",
    elementDelay && `Modelled, not measured: the agent waits ${elementDelay} ms for each element of each tree read.`,
    backend !== undefined &&
      implementations > 1 &&
      'A Mac holds one session, so the implementations ran one after another, each with its own baselines.',
    `NODE_EXTRA_CA_CERTS is ${process.env.NODE_EXTRA_CA_CERTS ? 'set here, and was removed' : 'not set'} for every timed process.`,
    process.env.NODE_OPTIONS && 'NODE_OPTIONS is set, and applies to the baseline as to the implementations.',
  ];
  return notes.filter((note) => typeof note === 'string' && note !== '') as string[];
}

function commandLine(workload: MacWorkload): string {
  const line = ['mac', ...workload.run.map((word) => (/^\{\w+\}[\w./]*$/.test(word) ? word : quote(word)))].join(' ');
  return workload.batch ? `${line} (${batchLines(workload).length} commands)` : line;
}

/** Measures `mac` programs as black boxes, beside bare Node and beside webdriverio. */
export async function benchMac(options: MacBenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { backend, elementDelay = 0, quick = false } = options;
  const [programs, plan] = [programsOf(options), await planOf(options)];
  const groups = backend === undefined ? [programs] : programs.map((program) => [program]);
  const measured: Measured[] = [];
  const versions = versionsOf(['webdriverio', 'tinybench']);
  let done = 0;
  for (const group of groups) {
    const rigs: Rig[] = [];
    try {
      for (const [subject, program] of group) rigs.push(await startRig(subject, program, backend ?? elementDelay));
      for (const rig of rigs) Object.assign(versions, await backendVersions(rig), await versionOf(rig));
      for (const workload of plan.selected) {
        options.onProgress?.(done++, groups.length * plan.selected.length, workload.id);
        const { memorySamples: samples } = workload;
        const rounds = samples ? { warmup: 0, samples } : roundsOf(plan, workload);
        measured.push(...(await measure(workload, rigs, rounds, !quick && !samples)));
      }
    } finally {
      for (const rig of rigs) await rig.close();
    }
  }

  const cases = measured.map((each) => withGrowth(each, measured, plan));
  const simulated = `simulated agent behind real Appium${elementDelay ? ', with a modelled delay' : ''}`;
  return reportOf(plan, {
    implementation: programs.map(([subject]) => subject).join(', '),
    backend: backend === undefined ? simulated : `Appium at ${new URL(backend).origin}`,
    versions,
    notes: notesOf(options, programs.length),
    workloads: plan.selected.map((each) => ({ id: each.id, family: each.family, runs: commandLine(each) })),
    // Baselines that were taken again for a later implementation are listed once, unless they failed.
    cases: cases.filter((one) => one.status !== 'pass' || cases.find(({ id }) => id === one.id) === one),
  });
}
