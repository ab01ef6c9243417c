import { commandOf, usesHost } from '../../station/contract.js';
import { attempt, during, Failure, notRun } from '../../station/failure.js';
import { type Contender, interleave, measurementOf, type Rounds, type Series } from '../interleave.js';
import type { Measurement } from '../report.js';
import { bareNode, implementation, type MacSample, type Stage, webdriverio } from './contenders.js';
import { figuresOf } from './figures.js';
import type { Rig } from './rig.js';
import { filled, type MacWorkload } from './workload.js';

/** How many samples in a row must pause before that is called a sleep, and not a busy machine. */
const SLEEP_TRIES = 20;

export interface Measured {
  measurement: Measurement;
  samples: MacSample[];
}

async function setUp({ rig, workload, cwd }: Stage): Promise<void> {
  const { station } = rig;
  const { app, run, setup = [], effect } = workload;
  rig.refusal ??= await attempt(() => station.prove());
  if (rig.refusal) throw rig.refusal;
  if (station.simulation && usesHost(commandOf(run) ?? '') && !(await station.hostIsSimulated())) {
    throw notRun('it would ask the real desktop, and not the stand-in for osascript');
  }
  // What earlier workloads left in the heap could hide a leak.
  if (workload.memorySamples) await station.endDaemon('stop');
  if (app) await station.open(app);
  for (const words of filled(setup, { cwd }))
    await during(`setting up, mac ${words.join(' ')}`, () => station.mac({ run: words, cwd }));
  if (!effect.refuses) return;
  const { envelope } = await station.mac({ run: effect.refuses, cwd, expect: 'any' });
  if (envelope?.ok !== false) throw new Failure(`no effect: mac ${effect.refuses.join(' ')} is ok too, and must fail`);
  // A request that was given up at its timeout may still be on its way, and must not count against the first sample.
  await station.mac({ run: filled(run, { cwd }), cwd, expect: 'any' });
}

/** Samples on until one shows no pause. Load can lengthen a pause but never hide one, so this passes no sleep. */
async function ruleOutSleeps({ take }: Contender<MacSample>, { samples }: Series<MacSample>): Promise<MacSample[]> {
  const all = [...samples];
  while (all.length > 0 && all.length < SLEEP_TRIES && all.every(({ counts }) => counts?.sleeps)) {
    const sample = await take().catch(() => undefined);
    if (!sample) break;
    all.push(sample);
  }
  return all.slice(samples.length);
}

/** Runs one workload on each rig, interleaved with the baselines, which use the first rig that could be set up. */
export async function measure(
  workload: MacWorkload,
  rigs: Rig[],
  rounds: Rounds,
  withBaselines: boolean,
): Promise<Measured[]> {
  const stages: Stage[] = [];
  const absent: Measured[] = [];
  for (const rig of rigs) {
    const stage = { rig, workload, cwd: rig.station.sandbox.newFolder(), taken: 0 };
    const failure = await attempt(() => setUp(stage));
    if (failure) {
      const measurement = measurementOf(workload.id, { subject: rig.subject, samples: [], misses: [] }, []);
      const status = failure.outcome.status === 'not-run' ? 'not-run' : 'fail';
      absent.push({ measurement: { ...measurement, status, problems: [failure.message] }, samples: [] });
    } else stages.push(stage);
  }

  const contenders = stages.map(implementation);
  const [first] = stages;
  if (first && withBaselines) {
    contenders.push(bareNode(first));
    if (workload.direct) contenders.push(webdriverio(first, workload.direct));
  }
  const all = await interleave(contenders, rounds);
  const measured: Measured[] = [];
  for (const [index, series] of all.entries()) {
    const extra = await ruleOutSleeps(contenders[index] as Contender<MacSample>, series);
    const measurement = { ...measurementOf(workload.id, series, all), ...figuresOf(workload, series, extra) };
    measured.push({ measurement, samples: series.samples });
  }
  // A restarted daemon is not proven, so tidying would leave its sessions to the next workload.
  if (workload.cold) for (const { rig } of stages) await attempt(() => rig.station.endDaemon('stop'));
  for (const { station } of rigs) await station.tidy();
  return [...measured, ...absent];
}
