import type { Interval } from '../../corpus/report.js';
import { sumOf } from '../../corpus/summary.js';
import { type Verdict, verdictOf } from '../../report/envelope.js';
import { bootstrap, type Observation, roundTenth } from '../../statistics/bootstrap.js';
import type { Report } from '../report.js';
import { alike, checkComplete, type NamedReport, refusal, SAME_CASES, type Traits } from './same-run.js';
import { type CaseReport, type Standing, standingsOf } from './standing.js';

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
  kind: CaseReport['kind'];
  suite: CaseReport['suite'];
  cases: number;
  verdict: Verdict;
  runs: ComparedRun[];
}

const COMPARABLE: Traits = {
  ...SAME_CASES,
  shards: ({ shard }) => shard,
  // There the seed generates inputs. In a corpus run it only draws the bootstrap.
  seeds: ({ kind, seed }) => kind === 'conformance' && seed,
};

type Pair = [before: Standing, after: Standing];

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

/** Compares each later run with the first, case by case. Throws if they did not run the same cases. */
export function compareReports(reports: readonly NamedReport<Report>[]): RunComparison {
  const all = alike('compare', reports, COMPARABLE);
  const [first] = all;
  if (all.length < 2) throw refusal('compare', 'it takes two reports or more');
  if (first.report.cases.length === 0) throw refusal('compare', `${first.name} has no cases`);
  const base = new Map(standingsOf(first.report).map((standing) => [standing.id, standing]));

  const runs = all.map(({ name, report }, position): ComparedRun => {
    checkComplete('compare', { name, report });
    const standings = standingsOf(report);
    const pairs = standings.map((after): Pair => {
      const before = base.get(after.id);
      if (!before) throw refusal('compare', `${name} has the case ${after.id}, which ${first.name} lacks`);
      return [before, after];
    });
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
  return { comparison: COMPARISON_VERSION, kind, suite, cases: base.size, verdict: verdictOf(reasons), runs };
}
