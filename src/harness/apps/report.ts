import type { CorpusReport } from '../corpus/report.js';
import type { LabelResult } from './written/worker.js';

export interface CallResult {
  /** `not-inferred`: no candidate with a `request` pairs with the operation. */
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
  operations: OperationResult[];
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
  /** Verified operations whose inferred port was called, and those of them that worked. */
  called: number;
  worked: number;
}

export function summarizeApps(apps: readonly AppResult[]): AppsSummary {
  const distinct = apps.flatMap(({ operations }) =>
    [...new Set(operations.map(({ id }) => id))].map((id) => operations.filter((result) => result.id === id)),
  );
  const count = (how: 'some' | 'every', test: (result: OperationResult) => boolean): number =>
    distinct.filter((results) => results[how](test)).length;
  return {
    operations: distinct.length,
    destructive: count('every', ({ kind }) => kind === 'destructive'),
    payments: count('every', ({ kind }) => kind === 'payment'),
    readsByPost: count('every', ({ kind, method }) => kind === 'read' && method === 'POST'),
    mutationsByGet: count('every', ({ kind, method }) => kind !== 'read' && method === 'GET'),
    verified: count('every', ({ label }) => label === 'verified'),
    wrong: count('some', ({ label }) => label === 'wrong'),
    called: count('some', ({ call }) => call !== undefined && call.status !== 'not-inferred'),
    worked: count('every', ({ call }) => call?.status === 'works'),
  };
}

/** Why the apps fail a run, whatever the scores are. No baseline excuses these. */
export function appReasons(apps: readonly AppResult[]): string[] {
  return apps.flatMap(({ name, status, install, problems, operations }) => [
    ...(status === 'not-run'
      ? [`${name} was not run: ${problems.join('; ')}. Pass --install, or run: ${install}`]
      : []),
    ...(status === 'broken' ? problems.map((problem) => `${name} is broken: ${problem}`) : []),
    ...operations
      .filter(({ label }) => label === 'wrong')
      .map(({ page, id, detail }) => `${name}: the label of ${page}/${id} is wrong: ${detail}`),
  ]);
}
