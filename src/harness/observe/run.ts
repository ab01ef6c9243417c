import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { SubjectOptions } from '../../effects/index.js';
import { normalizeOrigin, normalizePanel, type Panel } from '../../hardwire/format/index.js';
import { PortproofError } from '../../platform/error.js';
import { checkWritable, formatJson, writeTextFile } from '../../platform/files.js';
import { JSON_LIMITS } from '../../platform/json-text.js';
import { VERSION } from '../../platform/package.js';
import { watchProgram } from '../adapter/program-files.js';
import { readJsonFile } from '../documents/json-file.js';
import { type BaselineFlags, openBaseline } from '../gate/known-failures.js';
import { reportEnvelope, type Shard, verdictOf } from '../report/envelope.js';
import { ORIGIN } from './browser/view.js';
import { type Explored, explore, type Progress } from './explore.js';
import { Journal } from './journal.js';
import { type Sorted, sortFindings } from './result/cases.js';
import { writeFixtures } from './result/fixtures.js';
import { inferredPayments, panelOf, sendsNothing } from './result/panel.js';
import { DIED, type Findings, OBSERVE_SUITE, type ObserveReport } from './result/report.js';
import { gatedCases, gateId, type Judged, judged, reasonsOf, withoutProof } from './result/verdict.js';
import { parseSignIn } from './trial/sign-in.js';
import { isDealtTo } from './walk/walk.js';

export const DEFAULT_BUDGET = 2000;

export interface ObserveOptions extends SubjectOptions, BaselineFlags {
  /** As `/login?user=ada&password=$PASSWORD`, where `$NAME` comes from the environment. */
  signIn?: string;
  /** Paths that no link leads to. */
  page?: string[];
  /** The path of a panel to hold against the app. */
  panel?: string;
  writePanel?: string;
  writeBindings?: string;
  writeCorpus?: string;
  /** The written panel's origin. Default: that of `panel`, or `http://localhost`. */
  origin?: string;
  /** The most trials. Default: 2000. */
  budget?: number;
  /** The most seconds. */
  maxTime?: number;
  /** Copies of the app, each with a browser. Default: 1. */
  jobs?: number;
  shard?: Shard;
  /** The path of a journal, from which an unfinished run goes on. */
  resume?: string;
  /** Ends the walk early, with a report of what it has. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** The app died, or the run broke, after the walk had begun. What it had found is in `report`. */
export class ObserveFault extends PortproofError {
  readonly report: ObserveReport;

  constructor({ code, message, hint }: PortproofError, report: ObserveReport) {
    super(code, message, { hint });
    this.report = report;
  }
}

const usage = (message: string): PortproofError => new PortproofError('portproof_usage', message);

async function checkOptions(options: ObserveOptions): Promise<void> {
  const { writePanel, writeBindings, writeCorpus, resume, shard, page = [], origin, updateBaseline, state } = options;
  if (shard && (writePanel ?? writeBindings ?? writeCorpus ?? updateBaseline))
    throw usage('a shard sees only a part of the app, so it cannot write a panel, bindings, a corpus or a baseline');
  for (const path of page)
    if (!/^\/(?!\/)/.test(path)) throw usage(`--page takes a path, such as /admin, and not ${path}`);
  if (origin !== undefined) normalizeOrigin(origin);
  const files = [writePanel, writeBindings, resume, writeCorpus && join(writeCorpus, 'page.html')].filter(
    (path) => path !== undefined,
  );
  if (new Set(files.map((path) => resolve(path))).size < files.length) throw usage('two outputs name one file');
  for (const path of files) {
    if (state !== undefined && resolve(path).startsWith(`${resolve(state)}/`))
      throw usage(`${path} is inside --state, which never changes`);
    await checkWritable(path);
  }
}

/** The names, sizes and times of a seed's files. */
function stampOf(folder: string | undefined): unknown {
  const names =
    folder === undefined
      ? []
      : readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return names
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => [path, statSync(path).size, statSync(path).mtimeMs]);
}

function findingsOf({ conditions, trials, stopped }: Explored, sorted: Sorted, shard: Shard | undefined): Findings {
  const casesOf = (own: boolean): Findings['cases'] =>
    sorted.cases.filter(({ courses: [key = ''] }) => isDealtTo(key, shard) === own).map(({ target }) => target);
  const { unreached, maps } = sorted;
  const cases = conditions.stateChanged || shard ? casesOf(true) : withoutProof(casesOf(true));
  return {
    conditions,
    trials,
    stopped,
    cases,
    ...(shard && { others: casesOf(false) }),
    pages: sorted.pages.map(({ target }) => target),
    unreached,
    maps,
  };
}

