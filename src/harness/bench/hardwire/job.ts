import { pathToFileURL } from 'node:url';
import type { Library } from '../../adapter/operations.js';
import { type Contender, interleave, type Rounds, type Series } from '../interleave.js';
import { type Inputs, OPERATIONS, type Operation, type Work } from './operations.js';

/** One workload, as it is sent to the process that times it. */
export interface Job {
  operation: keyof typeof OPERATIONS;
  inputs: Inputs;
  /** The calls that make one sample. */
  calls: number;
  modules: { subject: string; file: string }[];
  rounds: Rounds;
}

export interface JobResult {
  runs: string;
  series: Series[];
}

/** A call is too short for the clock, so a sample is the mean of many. */
function contender(subject: string, prepare: () => Work | Promise<Work>, calls: number): Contender {
  let work: Work | undefined;
  return {
    subject,
    async take() {
      work ??= await prepare();
      const results: unknown[] = [];
      const started = performance.now();
      for (let index = 0; index < calls; index++) {
        const result = work.call(index);
        results.push(result instanceof Promise ? await result : result);
      }
      const ms = (performance.now() - started) / calls;
      if (!(await work.holds(results))) throw new Error('its results are wrong, or it accepts a faulty input');
      return { ms, calls };
    },
  };
}

/** Times the modules and the baselines in this process. */
export async function runJob({ operation, inputs, calls, modules, rounds }: Job): Promise<JobResult> {
  const { runs, work, baselines }: Operation = await OPERATIONS[operation](inputs);
  const load = (file: string): Promise<Library> => import(pathToFileURL(file).href);
  const contenders = [
    ...modules.map(({ subject, file }) => contender(subject, async () => work(await load(file)), calls)),
    ...Object.entries(baselines).map(
      ([name, each]): Contender => ({ ...contender(name, () => each, calls), baseline: true }),
    ),
  ];
  return { runs, series: await interleave(contenders, rounds) };
}
