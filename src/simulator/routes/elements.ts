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
  const using = body.string('using');
  const strategy = strategyNamed(using);
  const value = body.string('value');
  const found = strategy(agent.readTree(root), value, desktop);
  // An XPath runs on a snapshot, and a second query over all descendants then gets the handles.
  if (using === 'xpath' && found.length > 0) agent.reads.push(...agent.reads.slice(-1));
  return found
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

function readText(call: SessionCall): string {
  const [element, whole] = [elementOf(call), call.agent.fetchFullText];
  if (whole && call.settings.fullTextNeedsPlaceholder && element.placeholder === undefined) {
    throw new AgentError('unknown error', 'attempt to insert nil object from objects[2]');
  }
  return textOf(element, whole);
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
    'GET /element/:uuid/text': readText,
    'GET /element/:uuid/attribute/:name': (call) => {
      const element = elementOf(call);
      const value = attributeReader(call.params.name ?? '')(element, call.desktop);
      return typeof value === 'object' ? value : value?.toString();
    },
  }),
];
