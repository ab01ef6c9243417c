import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '../../platform/error.js';
import { VERSION } from '../../platform/package.js';
import { showProgress } from '../../platform/progress.js';
import type { App } from './app.js';
import { type Label, writeLabels } from './observed/labels.js';
import { type ObservationOptions, runObserved } from './observed/run.js';
import { install, installCommand, missingNeeds } from './packages.js';
import type { Recipe } from './recipe.js';
import type { AppResult } from './report.js';
import { seedApp } from './seed.js';
import { runWritten } from './written/run.js';

export interface AppOptions extends Omit<ObservationOptions, 'home'> {
  cache: string;
  install?: boolean;
  verify?: boolean;
  observe?: boolean;
  updateLabels?: boolean;
  resume?: boolean;
  sandbox?: boolean;
}

type Ran = AppResult & { fixtures: string[] };

export const asksToObserve = ({ observe, serve, updateLabels }: AppOptions): boolean =>
  Boolean(observe || serve || updateLabels);
const isObserved = ({ written }: App, options: AppOptions): boolean => !written || asksToObserve(options);

/** The recipe's packages and the harness's own. */
function requirements(app: App, options: AppOptions): Pick<Recipe, 'packages' | 'needs'> {
  const own = Object.entries({
    ...(options.sandbox !== false && { bubblewrap: 'bwrap' }),
    ...(isObserved(app, options) && !process.env.CHROMEDRIVER && { 'chromium-driver': 'chromedriver' }),
  });
  const { packages, needs } = app.recipe;
  const debian = [...(packages.debian ?? []), ...own.map(([name]) => name)];
  return {
    packages: { ...packages, ...(debian.length > 0 && { debian }) },
    needs: [...needs, ...own.map(([, program]) => program)],
  };
}

async function runInstalled(app: App, prefix: string, options: AppOptions): Promise<Ran> {
  const { name, folder, recipe, written } = app;
  const { cache, sandbox, resume, verify = false } = options;
  const observed = isObserved(app, options);
  // A walk takes long, so a run without one leaves its seed and its files alone.
  const [pages, home] = [resolve(cache, 'pages', name), resolve(cache, observed ? 'observed' : 'seeded', name)];
  showProgress(`${name}: seeding`);
  await rm(pages, { recursive: true, force: true });
  const seeded = await seedApp(app, { home, prefix, sandbox, resume });
  const { subject, ...signIn } = seeded;
  const account = { ...signIn, signedIn: recipe.signedIn };
  const { labels, ...ran } = written
    ? await runWritten({ name, ...written }, { subject: { ...subject, ignore: recipe.ignore }, account, pages, verify })
    : { labels: [] as Label[], operations: [], problems: [], fixtures: [] };
  const result: Ran = { name, status: ran.problems.length > 0 ? 'broken' : 'ran', ...ran };
  if (!observed) return result;

  const known = { written: labels, stored: options.updateLabels ? [] : app.stored };
  const { observation, labels: proven } = await runObserved(seeded, known, { ...options, home });
  if (proven.length === 0)
    return { ...result, status: 'broken', problems: [...ran.problems, 'the walk proved no operation'] };
  const made = `By portproof observe ${VERSION}, in ${observation.stopped ? 'part of a' : 'a whole'} walk. Not reviewed.`;
  if (options.updateLabels) await writeLabels(join(folder, 'observed.json'), made, proven);
  return { ...result, observation };
}

/** Seeds and starts one app, and does with it what the options ask. */
export async function runApp(app: App, options: AppOptions): Promise<Ran> {
  const prefix = resolve(options.cache, 'programs', app.name);
  const nothing = { name: app.name, operations: [], fixtures: [] };
  const { packages, needs } = requirements(app, options);
  const command = installCommand(packages, prefix);
  if (options.install && missingNeeds(needs, prefix).length > 0) install(command);
  const missing = missingNeeds(needs, prefix);
  if (missing.length > 0)
    return { ...nothing, status: 'not-run', install: command, problems: [`missing ${missing.join(', ')}`] };
  return runInstalled(app, prefix, options).catch((error) => ({
    ...nothing,
    status: 'broken',
    problems: [messageOf(error)],
  }));
}
