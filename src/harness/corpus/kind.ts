import type { CaseMeasure, CaseRuns, ReportKind } from '../report/kind.js';
import type { Observation } from '../statistics/bootstrap.js';
import { type CaseResult, type CorpusReport, FIGURES } from './report.js';
import { judgeRun } from './verdict.js';
import { corpusView } from './view.js';

function figuresOf(result: CaseResult): [string, Observation][] {
  const { site } = result;
  if (result.type === 'invalid') return [];
  if (result.type === 'fixture') {
    return [
      ['strict', { site, sum: result.strict, count: 1 }],
      ['arguments', { site, sum: result.argumentScore, count: 1 }],
    ];
  }
  return FIGURES.map((figure) => {
    const [hits, count] = result.tallies[figure];
    return [figure, { site, sum: 100 * hits, count }];
  });
}

/** A case's group comes from its truth, so that it is the same in every run. */
function groupOf(result: CaseResult): string {
  if (result.type === 'fixture') return result.tags[0] ?? 'fixtures';
  return result.type === 'labelled' ? (result.forms[0]?.type ?? 'labelled pages') : 'unreadable';
}

function measureOf(result: CaseResult): CaseMeasure {
  const { id, status, reason, unsafe } = result;
  const measured = status !== 'crash' && status !== 'invalid';
  return { id, path: [groupOf(result)], status, reason, unsafe, measured, figures: new Map(figuresOf(result)) };
}

/** Cases were dealt out in turn, so taking them in turn restores the order of a single run. */
function mergeCorpus(shards: readonly [CorpusReport, ...CorpusReport[]]): CorpusReport {
  const { shard: _shard, program: _program, cases: _cases, ...first } = shards[0];
  const cases = Array.from(
    { length: first.total },
    (_, position) => shards[position % shards.length]?.cases[Math.floor(position / shards.length)] as CaseResult,
  );
  return { ...first, ...judgeRun({ ...first, cases }), cases };
}

export const corpusRuns: CaseRuns<CorpusReport> = {
  measures: ({ cases }) => cases.map(measureOf),
  planned: ({ total }) => total,
  comparable: { thresholds: ({ threshold }) => threshold },
  merge: mergeCorpus,
};

export const corpusKind: ReportKind<CorpusReport> = { view: corpusView, runs: corpusRuns };
