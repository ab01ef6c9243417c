import type { CorpusReport } from '../corpus/report.js';
import { agrees, isHidden, isProven, type Recalled } from './observed/recall.js';
import type { Observation } from './observed/run.js';
import { works } from './observed/serve.js';
import type { LabelResult } from './written/worker.js';

/** Only in reports of the first release, whose `--verify` called the inferred ports. */
interface CallResult {
  status: 'works' | 'fails' | 'not-inferred';
  detail?: string;
}

export interface OperationResult extends LabelResult {
  call?: CallResult;
}

export interface AppResult {
  name: string;
  status: 'ran' | 'not-run' | 'broken';
  /** For an app that was not run, the command that installs it. */
  install?: string;
  problems: string[];
  /** The labels of its `truth.json`. */
  operations: OperationResult[];
  observation?: Observation;
}

/** A corpus report on the captured pages, with what happened in each app. */
export interface AppsReport extends CorpusReport {
  apps: AppResult[];
  appsSummary: AppsSummary;
}

/** Counts of distinct operations: an id that recurs on several pages of an app is one. */
export interface AppsSummary {
  operations: number;
  destructive: number;
  payments: number;
  readsByPost: number;
  mutationsByGet: number;
  verified: number;
  wrong: number;
  /** Ports that were called, and those of them that worked. */
  called: number;
  worked: number;
  /** With a walk: the operations that it proved, the written labels that it found, and those whose kind it shares. */
  observed?: number;
  found?: number;
  agreed?: number;
}

/** In per cent: the labels that a whole walk must find, the found ones that must agree, and the ports that must work. */
const LEAST = { found: 90, agreed: 95, worked: 95 };

export function tally(labels: readonly Recalled[]): { found: number; agreed: number } {
  return { found: labels.filter(({ found }) => found !== undefined).length, agreed: labels.filter(agrees).length };
}

export function summarizeApps(apps: readonly AppResult[]): AppsSummary {
  const distinct = apps.flatMap(({ operations }) =>
    [...new Set(operations.map(({ id }) => id))].map((id) => operations.filter((result) => result.id === id)),
  );
  const count = (how: 'some' | 'every', test: (result: OperationResult) => boolean): number =>
    distinct.filter((results) => results[how](test)).length;
  const observations = apps.flatMap(({ observation }) => observation ?? []);
  const calls = observations.flatMap((observation) => observation.calls ?? []);
  return {
    operations: distinct.length,
    destructive: count('every', ({ kind }) => kind === 'destructive'),
    payments: count('every', ({ kind }) => kind === 'payment'),
    readsByPost: count('every', ({ kind, method }) => kind === 'read' && method === 'POST'),
    mutationsByGet: count('every', ({ kind, method }) => kind !== 'read' && method === 'GET'),
    verified: count('every', ({ label }) => label === 'verified'),
    wrong: count('some', ({ label }) => label === 'wrong'),
    called: calls.length,
    worked: calls.filter(works).length,
    ...(observations.length > 0 && {
      observed: observations.reduce((sum, { operations }) => sum + operations, 0),
      ...tally(observations.flatMap(({ written }) => written)),
    }),
  };
}

function shortfall(what: string, count: number, total: number, least: number): string[] {
  return 100 * count < least * total ? [`${count} of ${total} ${what}, under ${least}%`] : [];
}

/** The shares are taken over all apps. A walk that the user `bounded` is not blamed for what it did not reach. */
function observationReasons(apps: readonly AppResult[], bounded: boolean): string[] {
  const observations = apps.flatMap(({ name, observation }) => (observation ? { name, ...observation } : []));
  const ofLabels = (['written', 'stored'] as const).flatMap((source) => {
    const all = observations.flatMap(({ name, stopped, [source]: labels }) =>
      labels.map((label) => ({ name, excused: bounded && stopped !== undefined && !isProven(label), ...label })),
    );
    const due = all.filter(({ excused }) => !excused);
    const { found, agreed } = tally(due);
    return [
      ...due
        .filter(isHidden)
        .map(({ name, id, kind }) => `${name}: ${id} is labelled ${kind}, and was observed as a read`),
      ...(due.length === 0 && all.length > 0 ? [`none of the ${all.length} ${source} labels was reached`] : []),
      ...shortfall(`${source} labels were found`, found, due.length, LEAST.found),
      ...shortfall(`${source} labels that were found agree`, agreed, found, LEAST.agreed),
    ];
  });
  // Pages are many and easy, so they must not make up for the operations.
  const calls = observations.flatMap((observation) => observation.calls ?? []);
  const ofCalls = Object.entries({ operations: undefined, pages: true }).flatMap(([what, page]) => {
    const own = calls.filter((call) => call.page === page);
    return shortfall(`served ${what} work`, own.filter(works).length, own.length, LEAST.worked);
  });
  return [...ofLabels, ...ofCalls];
}

/** Why the apps fail a run, whatever the scores are. No baseline excuses these. */
export function appReasons(apps: readonly AppResult[], bounded: boolean): string[] {
  const own = apps.flatMap(({ name, status, install, problems, operations }) => [
    ...(status === 'not-run'
      ? [`${name} was not run: ${problems.join('; ')}. Pass --install, or run: ${install}`]
      : []),
    ...(status === 'broken' ? problems.map((problem) => `${name} is broken: ${problem}`) : []),
    ...operations
      .filter(({ label }) => label === 'wrong')
      .map(({ page, id, detail }) => `${name}: the label of ${page}/${id} is wrong: ${detail}`),
  ]);
  return [...own, ...observationReasons(apps, bounded)];
}
