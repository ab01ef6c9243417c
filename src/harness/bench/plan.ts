import { digestOf } from '../../hardwire/format/canonical.js';
import { PortproofError } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import { reportEnvelope, verdictOf } from '../report/envelope.js';
import { type Budgets, MIN_GATED_SAMPLES, readBudgets, withBudget } from './budgets.js';
import type { Rounds } from './interleave.js';
import type { BenchmarkReport } from './report.js';
import { SEED } from './statistics.js';

const FULL: Rounds = { warmup: 5, samples: 20 };
const QUICK: Rounds = { warmup: 0, samples: 2 };
const HEAVY_SHARE = 1 / 3;

/** What both benchmarks take. */
export interface BenchmarkOptions {
  /** Workload ids, or beginnings of them with a `*`, with commas between. Default: all. */
  filter?: string;
  /** Default: 20. A heavy workload takes a third as many, but 10 at least. */
  samples?: number;
  /** Two samples each: enough for effects and counts, not for times. */
  quick?: boolean;
  /** A file of workloads. Default: those that ship in `bench/`. */
  workloads?: string;
  /** A file of budgets, or false for none. Default: those of the shipped workloads. */
  budgets?: string | false;
  /** Lets the budgets of time ratios fail the run. */
  gateTimes?: boolean;
  /** False leaves out the reference implementation. */
  reference?: boolean;
  onProgress?(done: number, total: number, id: string): void;
}

export interface Workload {
  id: string;
  family: string;
  heavy?: boolean;
}

/** A run, with its files read and its options checked. */
export interface Plan<File, W extends Workload> {
  suite: string;
  file: File & { version: string; cases: W[] };
  selected: W[];
  budgets: Budgets;
  options: BenchmarkOptions;
}

export function usage(message: string, hint?: string): PortproofError {
  return new PortproofError('portproof_usage', message, { hint });
}

function select<W extends Workload>(all: W[], filter: string = '*'): W[] {
  const chosen = filter.split(',').flatMap((part) => {
    const name = part.trim().toLowerCase();
    const found = all.filter(({ id }) => (name.endsWith('*') ? id.startsWith(name.slice(0, -1)) : id === name));
    if (found.length > 0) return found;
    const hint = `The workloads are ${all.map(({ id }) => id).join(', ')}.`;
    throw new PortproofError('portproof_run_empty', `no workload matches "${name}"`, { hint });
  });
  return all.filter((workload) => chosen.includes(workload));
}

/** `shipped` names the default files: `bench/<shipped>.workloads.json` and `bench/<shipped>.budgets.json`. */
export async function readPlan<File, W extends Workload>(
  suite: string,
  shipped: string,
  options: BenchmarkOptions,
): Promise<Plan<File, W>> {
  const path = options.workloads ?? packagePath('bench', `${shipped}.workloads.json`);
  const file = conforming<Plan<File, W>['file']>(`${suite}-workloads`, await readJsonFile(path), path);
  const twice = file.cases.find(({ id }, index) => file.cases.findIndex((other) => other.id === id) < index);
  if (twice) throw new PortproofError('portproof_file_invalid', `${path} has two workloads named ${twice.id}`);
  const { budgets: budgetsPath = !options.workloads && packagePath('bench', `${shipped}.budgets.json`) } = options;
  const budgets: Budgets = budgetsPath === false ? new Map() : await readBudgets(budgetsPath);
  const plan = { suite, file, selected: select(file.cases, options.filter), budgets, options };
  if (options.gateTimes && (options.quick || roundsOf(plan, {}).samples < MIN_GATED_SAMPLES)) {
    throw usage(`--gate-times needs ${MIN_GATED_SAMPLES} samples or more, and so cannot go with --quick`);
  }
  return plan;
}

export function roundsOf({ options }: { options: BenchmarkOptions }, { heavy }: Pick<Workload, 'heavy'>): Rounds {
  const { warmup, samples: usual } = options.quick ? QUICK : FULL;
  const { samples = usual } = options;
  if (!heavy) return { warmup, samples };
  const fewer = Math.max(Math.ceil(samples * HEAVY_SHARE), Math.min(samples, MIN_GATED_SAMPLES));
  return { warmup: Math.min(warmup, 1), samples: fewer };
}

/** The names of a run's implementations, the reference first. */
export function subjectsOf(others: string[], { reference = true }: BenchmarkOptions): string[] {
  const names = [...(reference ? ['reference'] : []), ...others];
  if (names.length === 0) throw usage('--no-reference leaves nothing to measure');
  return names.map((name, index) => (names.indexOf(name) < index ? `${name} (${index + 1})` : name));
}

type Findings = Pick<BenchmarkReport, 'backend' | 'versions' | 'notes' | 'workloads' | 'cases' | 'implementation'>;

/** Applies the budgets, and gives the verdict. */
export function reportOf(plan: Plan<unknown, Workload>, { implementation, ...found }: Findings): BenchmarkReport {
  const { file, selected, budgets, options } = plan;
  const { gateTimes = false, quick } = options;
  const cases = found.cases.map((each) => {
    const budget = budgets.get(each.workload);
    return withBudget(each, quick && budget ? { ...budget, ratios: {} } : budget, gateTimes);
  });
  const strays = [...budgets.keys()].filter((id) => !file.cases.some((workload) => workload.id === id));
  const gatesNoTime =
    gateTimes && !selected.some(({ id }) => budgets.get(id)?.ratios ?? budgets.get(id)?.sleeps !== undefined);
  const reasons = [
    ...strays.map((id) => `the budget for "${id}" matches no workload`),
    ...(gatesNoTime ? ['--gate-times was given, but no workload of this run has a budget for time'] : []),
    ...cases.flatMap(({ id, problems }) => problems.map((problem) => `${id}: ${problem}`)),
  ];
  const left = file.cases.length - selected.length;
  const notes = [
    ...found.notes,
    ...(quick ? ['A quick run checks effects and counts. Its times come from too few samples to compare.'] : []),
    ...(left > 0 ? [`Left out, with their budgets: ${left} of ${file.cases.length} workloads.`] : []),
  ];
  const suite = { name: plan.suite, version: file.version, digest: digestOf({ ...file, cases: selected }) };
  const envelope = reportEnvelope({
    kind: 'benchmark',
    implementation,
    suite,
    seed: SEED,
    verdict: verdictOf(reasons),
  });
  return { ...envelope, ...found, notes, cases };
}
