import { createHash } from 'node:crypto';
import { PortproofError } from '../../../platform/error.js';
import { showProgress } from '../../../platform/progress.js';
import { type App, loadApps } from '../../apps/app.js';
import { APPS_SUITE } from '../../apps/kind.js';
import { type AppResult, type AppsReport, appReasons, summarizeApps } from '../../apps/report.js';
import { type AppOptions, asksToObserve, runApp } from '../../apps/run-app.js';
import { type BaselineFlags, knownFailures } from '../../corpus/known-failures.js';
import { runCorpus } from '../../corpus/run.js';
import { verdictOf } from '../../report/envelope.js';
import type { AdapterOptions } from '../io/options.js';
import { emitReport, type OutputOptions } from '../io/output.js';

export interface AppsFlags extends Omit<AdapterOptions, 'jobs' | 'shard'>, OutputOptions, AppOptions, BaselineFlags {
  failUnder?: number;
}

/** Each capture has its own port and tokens, so two runs are comparable when their labels are the same. */
function digestOf(apps: readonly App[]): string {
  const labels = apps.map((app) => [app.name, app.written?.truth, app.written?.arguments]);
  return `sha256:${createHash('sha256').update(JSON.stringify(labels)).digest('hex')}`;
}

/** Runs `portproof apps`, and resolves to whether it passed. */
export async function appsCommand(choices: readonly string[], flags: AppsFlags): Promise<boolean> {
  const loaded = await loadApps(choices);
  // A walk takes long, so an app that needs one runs only on request.
  const chosen = loaded.filter(({ written }) => written || choices.length > 0 || asksToObserve(flags));
  const scoring = chosen.some(({ written }) => written);
  if (!scoring && flags.failUnder !== undefined) {
    throw new PortproofError(
      'portproof_usage',
      '--fail-under holds for the pages of a truth.json, and no app has one',
      {
        hint: `Run portproof corpus on ${flags.cache}/observed/APP/pages.`,
      },
    );
  }
  const { baseline, settle } = await knownFailures(
    APPS_SUITE,
    chosen.every(({ bundled }) => bundled),
    flags,
  );

  const [apps, paths]: [AppResult[], string[]] = [[], []];
  try {
    for (const app of chosen) {
      const { fixtures, ...result } = await runApp(app, flags);
      apps.push(result);
      paths.push(...fixtures);
    }
  } finally {
    showProgress('');
  }

  const whole = chosen.filter((_, index) => apps[index]?.status === 'ran');
  const scored = await settle(
    await runCorpus({ ...flags, paths, suite: APPS_SUITE, threshold: flags.failUnder, baseline }),
    { isGone: (id) => whole.some(({ name }) => id.startsWith(`${name}-`)) },
  );
  const report: AppsReport = {
    ...scored,
    suite: { ...scored.suite, digest: digestOf(whole) },
    verdict: verdictOf([
      ...appReasons(apps, (flags.budget ?? flags.maxTime) !== undefined),
      ...(scoring ? scored.verdict.reasons : []),
    ]),
    appsSummary: summarizeApps(apps),
    apps,
  };
  await emitReport(report, flags);
  return report.verdict.pass;
}
