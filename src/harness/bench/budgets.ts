import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import { type BudgetCheck, COUNTS, type Counts, type Measurement } from './report.js';

/** With fewer samples, a bootstrap interval is too narrow to trust. */
export const MIN_GATED_SAMPLES = 10;

/** The most that a workload may cost. `ratios` is keyed by what the time is compared with. */
export type Budget = Counts & { ratios?: Record<string, number> };

/** By workload id. */
export type Budgets = Map<string, Budget>;

const METRIC_NAMES: Record<keyof Counts, string> = {
  requests: 'requests',
  treeReads: 'tree reads',
  bytes: 'bytes',
  sleeps: 'sleeps',
  memoryGrowth: 'memory growth',
};

export async function readBudgets(path: string): Promise<Budgets> {
  const { limits } = conforming<{ limits: Record<string, Budget> }>('budgets', await readJsonFile(path), path);
  return new Map(Object.entries(limits));
}

export function checkName({ metric, against }: BudgetCheck): string {
  return metric === 'ratio' ? `time against ${against}` : METRIC_NAMES[metric];
}

function checkCount({ counts }: Measurement, metric: keyof Counts, limit: number, gateTimes: boolean): BudgetCheck {
  const actual = counts?.[metric];
  if (actual === undefined) return { metric, limit, outcome: 'unmeasured', gated: true };
  // Sleeps are counted from the clock, and on a busy machine every sample may pause.
  const gated = metric !== 'sleeps' || gateTimes;
  return { metric, limit, actual, outcome: actual <= limit ? 'met' : 'exceeded', gated };
}

/** A time meets its limit only if its whole interval does. */
function checkRatio({ ratios, timing }: Measurement, against: string, limit: number, gated: boolean): BudgetCheck {
  const check = { metric: 'ratio', against, limit, gated } as const;
  const ratio = ratios.find((each) => each.against === against);
  // A limit that names nothing is a fault of the budget, whether or not times gate.
  if (!ratio || !timing) return { ...check, outcome: 'unmeasured', gated: true };
  const actual = ratio.value;
  const isClear = timing.samples >= MIN_GATED_SAMPLES && (ratio.high <= limit || ratio.low > limit);
  if (!isClear) return { ...check, actual, outcome: 'unproven' };
  return { ...check, actual, outcome: ratio.high <= limit ? 'met' : 'exceeded' };
}

function problemOf(check: BudgetCheck): string[] {
  const { outcome, limit, actual, gated } = check;
  const figure = `${checkName(check)}: ${Number(actual?.toFixed(2))}`;
  const problems = {
    met: [],
    exceeded: [`${figure}, over the budget of ${limit}`],
    unproven: [`${figure}, not shown to be within the budget of ${limit}; take more samples, on a quiet machine`],
    unmeasured: [`${checkName(check)} has a budget of ${limit}, but was not measured`],
  };
  return gated ? problems[outcome] : [];
}

/** Holds an implementation's measurement to its budget. Times bear on its status only with `gateTimes`. */
export function withBudget(measurement: Measurement, budget: Budget | undefined, gateTimes: boolean): Measurement {
  if (!budget || measurement.baseline) return measurement;
  const budgets = [
    ...COUNTS.flatMap((metric) =>
      budget[metric] === undefined ? [] : checkCount(measurement, metric, budget[metric], gateTimes),
    ),
    ...Object.entries(budget.ratios ?? {}).map(([name, limit]) => checkRatio(measurement, name, limit, gateTimes)),
  ];
  // Without figures it has failed already, and the cause is told.
  const problems = [...measurement.problems, ...(measurement.timing ? budgets.flatMap(problemOf) : [])];
  const status = measurement.status === 'pass' && problems.length > 0 ? 'fail' : measurement.status;
  return { ...measurement, budgets, problems, status };
}
