import { applyBaseline, casesReason, type GatedCase, gateReasons } from '../gate/gate.js';
import { verdictOf } from '../report/envelope.js';
import { findingName } from '../score/types.js';
import {
  type CaseResult,
  type CorpusReport,
  FIGURES,
  type FixtureResult,
  type LabelledFigures,
  type LabelledResult,
} from './report.js';
import { labelledFigures, percent, summarizeFixtures, summarizeLabelled, tallyOf } from './summary.js';

/**
 * The mean alone would let one port break while another is mended, and an unsafe port, which has no points left to
 * lose, drop its arguments.
 */
function scoresOf({ strict, argumentScore, ports }: FixtureResult): Record<string, number> {
  const byPort = ports.flatMap(({ expected, score }) => (expected ? [[`port ${expected.id}`, score]] : []));
  return { strict, arguments: argumentScore, ...Object.fromEntries(byPort) };
}

/** Each starts with the name of the score that it lowers. */
function faultsOf({ findings }: FixtureResult): string[] {
  return findings
    .filter(({ unsafe }) => !unsafe)
    .map(
      (finding) =>
        `${finding.port === undefined ? 'strict' : `port ${finding.port}`}: ${findingName({ ...finding, port: undefined })}`,
    )
    .sort();
}

const isMeasured = ({ status }: CaseResult): boolean => status !== 'invalid' && status !== 'crash';

/** A case that gave no measurement is left out, so that no baseline can excuse it. */
export function gatedCases(cases: readonly CaseResult[]): GatedCase[] {
  return cases.filter(isMeasured).map((result) => {
    const { id, status, reason, unsafe } = result;
    const pass = status === 'pass' || status === 'miss';
    return {
      id,
      pass,
      reason,
      unsafe,
      ...(result.type === 'fixture' && { scores: scoresOf(result), faults: faultsOf(result) }),
    };
  });
}

function unmeasured(cases: readonly CaseResult[]): string[] {
  return Object.entries({ invalid: 'could not be read', crash: 'got no answer' }).flatMap(([status, what]) => {
    const ids = cases.filter((result) => result.status === status).map(({ id }) => id);
    return casesReason(ids, what);
  });
}

/** Purpose is not held to the threshold: a panel has none, so an inferrer need not give one. */
function shortfalls(pages: readonly LabelledResult[], figures: LabelledFigures, threshold: number): string[] {
  if (figures.forms === 0) return ['no labelled form has a data field, so nothing was measured'];
  return [...FIGURES.filter((figure) => figure !== 'purpose'), 'endpoints' as const].flatMap((figure) => {
    // The counts decide, since a rounded figure can reach a threshold that they miss.
    const [hits, total] = tallyOf(pages, figure);
    if (total === 0 || (100 * hits) / total >= threshold) return [];
    return `labelled pages: ${figure} is ${percent(hits, total)} (${hits} of ${total}), under ${threshold}`;
  });
}

type Derived = 'verdict' | 'gate' | 'fixtures' | 'labelled' | 'labelledSummary';

/** Derives the figures and the verdict from the cases, for a single run and for merged shards alike. */
export function judgeRun(
  run: Pick<CorpusReport, 'cases' | 'threshold' | 'seed' | 'baseline' | 'stopped'> &
    Partial<Pick<CorpusReport, 'gate'>>,
): Pick<CorpusReport, Derived> {
  const { cases, threshold, seed, baseline: failures = {} } = run;
  const fixtures = cases.filter((result) => result.type === 'fixture');
  const pages = cases.filter((result) => result.type === 'labelled');
  const labelled = pages.length > 0 ? labelledFigures(pages) : undefined;
  const gate = applyBaseline(gatedCases(cases), { failures }, run.gate?.stale);
  return {
    verdict: verdictOf([
      ...gateReasons(
        gate,
        cases.flatMap((result) => (isMeasured(result) ? [] : result.id)),
      ),
      ...(run.stopped ? [run.stopped] : []),
      ...unmeasured(cases),
      ...(labelled ? shortfalls(pages, labelled, threshold) : []),
      ...(cases.length === 0 ? ['no case ran'] : []),
    ]),
    gate,
    ...(fixtures.length > 0 && { fixtures: summarizeFixtures(fixtures, seed) }),
    ...(labelled && { labelled, labelledSummary: summarizeLabelled(pages, seed) }),
  };
}
