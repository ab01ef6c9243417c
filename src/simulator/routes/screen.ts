import { AgentError } from '../agent/error.js';
import { drawScreen } from '../agent/screenshot.js';
import { newIdentifier } from '../agent/session.js';
import { intersect, isEmpty, type Rect } from '../ui/geometry.js';
import { PASTEBOARD_TYPES } from '../ui/pasteboard.js';
import { type Call, eitherRoutes, elementOf, type Route, type SessionCall, sessionRoutes } from './route.js';

const DISPLAY = { id: 1, isMain: true };

function capture({ agent, desktop, settings: { screenScale } }: Call, area: Rect): string {
  return agent.rendered(JSON.stringify([area, screenScale]), () => drawScreen(desktop, area, screenScale));
}

function captureElement(call: SessionCall): string {
  const element = elementOf(call);
  const area = intersect(element.frame, call.desktop.screen);
  if (!isEmpty(area)) return capture(call, area);
  throw new AgentError('unable to capture screen', `Cannot capture the screenshot of '${element.name}'`);
}

function checkDisplay({ body }: Call, error: AgentError['error']): void {
  if (body.has('displayId') && body.number('displayId') !== DISPLAY.id) {
    throw new AgentError(error, `The display ${body.raw.displayId} is not available. The only one is ${DISPLAY.id}`);
  }
}

function pasteboardType({ body }: Call): string {
  const type = body.optionalString('contentType')?.toLowerCase() ?? 'plaintext';
  if (Object.hasOwn(PASTEBOARD_TYPES, type)) return PASTEBOARD_TYPES[type as keyof typeof PASTEBOARD_TYPES];
  throw new AgentError('unknown error', `Unsupported content type: ${type}`);
}

export const SCREEN_ROUTES: Route[] = [
  ...sessionRoutes('other', {
    'GET /window/rect': ({ session, desktop }) => session.app && desktop.screen,
    'GET /window/size': ({ session, desktop: { screen } }) =>
      session.app && { width: screen.width, height: screen.height },
    'GET /element/:uuid/screenshot': captureElement,
    'GET /screenshot/:uuid': captureElement,
  }),
  ...eitherRoutes('other', {
    'GET /screenshot': (call) => capture(call, call.desktop.screen),
    'POST /wda/screenshots': (call) => {
      checkDisplay(call, 'unable to capture screen');
      return { [DISPLAY.id]: { ...DISPLAY, payload: capture(call, call.desktop.screen) } };
    },
    'GET /wda/displays/list': () => ({ [DISPLAY.id]: DISPLAY }),
    'POST /wda/setPasteboard': (call) => {
      const { desktop, body } = call;
      desktop.pasteboard.replace({ [pasteboardType(call)]: body.string('content') }, 'base64');
      desktop.record('clipboard', undefined, { text: desktop.pasteboard.text });
    },
    'POST /wda/getPasteboard': (call) => call.desktop.pasteboard.read(pasteboardType(call)).toString('base64'),
    // Only the bookkeeping of a recording is simulated: no film is made.
    'GET /wda/video': ({ agent }) => agent.recording,
    'POST /wda/video/start': (call) => {
      checkDisplay(call, 'invalid argument');
      const { fps = 24, codec = 0, displayId = null } = call.body.raw;
      call.agent.recording ??= { fps, codec, displayId, uuid: newIdentifier(), startedAt: Date.now() / 1000 };
      return call.agent.recording;
    },
    'POST /wda/video/stop': ({ agent }) => {
      const { recording } = agent;
      agent.recording = undefined;
      return recording;
    },
  }),
];
