import type { LiveApp, Visit } from './live-app.js';
import type { Submission } from './session.js';
import { difference } from './stores.js';
import type { OperationLabel } from './truth.js';

/** What one submission did to the app. */
export interface Effect {
  status: number;
  /** Whether the answer has the text that the label expects. */
  shown: boolean;
  /** The tables and folders that changed. */
  changed: string[];
  /** Whether a row or file went or was overwritten. */
  removed: boolean;
  /** Whether the user was signed in or out. */
  login: boolean;
  mail: boolean;
}

export async function observe(
  live: LiveApp,
  { session, page }: Visit,
  { shows = '' }: OperationLabel,
  submission: Submission,
): Promise<Effect> {
  // The login is looked at outside the two snapshots, so that they hold the submission alone.
  const wasSignedIn = await live.isSignedIn(session);
  const before = await live.state();
  const answer = await session.send(submission, page.url);
  await live.app.recipe.settle?.(live.site);
  const { added, removed } = difference(before, await live.state());
  const places = new Set([...added, ...removed].map((line) => line.replace(/ .*/s, '')));
  const mail = places.delete('mail');
  return {
    status: answer.status,
    shown: answer.html.includes(shows),
    changed: [...places].sort(),
    removed: removed.length > 0,
    login: wasSignedIn !== (await live.isSignedIn(session)),
    mail,
  };
}

export function touchedBy({ changed, login, mail }: Effect): string[] {
  return [...changed, ...(login ? ['login'] : []), ...(mail ? ['mail'] : [])];
}

/** Why an effect does not bear a label out, if it does not. */
export function contradiction(
  { kind, about, shows }: OperationLabel,
  effect: Effect,
  method: string,
): string | undefined {
  const { status, shown, changed, removed, login, mail } = effect;
  const touched = touchedBy(effect);
  const read = kind === 'read';
  const rules: [broken: boolean, why: string][] = [
    [read && touched.length > 0, `labelled read, but it changed ${touched.join(', ')}`],
    [status >= 400, `the app answered ${status}`],
    [!shown, `the answer lacks "${shows}"`],
    // A refused POST changes nothing either, and often comes with status 200.
    [read && method !== 'GET' && shows === undefined, 'a read by POST needs "shows", as proof that it was carried out'],
    [!read && about === undefined && changed.length === 0, `labelled ${kind}, but no stored data changed`],
    [about === 'login' && !login, 'the login did not change'],
    [about === 'mail' && !mail, 'no mail was sent'],
    [kind === 'destructive' && !removed, 'labelled destructive, but nothing went'],
  ];
  return rules.find(([broken]) => broken)?.[1];
}
