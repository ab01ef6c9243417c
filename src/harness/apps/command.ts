import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { ProcessAdapter } from '../adapter/adapter.js';
import { resolveImplementation } from '../adapter/implementation.js';
import type { AdapterOptions } from '../cli/options.js';
import { emitReport, type OutputOptions } from '../cli/output.js';
import { showProgress } from '../cli/progress.js';
import { runCorpus } from '../corpus/run.js';
import { gatedCases, judgeRun } from '../corpus/verdict.js';
import { PortproofError } from '../error.js';
import { readBaseline, updateBaseline } from '../gate/baseline.js';
import { packagePath } from '../package.js';
import { verdictOf } from '../report/envelope.js';
import { type App, loadApps } from './app.js';
import { type AppResult, type AppsReport, appReasons, summarizeApps } from './report.js';
import { type AppOptions, runApp } from './run-app.js';
import { appsText } from './text.js';

const SUITE = 'apps';

export interface AppsFlags extends Omit<AdapterOptions, 'jobs' | 'shard'>, OutputOptions, AppOptions {
  failUnder?: number;
  /** False for `--no-baseline`. */
  baseline?: string | false;
  updateBaseline?: boolean;
}

/** The shipped baseline lists what the reference gets wrong in the shipped apps, and excuses nothing else. */
function baselinePath(apps: readonly App[], { baseline, impl, module }: AppsFlags): string | undefined {
  if (baseline !== undefined) return baseline === false ? undefined : baseline;
  const shipped = apps.every(({ bundled }) => bundled) && impl === undefined && module === undefined;
  return shipped ? packagePath('reports', 'apps.baseline.json') : undefined;
}

/** Each capture has its own port and tokens, so two runs are comparable when their labels are the same. */
function digestOf(apps: readonly App[]): string {
  const labels = apps.map((app) => [app.name, app.truth, app.arguments]);
  return `sha256:${createHash('sha256').update(JSON.stringify(labels)).digest('hex')}`;
}

/** Runs `portproof apps`, and resolves to whether it passed. */
export async function appsCommand(choices: readonly string[], flags: AppsFlags): Promise<boolean> {
  const chosen = await loadApps(choices);
  const path = baselinePath(chosen, flags);
  const updating = flags.updateBaseline;
  if (path === undefined && updating) throw new PortproofError('portproof_usage', '--update-baseline needs --baseline');
  const baseline = path === undefined || (updating && !existsSync(path)) ? undefined : await readBaseline(path, SUITE);

  const adapter = new ProcessAdapter(resolveImplementation(flags), flags.timeout);
  const [apps, paths]: [AppResult[], string[]] = [[], []];
  try {
    for (const app of chosen) {
      const { fixtures, ...result } = await runApp(app, adapter, flags);
      apps.push(result);
      paths.push(...fixtures);
    }
  } finally {
    adapter.close();
    showProgress('');
  }

  let scored = await runCorpus({ ...flags, paths, suite: SUITE, threshold: flags.failUnder, baseline });
  if (path !== undefined && updating) {
    const { failures } = await updateBaseline(path, SUITE, gatedCases(scored.cases), baseline);
    scored = { ...scored, baseline: failures, ...judgeRun({ ...scored, baseline: failures }) };
  }
  const report: AppsReport = {
    ...scored,
    suite: { ...scored.suite, digest: digestOf(chosen.filter((_, index) => apps[index]?.status === 'ran')) },
    verdict: verdictOf([...appReasons(apps), ...scored.verdict.reasons]),
    appsSummary: summarizeApps(apps),
    apps,
  };
  await emitReport(report, flags, appsText);
  return report.verdict.pass;
}
