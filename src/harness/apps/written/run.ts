import { type SubjectOptions, startWorker } from '../../../effects/index.js';
import { messageOf } from '../../../platform/error.js';
import { showProgress } from '../../../platform/progress.js';
import type { Label } from '../observed/labels.js';
import { writeFixture } from './capture.js';
import type { Account } from './live-app.js';
import { labelsOn } from './sought.js';
import type { WrittenLabels } from './truth.js';
import type { Visited } from './worker.js';

interface WrittenOptions {
  subject: SubjectOptions;
  account: Account;
  /** The folder for the fixtures. */
  pages: string;
  verify: boolean;
}

/** Captures the pages of a `truth.json` as fixtures and, if asked, verifies its labels. */
export async function runWritten(
  app: WrittenLabels & { name: string },
  { subject, account, pages, verify }: WrittenOptions,
): Promise<Omit<Visited, 'pages'> & { fixtures: string[]; labels: Label[] }> {
  const worker = await startWorker<typeof import('./worker.js')>(new URL('./worker.js', import.meta.url), subject, {
    onMessage: (page) => showProgress(`${app.name}: ${page}`),
  });
  const visited = await worker.call('visitPages', app.truth, account, verify).finally(() => worker.close());
  const { operations, problems } = visited;
  const fixtures: string[] = [];
  for (const [name, page] of Object.entries(visited.pages)) {
    await writeFixture(pages, app, name, page).then(
      (fixture) => fixtures.push(fixture),
      (error: unknown) => problems.push(`page ${name}: ${messageOf(error)}`),
    );
  }
  const labels = Object.entries(visited.pages).flatMap(([name, page]) => labelsOn(app.truth, name, page));
  const firsts = labels.filter((label) => labels.find(({ id }) => id === label.id) === label);
  return { operations, problems, fixtures, labels: firsts };
}
