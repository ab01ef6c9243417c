import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf } from '../../platform/error.js';
import { showProgress } from '../../platform/progress.js';
import type { App } from './app.js';
import { install, installCommand, missingNeeds } from './packages.js';
import type { Recipe } from './recipe.js';
import type { AppResult } from './report.js';
import { seedApp } from './seed.js';
import { runWritten } from './written/run.js';

export interface AppOptions {
  cache: string;
  install?: boolean;
  verify?: boolean;
  sandbox?: boolean;
}

type Ran = AppResult & { fixtures: string[] };

/** The recipe's packages and the harness's own. */
function requirements({ packages, needs }: Recipe, { sandbox }: AppOptions): Pick<Recipe, 'packages' | 'needs'> {
  if (sandbox === false) return { packages, needs };
  return { packages: { ...packages, debian: [...(packages.debian ?? []), 'bubblewrap'] }, needs: [...needs, 'bwrap'] };
}

/** Starts one app, captures its pages as fixtures and, if asked, verifies its labels. */
export async function runApp(app: App, options: AppOptions): Promise<Ran> {
  const { name, recipe, written } = app;
  const [prefix, pages, home] = ['programs', 'pages', 'runs'].map((part) => resolve(options.cache, part, name)) as [
    string,
    string,
    string,
  ];
  const nothing = { name, operations: [], fixtures: [] };
  const { packages, needs } = requirements(recipe, options);
  const command = installCommand(packages, prefix);
  if (options.install && missingNeeds(needs, prefix).length > 0) install(command);
  const missing = missingNeeds(needs, prefix);
  if (missing.length > 0)
    return { ...nothing, status: 'not-run', install: command, problems: [`missing ${missing.join(', ')}`] };

  try {
    showProgress(`${name}: seeding`);
    await rm(pages, { recursive: true, force: true });
    const { subject, signIn, password } = await seedApp(app, { home, prefix, sandbox: options.sandbox });
    if (!written) throw new Error('it has no labels');
    const account = { signIn, password, signedIn: recipe.signedIn };
    const ran = await runWritten({ name, ...written }, { subject, account, pages, verify: options.verify ?? false });
    return { name, status: ran.problems.length > 0 ? 'broken' : 'ran', ...ran };
  } catch (error) {
    return { ...nothing, status: 'broken', problems: [messageOf(error)] };
  }
}
