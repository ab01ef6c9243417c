import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf } from '../../platform/error.js';
import { freePort } from '../../platform/free-port.js';
import { showProgress } from '../../platform/progress.js';
import type { Adapter } from '../adapter/adapter.js';
import type { App } from './app.js';
import { callInferred } from './call.js';
import { writeFixture } from './capture.js';
import { LiveApp, type Visit } from './live-app.js';
import type { Operation } from './operations.js';
import { install, installCommand, missingNeeds } from './packages.js';
import type { AppResult, OperationResult } from './report.js';
import { Site } from './site.js';
import type { OperationLabel } from './truth.js';
import { contradiction, observe, touchedBy } from './verify.js';

export interface AppOptions {
  cache: string;
  install?: boolean;
  verify?: boolean;
}

type Check = Pick<OperationResult, 'label' | 'detail' | 'changed' | 'call'>;

async function check(live: LiveApp, adapter: Adapter, name: string, { id, label }: Operation): Promise<Check> {
  if (label.unverified !== undefined) return { label: 'unverified', detail: label.unverified };
  // Tokens and ids may differ from one visit to the next, so each submission has its own.
  const revisit = async (): Promise<{ name: string; visit: Visit; operation: Operation }> => {
    const visit = await live.visit(name);
    const operation = visit.operations.find((found) => found.id === id);
    if (!operation) throw new Error(`${id} is not on the page the second time`);
    return { name, visit, operation };
  };
  const { visit, operation } = await revisit();
  const effect = await observe(live, visit, label, live.submission(operation));
  const detail = contradiction(label, effect, operation.button.method);
  const changed = touchedBy(effect);
  if (detail !== undefined) return { label: 'wrong', detail, changed };
  return { label: 'verified', changed, call: await callInferred(adapter, live, await revisit(), effect) };
}

/** Starts one app, captures its pages as fixtures and, if asked, verifies its labels. */
export async function runApp(
  app: App,
  adapter: Adapter,
  options: AppOptions,
): Promise<AppResult & { fixtures: string[] }> {
  const { name, recipe, truth } = app;
  const prefix = resolve(options.cache, 'programs', name);
  const pages = resolve(options.cache, 'pages', name);
  const command = installCommand(recipe.packages, prefix);
  if (options.install && missingNeeds(recipe.needs, prefix).length > 0) install(command);
  const missing = missingNeeds(recipe.needs, prefix);
  if (missing.length > 0) {
    const problems = [`missing ${missing.join(', ')}`];
    return { name, status: 'not-run', install: command, problems, operations: [], fixtures: [] };
  }

  const [problems, fixtures, operations]: [string[], string[], OperationResult[]] = [[], [], []];
  const seen = new Set<OperationLabel>();
  const live = new LiveApp(app, new Site(await freePort(), prefix));
  const runPage = async (page: string): Promise<void> => {
    showProgress(`${name}: ${page}`);
    const visit = await live.visit(page);
    fixtures.push(await writeFixture(pages, app, page, visit));
    for (const operation of visit.operations.filter(({ label }) => !seen.has(label))) {
      const { id, label, button } = operation;
      seen.add(label);
      const checked: Check = options.verify ? await check(live, adapter, page, operation) : { label: 'unchecked' };
      operations.push({ page, id, kind: label.kind, method: button.method, reason: label.reason, ...checked });
    }
  };
  try {
    showProgress(`${name}: starting`);
    await rm(pages, { recursive: true, force: true });
    await live.start();
    for (const page of Object.keys(truth.pages)) {
      await runPage(page).catch((error: unknown) => problems.push(`page ${page}: ${messageOf(error)}`));
    }
    const shared = Object.values(truth.everywhere ?? {}).flatMap((form) => Object.entries(form.operations ?? {}));
    problems.push(...shared.flatMap(([id, label]) => (seen.has(label) ? [] : `${id} is on no page`)));
  } catch (error) {
    problems.push(messageOf(error));
  } finally {
    live.site.stop();
  }
  return { name, status: problems.length > 0 ? 'broken' : 'ran', problems, operations, fixtures };
}
