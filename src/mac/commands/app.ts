import { PATIENCE_MS } from '../contract/deadline.js';
import { MacError, toMacError } from '../contract/error.js';
import { BUNDLE, SNAPSHOT } from '../contract/params.js';
import type { Desktop } from '../desktop/desktop.js';
import { FALLBACK_APP } from '../desktop/setup.js';
import { withSnapshot } from '../elements/snapshot.js';
import { nameOf } from '../tree/tree.js';
import { type Command, command } from './definition.js';

export function stateOf(desktop: Desktop, bundleId: string): Promise<'stopped' | 'background' | 'foreground'> {
  return desktop.request((backend) => backend.appState(bundleId));
}

/** The agent may answer 200 for an app that it could not start, or fail without saying why. The state tells. */
async function bringForward(desktop: Desktop, method: 'launch' | 'activate', bundleId: string): Promise<void> {
  const { setup, session } = desktop;
  setup.currentApp = undefined;
  const refusal = await desktop.mutate(bundleId, (backend) => backend[method](bundleId)).catch(toMacError);
  if (refusal && refusal.code !== 'INTERNAL_ERROR' && refusal.code !== 'APP_NOT_FOUND') throw refusal;

  const checkInFront = async (): Promise<void> => {
    const state = await stateOf(desktop, bundleId);
    if (state === 'stopped') {
      desktop.delivery = 'sent';
      throw new MacError('APP_NOT_FOUND', `${bundleId} did not start. Is an app with that bundle id installed?`);
    }
    if (refusal) throw refusal;
    if (state === 'background') throw new MacError('TIMEOUT', `${bundleId} runs, but did not come to the front.`);
  };
  await desktop.deadline.poll(checkInFront, { forMs: PATIENCE_MS, retryOn: ['TIMEOUT'] });
  setup.currentApp = bundleId;
  session.app = bundleId;
}

function opener(method: 'launch' | 'activate', summary: string): Command {
  return command({
    name: `app.${method}`,
    safety: 'GUARDED',
    summary,
    params: { ...BUNDLE, ...SNAPSHOT },
    returns: 'name, bundle_id',
    async onDesktop(desktop, { bundle_id, snapshot }) {
      await bringForward(desktop, method, bundle_id);
      // The app is in front, which is what was asked. Its tree is wanted only for the name.
      const tree = await desktop.tree().catch(() => undefined);
      await desktop.sessions.save(desktop.session);
      return withSnapshot(desktop, snapshot, { name: (tree && nameOf(tree.root)) || bundle_id, bundle_id }, tree);
    },
  });
}

export const APP_COMMANDS: Command[] = [
  opener('launch', "Start an app, or bring it forward if it runs, and make it the session's app."),
  opener('activate', "Bring an app forward and make it the session's app."),
  command({
    name: 'app.current',
    safety: 'SAFE',
    summary: 'Show the frontmost app.',
    params: {},
    returns: 'name, bundle_id',
    onDesktop: (desktop) => desktop.askHost('frontmost-app'),
  }),
  command({
    name: 'app.list',
    safety: 'SAFE',
    summary: 'List the running apps.',
    params: {},
    returns: 'apps: [{name, bundle_id}]',
    onDesktop: async (desktop) => ({ apps: await desktop.askHost('running-apps') }),
  }),
  command({
    name: 'app.terminate',
    safety: 'DANGEROUS',
    summary: 'Quit an app. Its unsaved work is lost.',
    params: BUNDLE,
    returns: 'terminated, was_running',
    async onDesktop(desktop, { bundle_id }) {
      const { setup } = desktop;
      const wasCurrent = setup.currentApp === bundle_id;
      if (wasCurrent) setup.currentApp = undefined;
      const was_running = await desktop.mutate(bundle_id, (backend) => backend.terminate(bundle_id));
      if (wasCurrent) setup.currentApp = FALLBACK_APP;
      const checkGone = async (): Promise<void> => {
        if ((await stateOf(desktop, bundle_id)) !== 'stopped')
          throw new MacError('TIMEOUT', `${bundle_id} still runs.`);
      };
      await desktop.deadline.poll(checkGone, { forMs: PATIENCE_MS, retryOn: ['TIMEOUT'] });
      for (const session of desktop.sessions.all.filter(({ app }) => app === bundle_id)) {
        session.app = session.window = undefined;
        await desktop.sessions.save(session);
      }
      return { terminated: bundle_id, was_running };
    },
  }),
];
