import type { CaseView, Chart, Fact, JobView, Section, Standing, Table } from '../report/view.js';
import { type BenchmarkReport, isGrowth, LAYERS, type Measurement } from './report.js';
import { budgetSection } from './view-budgets.js';
import { count, figure, labelOf, ratioText } from './view-figures.js';

const STANDINGS: Record<Measurement['status'], Standing> = { pass: 'passed', fail: 'failed', 'not-run': 'error' };
const LAYER_NAMES = {
  process: 'process',
  daemon: 'daemon',
  appium: 'Appium',
  agent: 'agent',
  backend: 'Appium and agent',
};
/** A chart has little room for an implementation's command, whose end tells most. */
const CHART_SUBJECT_UNITS = 24;

type Columns = Record<string, (measurement: Measurement) => string>;

const COSTS: Columns = {
  'p50 ms': ({ timing }) => figure(timing?.p50),
  'p95 ms': ({ timing }) => figure(timing?.p95),
  'p99 ms': ({ timing }) => figure(timing?.p99),
  Samples: ({ timing }) => count(timing?.samples ?? 0),
  Margin: ({ timing }) => (timing ? `±${timing.margin.toFixed(1)}%` : ''),
  'Per second': ({ perSecond }) => figure(perSecond),
  Requests: ({ counts }) => count(counts?.requests),
  'Tree reads': ({ counts }) => count(counts?.treeReads),
  Bytes: ({ counts }) => count(counts?.bytes),
  Sleeps: ({ counts }) => count(counts?.sleeps),
};

const SPLIT: Columns = Object.fromEntries(
  LAYERS.map((layer) => [`${LAYER_NAMES[layer]} ms`, ({ layers }) => layers?.[layer]?.toFixed(1) ?? '']),
);

/** Leaves out the columns and rows that would be empty. */
function tableOf(title: string, columns: Columns, cases: Measurement[]): Table {
  const used = Object.entries(columns).filter(([, read]) => cases.some(read));
  const rows = cases
    .filter((each) => used.some(([, read]) => read(each)))
    .map((each) => [labelOf(each), ...used.map(([, read]) => read(each))]);
  return { title, head: ['Workload', ...used.map(([name]) => name)], rows };
}

function ratioColumns(cases: Measurement[]): Columns {
  const names = cases.flatMap(({ ratios }) => ratios.map(({ against }) => against));
  const read = (fits: (name: string) => boolean) => (each: Measurement) =>
    each.ratios.flatMap((ratio) => (fits(ratio.against) ? ratioText(ratio) : [])).join();
  return Object.fromEntries([
    ...names.filter((name) => !isGrowth(name)).map((name) => [`Against ${name}`, read((other) => other === name)]),
    ['Daemon, against the next smaller tree', read(isGrowth)],
  ]);
}

function chartLabel({ workload, subject }: Measurement): string {
  return `${workload} · ${subject.length > CHART_SUBJECT_UNITS ? `…${subject.slice(-CHART_SUBJECT_UNITS)}` : subject}`;
}

function latencyChart(cases: Measurement[]): Chart {
  return {
    type: 'range',
    title: 'Latency',
    note: 'The dot is p50, the bar runs to p95, and the line to p99.',
    axis: 'ms',
    rows: cases.flatMap(({ timing, ...rest }) =>
      timing ? { label: chartLabel(rest), low: timing.p50, middle: timing.p95, high: timing.p99 } : [],
    ),
  };
}

function layerChart(cases: Measurement[]): Chart {
  const seen = LAYERS.filter((layer) => cases.some(({ layers }) => layers?.[layer] !== undefined));
  return {
    type: 'stack',
    title: 'Where the time goes',
    note: 'The median time in each layer.',
    axis: 'ms',
    series: seen.map((layer) => ({ name: LAYER_NAMES[layer] })),
    rows: cases.flatMap(({ layers, ...rest }) =>
      layers ? { label: chartLabel(rest), values: seen.map((layer) => layers[layer] ?? 0) } : [],
    ),
  };
}

function memoryChart({ memory, subject }: Measurement): Chart[] {
  if (!memory) return [];
  const points = memory.map(({ commands, mebibytes }) => ({ x: commands, y: mebibytes }));
  return [
    { type: 'line', title: `Resident memory of the daemon · ${subject}`, axis: 'commands', counted: 'MiB', points },
  ];
}

function familySection(title: string, cases: Measurement[]): Section {
  const memory = cases.flatMap(memoryChart);
  const hasLayers = cases.some(({ layers }) => layers);
  // Where there are layers, the baselines would triple the chart; they are in the tables.
  const charted = cases.filter(({ baseline }) => !(baseline && hasLayers));
  return {
    title,
    tiles: [],
    charts: memory.length > 0 ? memory : [latencyChart(charted), layerChart(cases)],
    tables: [
      tableOf('Ratios of p50, with 95% intervals', ratioColumns(cases), cases),
      tableOf('Measurements', COSTS, cases),
      { ...tableOf('Layers', SPLIT, cases), charted: true },
    ],
  };
}

function caseView(measurement: Measurement, runs: string): CaseView {
  const { id, subject, status, problems, timing, ratios } = measurement;
  const facts: Fact[] = [
    ...Object.entries({ ...COSTS, ...SPLIT }).map(([name, read]): Fact => [name, read(measurement)]),
    ...ratios.map((ratio): Fact => [`Against ${ratio.against}`, ratioText(ratio)]),
  ];
  const evidence = facts.flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  return {
    id,
    group: subject,
    status,
    standing: STANDINGS[status],
    brief: timing ? `p50 ${figure(timing.p50)} ms` : '',
    problems,
    exhibits: [{ title: runs, fields: [], evidence, long: true }],
  };
}

export function benchmarkView(report: BenchmarkReport): JobView {
  const { suite, backend, versions, environment, notes, workloads, cases } = report;
  const infoOf = ({ workload }: Measurement): { family: string; runs: string } =>
    workloads.find(({ id }) => id === workload) ?? { family: 'Other', runs: workload };
  // A baseline is a yardstick, not a result, unless it has failed.
  const judged = cases.filter(({ baseline, status }) => !baseline || status !== 'pass');
  const passed = judged.filter(({ status }) => status === 'pass').length;
  const checks = cases.flatMap(({ budgets = [] }) => budgets);
  const over = checks.filter(({ outcome, gated }) => outcome === 'exceeded' && !gated).length;
  const families = [...new Set(cases.map((each) => infoOf(each).family))].map((family) => {
    const section = familySection(
      family,
      cases.filter((each) => infoOf(each).family === family),
    );
    const rows = workloads.filter((each) => each.family === family).map(({ id, runs }) => [id, runs]);
    return {
      ...section,
      tables: [...section.tables, { title: 'What was run', head: ['Workload', 'Runs'], rows, long: true }],
    };
  });
  return {
    title: `${suite.name} benchmark`,
    headline: `${passed} of ${judged.length} measurements pass${over > 0 ? `; time budgets exceeded, not gated: ${over}` : ''}`,
    facts: [
      ['Backend', backend],
      ['Processor', `${environment.cpu}, ${environment.cores} cores`],
      ...Object.entries(versions),
    ],
    sections: [budgetSection(cases, [`Backend: ${backend}.`, ...notes]), ...families],
    cases: judged.map((each) => caseView(each, infoOf(each).runs)),
  };
}
