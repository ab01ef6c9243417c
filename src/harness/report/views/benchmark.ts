import { type BenchmarkReport, LAYERS, type Measurement, type Ratio } from '../../bench/report.js';
import type { CaseView, Chart, Fact, ReportView, Standing } from '../view.js';

const STANDINGS: Record<Measurement['status'], Standing> = { pass: 'passed', fail: 'failed', 'not-run': 'error' };
const LAYER_NAMES = { process: 'process start', daemon: 'daemon', appium: 'Appium hop', agent: 'agent' };

const figure = (value: number | undefined): string =>
  value?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '';
const count = (value: number | undefined): string => value?.toLocaleString('en') ?? '';
const labelOf = ({ workload, subject }: Measurement): string => `${workload} · ${subject}`;
const ratioText = ({ value, low, high }: Ratio): string => `${figure(value)}× (${figure(low)} to ${figure(high)})`;

const COLUMNS: Record<string, (measurement: Measurement) => string> = {
  'p50 ms': ({ timing }) => figure(timing?.p50),
  'p95 ms': ({ timing }) => figure(timing?.p95),
  'p99 ms': ({ timing }) => figure(timing?.p99),
  Samples: ({ timing }) => count(timing?.samples),
  Margin: ({ timing }) => (timing ? `±${timing.margin.toFixed(1)}%` : ''),
  Requests: ({ counts }) => count(counts?.requests),
  'Tree reads': ({ counts }) => count(counts?.treeReads),
  Bytes: ({ counts }) => count(counts?.bytes),
};

function caseView(measurement: Measurement): CaseView {
  const { id, subject, status, problems, timing, layers, ratios } = measurement;
  const facts: Fact[] = [
    ...Object.entries(COLUMNS).map(([name, read]): Fact => [name, read(measurement)]),
    ...LAYERS.map((layer): Fact => [`${LAYER_NAMES[layer]} ms`, figure(layers?.[layer])]),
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
    exhibits: [{ title: labelOf(measurement), fields: [], evidence }],
  };
}

function charts(cases: Measurement[]): Chart[] {
  return [
    {
      type: 'range',
      title: 'Latency',
      note: 'The dot is p50, the bar runs to p95, and the line to p99. The scale is logarithmic.',
      axis: 'ms',
      rows: cases.flatMap(({ timing, ...rest }) =>
        timing ? { label: labelOf(rest), low: timing.p50, middle: timing.p95, high: timing.p99 } : [],
      ),
    },
    {
      type: 'stack',
      title: 'Where the time goes',
      note: 'A typical sample, split by layer.',
      axis: 'ms',
      series: LAYERS.map((layer) => ({ name: LAYER_NAMES[layer] })),
      rows: cases.flatMap(({ layers, ...rest }) =>
        layers ? { label: labelOf(rest), values: LAYERS.map((layer) => layers[layer] ?? 0) } : [],
      ),
    },
  ];
}

export function benchmarkView({ suite, backend, versions, notes, cases }: BenchmarkReport): ReportView {
  const columns = Object.entries(COLUMNS).filter(([, read]) => cases.some(read));
  const passed = cases.filter(({ status }) => status === 'pass').length;
  const tables = [
    {
      title: 'Measurements',
      head: ['Workload', ...columns.map(([name]) => name)],
      rows: cases.map((measurement) => [labelOf(measurement), ...columns.map(([, read]) => read(measurement))]),
    },
    {
      title: 'Ratios within this run',
      head: ['Workload', 'Against', 'Ratio (95% interval)'],
      rows: cases.flatMap((measurement) =>
        measurement.ratios.map((ratio) => [labelOf(measurement), ratio.against, ratioText(ratio)]),
      ),
    },
  ];
  return {
    title: `${suite.name} benchmark`,
    headline: `${passed} of ${cases.length} measurements pass`,
    facts: [['Backend', backend], ...Object.entries(versions)],
    sections: [{ title: 'Cost', notes: [`Backend: ${backend}`, ...notes], tiles: [], charts: charts(cases), tables }],
    cases: cases.map(caseView),
  };
}
