import type { Cell, Section, Table, Tile, Tone } from '../report/view.js';
import { checkName } from './budgets.js';
import { type BudgetCheck, isGrowth, type Measurement } from './report.js';
import { count, figure, labelOf, ratioText } from './view-figures.js';

const TONES: Record<BudgetCheck['outcome'], Tone> = {
  met: 'good',
  exceeded: 'bad',
  unproven: 'warn',
  unmeasured: 'bad',
};
const UNITS: Partial<Record<BudgetCheck['metric'], string>> = { ratio: '×', memoryGrowth: '%' };

type Check = BudgetCheck & { of: Measurement };

function toneOf({ outcome, gated }: Check): Tone {
  return gated || outcome === 'met' ? TONES[outcome] : 'warn';
}

function amount({ metric }: Check, value: number | undefined): string {
  if (value === undefined) return 'none';
  return UNITS[metric] ? figure(value) + UNITS[metric] : count(value);
}

function row(check: Check): Cell[] {
  const { of, outcome, gated, against } = check;
  const ratio = of.ratios.find((each) => each.against === against);
  const text = gated || outcome === 'met' ? outcome : `${outcome}, not gated`;
  const measured = ratio ? ratioText(ratio) : amount(check, check.actual);
  return [labelOf(of), { text, tone: toneOf(check) }, measured, amount(check, check.limit), checkName(check)];
}

function table(title: string, checks: Check[]): Table {
  return { title, head: ['Workload', 'Outcome', 'Measured', 'Limit', 'Budget'], rows: checks.map(row) };
}

function tile(check: Check): Tile {
  const note = `${checkName(check)}; limit ${amount(check, check.limit)}`;
  return { label: labelOf(check.of), value: amount(check, check.actual), note, tone: toneOf(check) };
}

/** The few budgets for time and memory stand in the open. Of the many for counts, only those that are not met do. */
export function budgetSection(cases: Measurement[], notes: string[]): Section {
  const checks = cases.flatMap((of) => (of.budgets ?? []).map((check): Check => ({ ...check, of })));
  const counts = checks.filter(({ metric }) => !UNITS[metric]);
  const missed = counts.filter(({ outcome }) => outcome !== 'met');
  const others = checks.filter(({ metric }) => UNITS[metric]);
  const tally: Tile = {
    label: 'count budgets met',
    value: `${counts.length - missed.length} of ${counts.length}`,
    note: 'requests, tree reads, bytes, sleeps',
    tone: missed.some(({ gated }) => gated) ? 'bad' : missed.length > 0 ? 'warn' : 'good',
  };
  return {
    title: 'Summary',
    notes,
    tiles: [
      ...(counts.length > 0 ? [tally] : []),
      ...others.filter(({ against = '' }) => !isGrowth(against)).map(tile),
    ],
    charts: [],
    tables: [table('Budgets', [...missed, ...others]), { ...table('All budgets for counts', counts), long: true }],
  };
}
