import { mergeConditions } from '../../../effects/index.js';
import { groupBy } from '../../../hardwire/bindings/group.js';
import type { Panel } from '../../../hardwire/format/index.js';
import { applyBaseline, casesReason, type Gate, type GatedCase, gateReasons } from '../../gate/gate.js';
import { verdictOf } from '../../report/envelope.js';
import { judgePorts } from './ports.js';
import {
  DIED,
  type Findings,
  OBSERVED,
  type ObserveCase,
  type ObserveReport,
  withDistinctIds,
  worstFirst,
} from './report.js';

/** The id under which a baseline accepts that the budget ends the walk. */
export const UNFINISHED = 'unfinished-walk';

const NOT_ALL_TRIED = 'not everything was tried, so the panel may lack a mutation';

export type Judged = Pick<ObserveReport, 'cases' | 'panel' | 'ports' | 'summary'>;

/** A shard answers only for the ports of its own operations. */
export function judged({ cases, others, pages }: Findings, panel: Panel | undefined): Judged {
  const counts = OBSERVED.map((kind) => [kind, cases.filter(({ observed }) => observed === kind).length]);
  const summary = { operations: cases.length, ...Object.fromEntries(counts) };
  if (!panel) return { cases, summary };
  const whole = judgePorts(panel, [...cases, ...(others ?? [])], pages);
  const own = new Set(cases.map(({ id }) => id));
  const ports = whole.ports.filter(
    (port) => !others || (port.cases.length > 0 && port.cases.every((id) => own.has(id))),
  );
  return { cases: whole.cases.slice(0, cases.length), summary, panel, ports };
}

/** A baseline's id for an operation, which a port of another operation may have taken. */
export function gateId({ id }: ObserveCase, { ports = [] }: Pick<Judged, 'ports'>): string {
  return ports.some((port) => port.id === id) ? `${id} (operation)` : id;
}

export function gatedCases(result: Judged, stopped: Findings['stopped']): GatedCase[] {
  const { cases, ports } = result;
  // A shard may be dealt a form that only another one can reach.
  const unfinished = stopped === 'budget' || (!stopped && cases.some(({ trials }) => trials === 0));
  const failing = cases.filter(({ status, reason }) => status === 'missing' || reason === DIED);
  return [
    ...(ports ?? []).map(({ id, status, reason, observed }) => ({
      id,
      pass: status === 'pass',
      reason,
      status,
      unsafe: status === 'contradicted' ? [`kind-lowered = ${observed}`] : [],
    })),
    ...failing.map((one) => ({
      id: gateId(one, result),
      pass: false,
      reason: one.reason ?? `“${one.label}” on ${one.page} has no port`,
      status: one.reason === DIED ? 'died' : `missing ${one.observed}`,
    })),
    ...(ports && unfinished ? [{ id: UNFINISHED, pass: false, reason: NOT_ALL_TRIED }] : []),
  ];
}

/** Why a run fails, worst first. */
export function reasonsOf({ conditions, stopped, others }: Findings, result: Judged, gate: Gate): string[] {
  const failing = new Set([...gate.newUnsafe, ...gate.newFailures]);
  const idsOf = (wanted: RegExp): string[] =>
    gatedCases(result, stopped)
      .filter(({ id, status = '' }) => failing.has(id) && wanted.test(status))
      .map(({ id }) => id);
  return [
    ...(stopped === 'interrupted' ? ['the run was interrupted'] : []),
    ...(stopped === 'deaths' ? ['the app kept dying'] : []),
    ...(conditions.stateChanged || others
      ? []
      : ['nothing ever changed under $STATE, so this run proves nothing: does the app keep its data there?']),
    ...casesReason(idsOf(/^contradicted/), 'contradicted'),
    ...casesReason(idsOf(/^missing/), 'that the panel lacks'),
    ...casesReason(idsOf(/^unproven/), 'unproven'),
    ...casesReason(idsOf(/^died/), 'in which the app died'),
    ...(failing.has(UNFINISHED) ? [NOT_ALL_TRIED] : []),
    ...gateReasons({ ...gate, newUnsafe: [], newFailures: [] }),
  ];
}

/** Where nothing ever changed, a lack of change shows nothing. */
export function withoutProof(cases: ObserveCase[]): ObserveCase[] {
  const reason = 'nothing ever changed under $STATE, so a lack of change shows nothing';
  return cases.map((one) => (one.observed === 'read' ? { ...one, observed: 'unproven', reason } : one));
}

export function mergeObserve(shards: readonly [ObserveReport, ...ObserveReport[]]): ObserveReport {
  const [{ shard: _, others: __, program: ___, ...first }] = shards;
  const firstOfEach = <T>(items: T[], keyOf: (item: T) => string): T[] =>
    groupBy(items, keyOf).map(([one]) => one as T);
  const all = [...shards.flatMap(({ cases }) => cases), ...shards.flatMap(({ others = [] }) => others)];
  // A shard that left an operation to its owner has nothing to say of it.
  const tried = all.toSorted((a, b) => Number(a.trials === 0) - Number(b.trials === 0) || worstFirst(a, b));
  const taken = new Set<string>();
  const conditions = mergeConditions(shards.map((one) => one.conditions));
  const cases = withDistinctIds(firstOfEach(tried, ({ key }) => key).sort(worstFirst), taken);
  const findings: Findings = {
    conditions,
    trials: shards.reduce((sum, { trials }) => sum + trials, 0),
    stopped: shards.find(({ stopped }) => stopped)?.stopped,
    cases: conditions.stateChanged ? cases : withoutProof(cases),
    pages: withDistinctIds(
      firstOfEach(
        shards.flatMap(({ pages }) => pages),
        ({ key }) => key,
      ),
      taken,
    ),
    unreached: firstOfEach(
      shards.flatMap(({ unreached }) => unreached),
      ({ address, label }) => `${address} ${label}`,
    ),
    maps: firstOfEach(
      shards.flatMap(({ maps }) => maps),
      ({ marks }) => [...new Set(marks.map(({ key }) => key))].sort().join(),
    ),
  };
  const result = judged(findings, first.panel);
  const gated = gatedCases(result, findings.stopped);
  const stale = findings.stopped
    ? []
    : Object.keys(first.baseline?.failures ?? {}).filter((id) => !gated.some((one) => one.id === id));
  const gate = applyBaseline(gated, first.baseline, stale);
  return { ...first, ...findings, ...result, gate, verdict: verdictOf(reasonsOf(findings, result, gate)) };
}