/** Resolves to the ids of the operations that the written panel lacks. */
async function writeFiles(
  options: ObserveOptions,
  explored: Explored,
  sorted: Sorted,
  { cases, panel }: Judged,
): Promise<string[]> {
  const { writePanel, writeBindings, writeCorpus, origin = panel?.origin } = options;
  if ((writePanel ?? writeBindings ?? writeCorpus) === undefined) return [];
  const all = sorted.cases.map((one, at) => ({ ...one, target: cases[at] ?? one.target }));
  const declared = new Set(panel?.ports.filter(({ kind }) => kind === 'payment').map(({ id }) => id));
  const payments = await inferredPayments(all);
  for (const { id, ports = [] } of cases) if (ports.some((port) => declared.has(port))) payments.add(id);
  if (writeCorpus !== undefined) await writeFixtures(writeCorpus, explored.atlas.captured, all, payments);

  const callable = all.filter(({ target }) => !sendsNothing(target));
  const bound = panelOf([...callable, ...sorted.pages], payments, {
    origin,
    title: panel?.title,
    signIn: explored.signInPage,
  });
  // A walk that broke off must not replace what a whole one wrote.
  const brokeOff = explored.stopped === 'interrupted' || explored.stopped === 'deaths';
  const keeps = brokeOff && [writePanel, writeBindings].some((path) => path !== undefined && existsSync(path));
  if (keeps) return [];
  if (bound && writePanel !== undefined) await writeTextFile(writePanel, formatJson(bound.panel));
  if (bound && writeBindings !== undefined) await writeTextFile(writeBindings, formatJson(bound.bindings));
  return (writePanel ?? writeBindings) === undefined ? [] : (bound?.lacking ?? []);
}

/**
 * Starts an app on a copy of its seed, presses what it offers in Chromium, and reports what each press did to the
 * stored state.
 *
 * @throws a `PortproofError` if the walk cannot begin, and an `ObserveFault` if the app dies or the run breaks later.
 */
export async function observe(options: ObserveOptions): Promise<ObserveReport> {
  const { start, shard, resume, page = [], jobs = 1, budget = DEFAULT_BUDGET, maxTime = Infinity, signal } = options;
  const signIn = options.signIn === undefined ? undefined : parseSignIn(options.signIn, process.env);
  await checkOptions(options);
  const panel: Panel | undefined =
    options.panel === undefined ? undefined : normalizePanel(await readJsonFile(options.panel, JSON_LIMITS.message));
  const known = await openBaseline(OBSERVE_SUITE, options);
  const secrets = [
    ...(options.secrets ?? []),
    ...(signIn?.pairs ?? []).filter(({ secret }) => secret).map(({ value }) => value),
  ];
  const implementation = secrets.reduce(
    (text, secret) => (secret.length > 5 ? text.replaceAll(secret, '[secret]') : text),
    start,
  );
  const program = watchProgram(start);
  const { env, dump, ignore } = options;
  const run = [
    VERSION,
    implementation,
    program(),
    env,
    dump,
    ignore,
    signIn?.pairs.filter(({ secret }) => !secret),
    shard,
  ];

  const explored = await explore({
    subject: { ...options, secrets },
    signIn,
    pages: page.map((path) => ORIGIN + path),
    jobs,
    budget,
    deadline: Date.now() + 1000 * maxTime,
    shard,
    signal,
    openJournal: async () =>
      resume === undefined
        ? undefined
        : Journal.open(resume, [run, stampOf(options.state && resolve(options.cwd ?? '.', options.state))]),
    onProgress: (progress) => options.onProgress?.(progress),
  });
  const sorted = sortFindings(explored.atlas);
  const findings = findingsOf(explored, sorted, shard);
  const result = judged(findings, panel);
  const notInPanel = await writeFiles(options, explored, sorted, result);
  const { baseline, gate } = await known.settle(
    gatedCases(result, findings.stopped),
    () => !shard && !findings.stopped,
  );

  const digest = `sha256:${createHash('sha256').update(OBSERVE_SUITE).digest('hex')}`;
  const verdict = verdictOf(reasonsOf(findings, result, gate));
  const envelope = {
    kind: 'observe',
    implementation,
    suite: { name: OBSERVE_SUITE, version: '1', digest },
    seed: 0,
    verdict,
  } as const;
  const report: ObserveReport = {
    ...reportEnvelope({ ...envelope, ...(shard && { shard, program: program() }) }),
    ...findings,
    ...result,
    ...(notInPanel.length > 0 && { notInPanel }),
    baseline,
    gate,
  };
  const { fault } = explored;
  const excused =
    !findings.stopped &&
    result.cases.every((one) => one.reason !== DIED || gate.known.includes(gateId(one, result))) &&
    gate.known.length > 0;
  if (fault === undefined || signal?.aborted || excused) return report;
  if (!(fault instanceof PortproofError)) throw fault;
  throw new ObserveFault(fault, {
    ...report,
    verdict: verdictOf([fault.message.split(/\. Its|\n/, 1).join(), ...verdict.reasons]),
  });
}
