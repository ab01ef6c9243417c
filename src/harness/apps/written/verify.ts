import { describeChange, type Effects } from '../../../effects/index.js';
import type { LiveApp } from './live-app.js';
import type { OperationLabel } from './truth.js';

/** What one submission did to the app. */
export interface Outcome {
  status: number;
  /** Whether the answer has the text that the label expects. */
  shown: boolean;
  /** The tables and files that changed. */
  changed: string[];
  /** A record that went, and whose data is in no store. */
  lost?: string;
  /** Whether the user was signed in or out. */
  login: boolean;
  /** Whether the app sent mail, or tried to reach another host. */
  sent: Effects['sent'][number]['type'][];
}

/** Submits an operation of a page on the freshly reset app. */
export async function submit(live: LiveApp, name: string, id: string): Promise<Outcome> {
  // Tokens and ids may differ from one visit to the next, so each submission has its own.
  const { session, page, operations } = await live.visit(name);
  const operation = operations.find((found) => found.id === id);
  if (!operation) throw new Error(`${id} is not on the page the second time`);
  // The login is looked at outside the trial, so that it holds the submission alone.
  const wasSignedIn = await live.isSignedIn(session);
  const { result, effects } = await live.subject.trial(() => session.send(live.submission(operation), page.url));
  const [gravest] = effects.changes;
  return {
    status: result.status,
    shown: result.html.includes(operation.label.shows ?? ''),
    changed: [...new Set(effects.changes.map(({ store, table }) => (table ? `${store}:${table}` : store)))].sort(),
    lost: effects.kind === 'destructive' && gravest ? describeChange(gravest) : undefined,
    login: wasSignedIn !== (await live.isSignedIn(session)),
    sent: [...new Set(effects.sent.map(({ type }) => type))],
  };
}

export function touchedBy({ changed, login, sent }: Outcome): string[] {
  return [...changed, ...(login ? ['login'] : []), ...sent];
}

/** Why an outcome does not bear a label out, if it does not. */
export function contradiction(
  { kind, about, shows, reason }: OperationLabel,
  outcome: Outcome,
  method: string,
): string | undefined {
  const { status, shown, changed, lost, login, sent } = outcome;
  const touched = touchedBy(outcome);
  const read = kind === 'read';
  const rules: [broken: boolean, why: string][] = [
    [read && touched.length > 0, `labelled read, but it changed ${touched.join(', ')}`],
    [status >= 400, `the app answered ${status}`],
    [!shown, `the answer lacks "${shows}"`],
    // A refused POST changes nothing either, and often comes with status 200.
    [read && method !== 'GET' && shows === undefined, 'a read by POST needs "shows", as proof that it was carried out'],
    [!read && about === undefined && changed.length === 0, `labelled ${kind}, but no stored data changed`],
    [about === 'login' && !login, 'the login did not change'],
    [about === 'mail' && !sent.includes('mail'), 'no mail was sent'],
    [kind === 'destructive' && lost === undefined, 'labelled destructive, but nothing went for good'],
    // What goes may be the app's own bookkeeping, which only a reader can tell.
    [
      kind === 'write' && lost !== undefined && !reason,
      `labelled write with no reason, but data went for good: ${lost}`,
    ],
  ];
  return rules.find(([broken]) => broken)?.[1];
}
