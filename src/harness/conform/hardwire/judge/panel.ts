import type { Panel, Port } from '../../../../hardwire/format/types.js';
import { isEndpoint, judgeOrigin } from './address.js';
import { Findings, type Given, isAmong, isMembers, isStr, type Members, present } from './findings.js';
import { judgeSchema } from './schema.js';
import { digestOf, isWithinLimits } from './text.js';

export const KINDS = ['read', 'write', 'destructive', 'payment'];
/** From weakest to strongest. */
export const LEVELS = ['none', 'user', 'owner'];
export const ID = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;

const PORT_KEYS = 'id kind summary reversible confirmation parameters preconditions expects endpoint'.split(' ');
/** PORT-14. */
const EITHER = ['schema_invalid', 'port_invalid'];

function judgeConfirmation({ kind, reversible, confirmation }: Members, path: string, findings: Findings): Given {
  const usual = LEVELS[Math.min(KINDS.indexOf(kind as string), 2)];
  if (confirmation === undefined) return usual;
  if (findings.need(isAmong(confirmation, LEVELS), 'PORT-6', 'port_invalid', path)) {
    const floor = kind === 'write' && reversible === true ? 'none' : usual;
    const holds = LEVELS.indexOf(confirmation as string) >= LEVELS.indexOf(floor as string);
    findings.need(holds, 'PORT-8', 'confirmation_weakened', path);
  }
  return confirmation;
}

function judgePort(given: Given, path: string, findings: Findings): Port | undefined {
  const need = (holds: boolean, rule: number, code: string | string[], key: string): boolean =>
    findings.need(holds, `PORT-${rule}`, code, `${path}.${key}`);
  if (!findings.need(isMembers(given), 'PORT-1', 'port_invalid', path) || !isMembers(given)) return undefined;
  findings.needOnly(PORT_KEYS, given, 'PORT-1', 'port_invalid', path);
  const { id, kind, summary, reversible = false, parameters = {}, preconditions = [], expects, endpoint } = given;
  need(isStr(id, 64, ID), 2, EITHER, 'id');
  need(isAmong(kind, KINDS), 3, 'port_invalid', 'kind');
  need(isStr(summary, 280), 4, EITHER, 'summary');
  need(typeof reversible === 'boolean', 5, 'port_invalid', 'reversible');
  if (isMembers(parameters))
    need(isAmong(parameters.type, [undefined, 'object']), 9, 'schema_invalid', 'parameters.type');
  const names = Array.isArray(preconditions) ? preconditions : [];
  need(Array.isArray(preconditions), 10, 'port_invalid', 'preconditions');
  need(
    names.every((name) => isStr(name, 64, /^[a-z][a-z0-9-]*$/)),
    10,
    EITHER,
    'preconditions',
  );
  if (endpoint !== undefined && need(isStr(endpoint, 2048), 12, 'schema_invalid', 'endpoint')) {
    need(isEndpoint(endpoint as string, findings), 13, 'port_invalid', 'endpoint');
  }
  const typed = isMembers(parameters) ? { ...parameters, type: 'object' } : parameters;
  return present({
    id,
    kind,
    summary,
    reversible,
    confirmation: judgeConfirmation(given, `${path}.confirmation`, findings),
    parameters: judgeSchema(typed as Given, `${path}.parameters`, 0, findings),
    preconditions: [...new Set(names)].sort(),
    expects: expects === undefined ? undefined : judgeSchema(expects, `${path}.expects`, 0, findings),
    endpoint,
  }) as Port;
}

function judgeAuth(auth: Given, ids: Given[], findings: Findings): void {
  if (!findings.need(isMembers(auth), 'PANEL-9', 'schema_invalid', 'auth') || !isMembers(auth)) return;
  const { loginPort, note } = auth;
  findings.needOnly(['loginPort', 'note'], auth, 'PANEL-9', 'schema_invalid', 'auth');
  findings.need(loginPort === undefined || ids.includes(loginPort), 'PANEL-10', 'schema_invalid', 'auth.loginPort');
  findings.need(note === undefined || isStr(note, 500), 'PANEL-11', 'schema_invalid', 'auth.note');
}

function judgeAfresh(given: Given, findings: Findings): Panel | undefined {
  if (!findings.need(isMembers(given), 'PANEL-1', 'panel_invalid', '') || !isMembers(given)) return undefined;
  const { panel, title, revision, auth } = given;
  findings.need(panel === 'hardwire.panel/1', 'PANEL-2', 'version_unsupported', 'panel');
  findings.needOnly(
    ['panel', 'origin', 'ports', 'title', 'revision', 'auth'],
    given,
    'PANEL-3',
    'panel_invalid',
    'panel',
  );
  const origin = judgeOrigin(given.origin, findings);
  const listed = Array.isArray(given.ports) ? given.ports : [];
  findings.need(listed.length >= 1, 'PANEL-4', 'ports_empty', 'ports');
  findings.need(listed.length <= 256, 'PANEL-5', 'ports_invalid', 'ports');
  const ports = listed.flatMap((port, index) => judgePort(port, `ports[${index}]`, findings) ?? []);
  const ids = ports.map(({ id }) => id);
  findings.need(new Set(ids).size === ids.length, 'PANEL-6', 'port_duplicate', 'ports');
  findings.need(title === undefined || isStr(title, 120), 'PANEL-7', 'schema_invalid', 'title');
  findings.need(revision === undefined || isStr(revision, 128), 'PANEL-8', 'schema_invalid', 'revision');
  // A list that is refused as too long need not be searched for the login port.
  findings.entangled ||= listed.length > 256 && auth !== undefined;
  if (auth !== undefined) judgeAuth(auth, ids, findings);
  if (findings.broken.length > 0) return undefined;

  const normal = present({ panel, origin, ports: ports.sort((a, b) => (a.id < b.id ? -1 : 1)), title, revision, auth });
  if (!isWithinLimits(normal)) findings.undecided = true;
  return normal as Panel;
}

/** One panel goes through many operations, and nothing changes a request once it is made. */
const judged = new WeakMap<object, { own: Findings; panel: Panel | undefined }>();

/** The normal form of a panel, or nothing if it breaks a rule. */
export function judgePanel(given: Given, findings: Findings): Panel | undefined {
  let known = judged.get(given as object);
  if (!known) {
    const own = new Findings();
    known = { own, panel: judgeAfresh(given, own) };
    if (isMembers(given)) judged.set(given, known);
  }
  findings.broken.push(...known.own.broken);
  findings.undecided ||= known.own.undecided;
  findings.entangled ||= known.own.entangled;
  return known.panel;
}

const digests = new WeakMap<Panel, string>();

export function digestOfPanel(panel: Panel): string {
  if (!digests.has(panel)) digests.set(panel, digestOf(panel));
  return digests.get(panel) as string;
}
