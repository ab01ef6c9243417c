import { isEndpoint } from './address.js';
import { confirmationFloor, DEFAULT_CONFIRMATION, isWeaker } from './confirmation.js';
import { type Complain, checkChoice, checkKeys, checkText } from './problems.js';
import { checkParameters, checkSchema } from './schema.js';
import { CONFIRMATIONS, type Confirmation, KINDS, type Kind, PANEL_LIMITS, type Port } from './types.js';
import { isObject, isText, sortedSet } from './values.js';

const INVALID = 'hardwire_port_invalid';
const KEYS = [
  'id',
  'kind',
  'summary',
  'reversible',
  'confirmation',
  'parameters',
  'preconditions',
  'expects',
  'endpoint',
];
const ID = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
const PRECONDITION = /^[a-z][a-z0-9-]*$/;

export function isPortId(value: unknown): value is string {
  return isText(value, PANEL_LIMITS.id) && ID.test(value);
}

function checkConfirmation(
  declared: unknown,
  kind: Kind,
  reversible: boolean,
  path: string,
  complain: Complain,
): Confirmation {
  if (declared === undefined || !checkChoice(declared, CONFIRMATIONS, INVALID, path, complain)) {
    return DEFAULT_CONFIRMATION[kind];
  }
  const floor = confirmationFloor(kind, reversible);
  if (isWeaker(declared, floor)) {
    complain({ code: 'hardwire_confirmation_weakened', path, detail: `this ${kind} port needs at least ${floor}` });
  }
  return declared;
}

function checkPreconditions(input: unknown, path: string, complain: Complain): string[] {
  if (!Array.isArray(input)) {
    complain({ code: INVALID, path, detail: 'must be an array' });
    return [];
  }
  const names = input.filter((name) => isText(name, PANEL_LIMITS.precondition) && PRECONDITION.test(name));
  if (names.length < input.length) {
    const detail = `each entry must match ${PRECONDITION.source} in at most ${PANEL_LIMITS.precondition} characters`;
    complain({ code: 'hardwire_schema_invalid', path, detail });
  }
  return sortedSet(names);
}

/** Checks one port and returns its normalized form, or nothing if it is not even an object. */
export function checkPort(input: unknown, path: string, complain: Complain): Port | undefined {
  const refuse = (key: string, detail: string): void => complain({ code: INVALID, path: `${path}.${key}`, detail });
  if (!isObject(input)) {
    complain({ code: INVALID, path, detail: 'must be an object' });
    return undefined;
  }
  checkKeys(input, KEYS, INVALID, path, complain);

  const { id, summary, reversible = false, parameters = {}, preconditions = [], expects, endpoint } = input;
  if (!isPortId(id)) {
    const detail = `must be lower-case words joined by dashes, such as sign-in, in at most ${PANEL_LIMITS.id} characters`;
    complain({ code: 'hardwire_schema_invalid', path: `${path}.id`, detail });
  }
  const kind = checkChoice(input.kind, KINDS, INVALID, `${path}.kind`, complain) ? input.kind : 'read';
  checkText(summary, PANEL_LIMITS.summary, `${path}.summary`, complain);
  if (typeof reversible !== 'boolean') refuse('reversible', 'must be a boolean');

  const port: Port = {
    id: id as string,
    kind,
    summary: summary as string,
    confirmation: checkConfirmation(input.confirmation, kind, Boolean(reversible), `${path}.confirmation`, complain),
    reversible: Boolean(reversible),
    parameters: checkParameters(parameters, `${path}.parameters`, complain),
    preconditions: checkPreconditions(preconditions, `${path}.preconditions`, complain),
  };
  if (expects !== undefined) port.expects = checkSchema(expects, `${path}.expects`, 0, complain);
  if (endpoint !== undefined && checkText(endpoint, PANEL_LIMITS.endpoint, `${path}.endpoint`, complain)) {
    if (!isEndpoint(endpoint))
      refuse('endpoint', 'must be a path or an https URL, without credentials, spaces, \\ or #');
    port.endpoint = endpoint;
  }
  return port;
}
