// Runs in a worker, beside the app.
import { Subject, tellParent } from '../../../effects/index.js';
import type { Kind } from '../../../hardwire/format/types.js';
import { messageOf } from '../../../platform/error.js';
import { type Account, LiveApp } from './live-app.js';
import type { Operation } from './operations.js';
import type { Page } from './session.js';
import type { OperationLabel, Truth } from './truth.js';
import { contradiction, submit, touchedBy } from './verify.js';

export interface LabelResult {
  page: string;
  id: string;
  kind: Kind;
  method: string;
  reason?: string;
  /**
   * - `unchecked`: the run had no `--verify`.
   * - `unverified`: the label says why it is never submitted.
   * - `wrong`: the app did not bear the label out.
   */
  label: 'unchecked' | 'unverified' | 'verified' | 'wrong';
  detail?: string;
  /** The tables and files that the submission changed, `login` and `mail` included. */
  changed?: string[];
}

export interface Visited {
  pages: Record<string, Page>;
  operations: LabelResult[];
  problems: string[];
}

type Check = Pick<LabelResult, 'label' | 'detail' | 'changed'>;

async function check(live: LiveApp, page: string, { id, label, button }: Operation): Promise<Check> {
  if (label.unverified !== undefined) return { label: 'unverified', detail: label.unverified };
  const outcome = await submit(live, page, id);
  const detail = contradiction(label, outcome, button.method);
  return { label: detail === undefined ? 'verified' : 'wrong', detail, changed: touchedBy(outcome) };
}

/** Starts the app, opens each labelled page and, if asked, verifies its labels. */
export async function visitPages(truth: Truth, account: Account, verify: boolean): Promise<Visited> {
  const live = new LiveApp(await Subject.start(), truth, account);
  await live.subject.learnNoise(() => live.arrive());
  const visited: Visited = { pages: {}, operations: [], problems: [] };
  const seen = new Set<OperationLabel>();
  const runPage = async (page: string): Promise<void> => {
    tellParent(page);
    const visit = await live.visit(page);
    visited.pages[page] = visit.page;
    for (const operation of visit.operations.filter(({ label }) => !seen.has(label))) {
      const { id, label, button } = operation;
      seen.add(label);
      const checked: Check = verify ? await check(live, page, operation) : { label: 'unchecked' };
      visited.operations.push({ page, id, kind: label.kind, method: button.method, reason: label.reason, ...checked });
    }
  };
  for (const page of Object.keys(truth.pages)) {
    await runPage(page).catch((error: unknown) => visited.problems.push(`page ${page}: ${messageOf(error)}`));
  }
  const shared = Object.values(truth.everywhere ?? {}).flatMap((form) => Object.entries(form.operations ?? {}));
  visited.problems.push(...shared.flatMap(([id, label]) => (seen.has(label) ? [] : `${id} is on no page`)));
  return visited;
}
