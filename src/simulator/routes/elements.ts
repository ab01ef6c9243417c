import { attributeReader, textOf } from '../agent/attributes.js';
import { AgentError } from '../agent/error.js';
import { strategyNamed } from '../agent/locators/index.js';
import { describedSource, xmlSource } from '../agent/source.js';
import { eitherRoutes, elementOf, type Route, type SessionCall, sessionRoutes } from './route.js';

const SOURCE_FORMATS = new Map([
  ['xml', xmlSource],
  ['description', describedSource],
]);

function find(call: SessionCall, limit?: number): unknown[] {
  const { agent, desktop, session, body } = call;
  const root = call.params.uuid === undefined ? session.app.root : elementOf(call);
  const strategy = strategyNamed(body.string('using'));
  const value = body.string('value');
  return strategy(agent.readTree(root), value, desktop)
    .filter(({ findable }) => findable)
    .slice(0, limit)
    .map((element, index) => session.store(element, () => strategy(root, value, desktop)[index]));
}

function findFirst(call: SessionCall): unknown {
  const [first] = find(call, 1);
  if (first) return first;
  const { using, value } = call.body.raw;
  throw new AgentError('no such element', `unable to find an element using '${using}', value '${value}'`);
}

export const ELEMENT_ROUTES: Route[] = [
  ...eitherRoutes('tree', {
    'GET /source': ({ agent, desktop, session, params: { format = 'xml' } }) => {
      const { root, bundleId } = session?.app ?? desktop.finder;
      const render = SOURCE_FORMATS.get(format.toLowerCase());
      if (!render) throw new AgentError('invalid argument', `Unknown source format '${format}'`);
      agent.readTree(root);
      return agent.rendered(`${format} ${bundleId}`, () => render(root));
    },
  }),
  ...sessionRoutes('tree', {
    'POST /element': findFirst,
    'POST /elements': find,
    'POST /element/:uuid/element': findFirst,
    'POST /element/:uuid/elements': find,
    'GET /element/active': ({ agent, session }) => {
      const { app } = session;
      agent.readTree(app.root);
      if (app.focused) return session.store(app.focused, () => app.focused);
      throw new AgentError('no such element', 'no element has the keyboard focus');
    },
  }),
  ...sessionRoutes('other', {
    'GET /element/:uuid/rect': (call) => elementOf(call).frame,
    'GET /element/:uuid/enabled': (call) => elementOf(call).enabled,
    'GET /element/:uuid/selected': (call) => elementOf(call).selected,
    'GET /element/:uuid/displayed': (call) => Boolean(elementOf(call)),
    'GET /element/:uuid/name': (call) => elementOf(call).identifier,
    'GET /element/:uuid/text': (call) => textOf(elementOf(call), call.agent.fetchFullText),
    'GET /element/:uuid/attribute/:name': (call) => {
      const element = elementOf(call);
      const value = attributeReader(call.params.name ?? '')(element, call.desktop);
      return typeof value === 'object' ? value : value?.toString();
    },
  }),
];
