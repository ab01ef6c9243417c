import { type Verdict, verdictOf } from '../report/envelope.js';
import type { CaseMeasure } from '../report/kind.js';
import { bootstrap, type Interval, type Observation, roundTenth } from '../statistics/bootstrap.js';
import { sumOf } from '../statistics/sums.js';
import type { Report } from './kinds.js';
import type { NamedReport } from './report.js';
import { alike, checkComplete, refusal } from './same-run.js';

const COMPARISON_VERSION = 'portproof.comparison/1';

export interface CaseChange {
  id: string;
  /** Only `broke` fails the comparison. `worse` still passes, and `better` does not pass yet or passed before. */
  change: 'broke' | 'worse' | 'better' | 'fixed';
  before: string;
  after: string;
  newUnsafe: string[];
  /** The case's figures that moved, before and after. */
  figures: Record<string, [number, number]>;
  reason: string;
}

export interface ComparedFigure {
  value: number;
  /** From the first run. Absent in that run itself. */
  difference?: number;
  /** Of the difference. Both runs are resampled together, since they share their cases. */
  interval?: Interval;
}

export interface ComparedRun {
  name: string;
  implementation: string;
  passed: number;
  unsafe: number;
  figures: Record<string, ComparedFigure>;
  /** From the first run. */
  changes: CaseChange[];
}

export interface RunComparison {
  comparison: typeof COMPARISON_VERSION;
  kind: Report['kind'];
  suite: Report['suite'];
  cases: number;
  verdict: Verdict;
  runs: ComparedRun[];
}

/** The comparison, and for each case how it stands in every run. */
export interface SideBySide {
  comparison: RunComparison;
  rows: CaseMeasure[][];
}

/** Stands for a case that a run did not find. */
const ABSENT = 'absent';

type Pair = [before: CaseMeasure, after: CaseMeasure];

const ratio = (parts: readonly Observation[]): number =>
  sumOf(parts, ({ sum }) => sum) / sumOf(parts, ({ count }) => count);

function changeOf([before, after]: Pair): CaseChange | [] {
  const moved = [...after.figures].flatMap(([name, now]): [string, [number, number]][] => {
    const then = before.figures.get(name);
    return then && then.sum !== now.sum ? [[name, [roundTenth(ratio([then])), roundTenth(ratio([now]))]]] : [];
  });
  const newUnsafe = after.unsafe.filter((error) => !before.unsafe.includes(error));
  const [passed, passes] = [before.status === 'pass', after.status === 'pass'];
  const fell = moved.some(([, [then, now]]) => now < then);
  // The first that holds is the change. A case that fails anyway is watched too, since a baseline hides it.
  const rules: [CaseChange['change'], boolean][] = [
    ['broke', newUnsafe.length > 0 || (before.measured && !after.measured) || (!passes && (passed || fell))],
    ['broke', before.status === ABSENT && after.status !== ABSENT && !passes],
    ['fixed', passes && !passed],
    ['worse', fell],
    ['better', moved.length > 0 || after.unsafe.length < before.unsafe.length],
  ];
  const [change] = rules.find(([, holds]) => holds) ?? [];
  if (!change) return [];
  const { id, reason } = after;
  return {
    id,
    change,
    before: before.status,
    after: after.status,
    newUnsafe,
    figures: Object.fromEntries(moved),
    reason,
  };
}

function figuresOf(pairs: readonly Pair[], seed: number, isFirst: boolean): ComparedRun['figures'] {
  const names = new Set(pairs.flatMap(([, after]) => [...after.figures.keys()]));
  const entries = [...names].flatMap((name): [string, ComparedFigure][] => {
    const parts = pairs.flatMap(([before, after]) => {
      const [then, now] = [before.figures.get(name), after.figures.get(name)];
      return then && now?.count ? { now, gain: { ...now, sum: now.sum - then.sum } } : [];
    });
    if (parts.length === 0) return [];
    const value = roundTenth(ratio(parts.map(({ now }) => now)));
    const gains = parts.map(({ gain }) => gain);
    return [
      [name, isFirst ? { value } : { value, difference: roundTenth(ratio(gains)), interval: bootstrap(gains, seed) }],
    ];
  });
  return Object.fromEntries(entries);
}

/** One row for each case of any run, and one column for each run. */
function rowsOf(runs: readonly CaseMeasure[][]): CaseMeasure[][] {
  const columns = runs.map((measures) => new Map(measures.map((measure) => [measure.id, measure])));
  const paths = new Map(runs.toReversed().flatMap((measures) => measures.map(({ id, path }) => [id, path])));
  return [...new Set(runs.flat().map(({ id }) => id))].map((id) => {
    const absent = { id, path: paths.get(id) ?? [], status: ABSENT, reason: '', unsafe: [], measured: false };
    return columns.map((byId) => byId.get(id) ?? { ...absent, figures: new Map() });
  });
}

/** Compares each later run with the first, case by case. Throws if they did not run the same cases. */
export function compareReports(reports: readonly NamedReport[]): SideBySide {
  const { first, job } = alike('compare', reports, () => ({ shards: ({ shard }) => shard }));
  if (reports.length < 2) throw refusal('compare', 'it takes two reports or more');
  if (first.report.cases.length === 0) throw refusal('compare', `${first.name} has no cases`);
  for (const named of reports) checkComplete('compare', named, job);
  const rows = rowsOf(reports.map(({ report }) => job.measures(report)));

  const runs = reports.map(({ name, report }, position): ComparedRun => {
    const pairs = rows.map((row) => [row[0], row[position]] as Pair);
    const stray = pairs.find(([before, after]) => before.status === ABSENT && after.status !== ABSENT);
    if (stray && job.planned)
      throw refusal('compare', `${name} has the case ${stray[0].id}, which ${first.name} lacks`);
    const standings = pairs.map(([, after]) => after);
    return {
      name,
      implementation: report.implementation,
      passed: standings.filter(({ status }) => status === 'pass').length,
      unsafe: sumOf(standings, ({ unsafe }) => unsafe.length),
      figures: figuresOf(pairs, first.report.seed, position === 0),
      changes: pairs.flatMap(changeOf),
    };
  });
  const reasons = runs.flatMap(({ name, changes }) => {
    const broken = changes.filter(({ change }) => change === 'broke').length;
    return broken === 0 ? [] : `${broken} ${broken === 1 ? 'case' : 'cases'} broke in ${name}`;
  });
  const { kind, suite } = first.report;
  const verdict = verdictOf(reasons);
  return { comparison: { comparison: COMPARISON_VERSION, kind, suite, cases: rows.length, verdict, runs }, rows };
}
