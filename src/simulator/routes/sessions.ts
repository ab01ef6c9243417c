import { AgentError } from '../agent/error.js';
import { Fields, isObject } from '../agent/fields.js';
import { Session } from '../agent/session.js';
import type { Desktop } from '../ui/desktop.js';
import { bareRoutes, type Call, type Route, type SessionCall, sessionRoutes } from './route.js';

const APP_STATES = { notRunning: 1, background: 3, foreground: 4 };

function parseCapabilities({ raw: { capabilities } }: Fields): Fields {
  if (!isObject(capabilities)) {
    throw new AgentError('session not created', "'capabilities' key is mandatory to create a new session");
  }
  const { alwaysMatch, firstMatch } = capabilities;
  const entries = [alwaysMatch, Array.isArray(firstMatch) ? firstMatch[0] : undefined].flatMap((part) =>
    Object.entries(new Fields(part).raw).map(([name, value]) => [name.replace(/^appium:/, ''), value] as const),
  );
  const merged = Object.fromEntries(entries);
  if (Object.keys(merged).length < entries.length) {
    throw new AgentError('session not created', 'A capability is in both alwaysMatch and firstMatch');
  }
  return new Fields(merged);
}

/** An app is installed at `<any folder>/<name>.app`. */
function bundleIdOf(desktop: Desktop, fields: Fields, pathField: string): string | undefined {
  const path = fields.optionalString(pathField);
  if (path === undefined) return fields.optionalString('bundleId');
  return desktop.installed.find(({ name }) => path.replace(/\/$/, '').endsWith(`/${name}.app`))?.bundleId ?? path;
}

function namedApp({ desktop, body }: Call): string {
  const bundleId = bundleIdOf(desktop, body, 'path');
  if (bundleId !== undefined) return bundleId;
  throw new AgentError('invalid argument', 'Either app bundle identifier or app path must be provided');
}

function describe(session: Session): unknown {
  return { sessionId: session.id, capabilities: { CFBundleIdentifier: session.app.bundleId } };
}

function openUrl(desktop: Desktop, url: string, bundleId: string | undefined): void {
  if (!URL.canParse(url)) throw new AgentError('invalid argument', `'${url}' should be a valid URL`);
  const app = bundleId === undefined ? undefined : desktop.activate(bundleId);
  if (bundleId !== undefined && !app) throw new AgentError('unknown error', `'${url}' cannot be opened`);
  desktop.record('open-url', app, { text: url });
}

function createSession({ agent, desktop, body }: Call): unknown {
  const capabilities = parseCapabilities(body);
  const bundleId = bundleIdOf(desktop, capabilities, 'appPath');
  const deepLink = capabilities.optionalString('initialDeeplinkUrl');
  const { noReset, skipAppKill = !capabilities.has('bundleId') || noReset } = capabilities.raw;
  agent.endSession();
  agent.session = new Session(desktop, bundleId, Boolean(skipAppKill));
  if (deepLink !== undefined) openUrl(desktop, deepLink, bundleId);
  else if (bundleId !== undefined && !desktop[noReset ? 'activate' : 'launch'](bundleId)) {
    throw new AgentError('session not created', `Failed to launch '${bundleId}' application`);
  }
  return describe(agent.session);
}

/** XCTest's failure to start an unknown app is swallowed, and that app becomes the current one all the same. */
function switchApp(call: SessionCall, launching: boolean): void {
  const [{ session, desktop }, bundleId] = [call, namedApp(call)];
  // The setting belongs to the application object, and the agent makes a new one here.
  if (launching || bundleId !== session.bundleId) session.useDefaultUiInterruptionsHandling = true;
  session.bundleId = bundleId;
  desktop.activate(bundleId);
}

function settingsOf({ agent, session }: SessionCall): unknown {
  const { boundElementsByIndex, useDefaultUiInterruptionsHandling } = session;
  return { boundElementsByIndex, useDefaultUiInterruptionsHandling, fetchFullText: agent.fetchFullText };
}

export const SESSION_ROUTES: Route[] = [
  ...bareRoutes('other', {
    'GET /status': () => ({
      ready: true,
      message: 'WebDriverAgent is ready to accept commands',
      state: 'success',
      os: { version: 'Simulated by Portproof' },
      build: { time: 'Jan  1 2025 00:00:00' },
    }),
    'POST /session': createSession,
  }),
  ...sessionRoutes('app', {
    'POST /wda/apps/launch': (call) => switchApp(call, true),
    'POST /wda/apps/activate': (call) => switchApp(call, false),
    'POST /wda/apps/terminate': (call) => {
      const bundleId = namedApp(call);
      if (call.session.bundleId === bundleId) call.session.bundleId = undefined;
      return call.desktop.terminate(bundleId);
    },
    'POST /url': ({ desktop, body }) => openUrl(desktop, body.string('url'), body.optionalString('bundleId')),
  }),
  ...sessionRoutes('other', {
    'GET /': ({ session }) => describe(session),
    'DELETE /': ({ agent }) => agent.endSession(),
    'POST /timeouts': () => null,
    'POST /wda/apps/state': (call) => {
      const app = call.desktop.app(namedApp(call));
      return APP_STATES[app === call.desktop.frontmost ? 'foreground' : app ? 'background' : 'notRunning'];
    },
    'GET /appium/settings': settingsOf,
    'POST /appium/settings': (call) => {
      const settings = call.body.object('settings');
      for (const name of ['boundElementsByIndex', 'useDefaultUiInterruptionsHandling'] as const) {
        if (settings.has(name)) call.session[name] = Boolean(settings.raw[name]);
      }
      // The agent stores the object, not its truth, so even `false` turns this on.
      if (settings.has('fetchFullText')) call.agent.fetchFullText = true;
      return settingsOf(call);
    },
  }),
];
