import { normalizeOrigin } from './address.js';
import { hashCanonical, serialize } from './canonical.js';
import { HardwireError } from './error.js';
import { checkSize } from './json-value.js';
import { checkPort, isPortId } from './port.js';
import { type Complain, checkKeys, checkText, type Problem, throwProblem } from './problems.js';
import { PANEL_LIMITS, PANEL_VERSION, type Panel, type Port } from './types.js';
import { isObject } from './values.js';

const INVALID = 'hardwire_panel_invalid';
const SCHEMA_INVALID = 'hardwire_schema_invalid';
const KEYS = ['panel', 'origin', 'ports', 'title', 'revision', 'auth'];

/** Runs a check that throws, and hands its refusal to `complain`. */
function attempt<T>(check: () => T, complain: Complain): T | undefined {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof HardwireError)) throw error;
    complain({ code: error.code, path: error.path, detail: error.detail });
    return undefined;
  }
}

function checkPorts(input: unknown, complain: Complain): Port[] {
  if (!Array.isArray(input) || input.length === 0) {
    complain({ code: 'hardwire_ports_empty', path: 'ports', detail: 'must be an array of at least one port' });
    return [];
  }
  if (input.length > PANEL_LIMITS.ports) {
    complain({
      code: 'hardwire_ports_invalid',
      path: 'ports',
      detail: `must hold at most ${PANEL_LIMITS.ports} ports`,
    });
    return [];
  }
  const ports = Array.from(input, (port, index) => checkPort(port, `ports[${index}]`, complain))
    .filter((port): port is Port => isPortId(port?.id))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  ports.forEach(({ id }, index) => {
    if (id === ports[index - 1]?.id)
      complain({ code: 'hardwire_port_duplicate', path: 'ports', detail: `${id} is listed twice` });
  });
  return ports;
}

function checkAuth(input: unknown, ports: Port[], complain: Complain): Panel['auth'] {
  const auth: Panel['auth'] = {};
  if (!isObject(input)) {
    complain({ code: SCHEMA_INVALID, path: 'auth', detail: 'must be an object' });
    return auth;
  }
  checkKeys(input, ['loginPort', 'note'], SCHEMA_INVALID, 'auth', complain);
  const { loginPort, note } = input;
  const login = ports.find((port) => port.id === loginPort);
  if (login) auth.loginPort = login.id;
  else if (loginPort !== undefined)
    complain({ code: SCHEMA_INVALID, path: 'auth.loginPort', detail: 'must be the id of a listed port' });
  if (note !== undefined && checkText(note, PANEL_LIMITS.note, 'auth.note', complain)) auth.note = note;
  return auth;
}

function checkPanel(input: unknown, complain: Complain): Panel | undefined {
  if (!isObject(input)) {
    complain({ code: INVALID, path: '', detail: 'a panel must be a JSON object' });
    return undefined;
  }
  if (input.panel !== PANEL_VERSION) {
    complain({ code: 'hardwire_version_unsupported', path: 'panel', detail: `must be "${PANEL_VERSION}"` });
  }
  checkKeys(input, KEYS, INVALID, 'panel', complain);
  const panel: Panel = {
    panel: PANEL_VERSION,
    origin: attempt(() => normalizeOrigin(input.origin), complain) as string,
    ports: checkPorts(input.ports, complain),
  };
  for (const key of ['title', 'revision'] as const) {
    const text = input[key];
    if (text !== undefined && checkText(text, PANEL_LIMITS[key], key, complain)) panel[key] = text;
  }
  if (input.auth !== undefined) panel.auth = checkAuth(input.auth, panel.ports, complain);
  return panel;
}

/** Validates a panel and returns its normalized form, which can always be digested. Throws the first problem. */
export function normalizePanel(input: unknown): Panel {
  const panel = checkPanel(input, throwProblem) as Panel;
  checkSize(panel, INVALID);
  return panel;
}

/** Every problem of a panel, in checking order: the first is what `normalizePanel` throws. */
export function panelProblems(input: unknown): Problem[] {
  const problems: Problem[] = [];
  const complain: Complain = (problem) => problems.push(problem);
  const panel = checkPanel(input, complain);
  if (problems.length === 0) attempt(() => checkSize(panel, INVALID), complain);
  return problems;
}

/** The digest of the whole normalized panel, prose included. */
export function panelDigest(input: unknown): string {
  return hashCanonical(serialize(normalizePanel(input)));
}
