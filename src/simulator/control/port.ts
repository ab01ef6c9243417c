import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { Ajv, type Schema } from 'ajv';
import { parseJson } from '../../platform/json-text.js';
import { HOST_PROGRAMS } from '../host/host.js';
import { FAULT_KINDS } from '../server/faults.js';
import { sendJson } from '../server/server.js';
import type { SimulatorControl } from './commands.js';

const string = { type: 'string' };
const object = (properties: Record<string, Schema>, required: string[] = Object.keys(properties)): Schema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

/** The methods that take an argument, which is the JSON body of the request. */
const ARGUMENTS: Partial<Record<keyof SimulatorControl, Schema>> = {
  ask: string,
  host: object({
    program: { enum: HOST_PROGRAMS },
    args: { type: 'array', items: string },
    stdin: string,
    ageMs: { type: 'number' },
  }),
  configure: object(
    {
      elementDelayMs: { type: 'number', minimum: 0, maximum: 1000 },
      screenScale: { enum: [1, 2, 3] },
      accessibility: { type: 'boolean' },
      fullTextNeedsPlaceholder: { type: 'boolean' },
    },
    [],
  ),
  inject: object(
    {
      kind: { enum: FAULT_KINDS },
      on: string,
      ms: { type: 'number', minimum: 0, maximum: 2 ** 31 - 1 },
      times: { type: 'integer', minimum: 1 },
    },
    ['kind'],
  ),
  act: {
    anyOf: [
      object({ action: { enum: ['launch', 'quit', 'prompt'] }, app: string }),
      object({ action: { const: 'click' }, app: string, target: string }),
      object({ action: { const: 'copy' }, text: string, types: { type: 'object', additionalProperties: string } }, [
        'action',
      ]),
    ],
  },
};

const READERS: string[] = ['log', 'requests', 'counts', 'state', 'elements'] satisfies (keyof SimulatorControl)[];

/** Serves each method of `control` at `POST /<method>`, and those that only read at `GET` too. */
export function controlListener(control: SimulatorControl): RequestListener {
  const ajv = new Ajv({ meta: false, validateSchema: false });
  return async (request, response) => {
    const name = (request.url ?? '').slice(1) as keyof SimulatorControl;
    if (!Object.hasOwn(control, name) || (request.method !== 'POST' && !READERS.includes(name))) {
      return sendJson(response, 404, { error: `POST one of /${Object.keys(control).join(', /')}` });
    }
    try {
      const schema = ARGUMENTS[name];
      const argument: unknown = schema && parseJson(await text(request), 'the body');
      if (schema && !ajv.validate(schema, argument)) throw new TypeError(ajv.errorsText());
      sendJson(response, 200, await control[name](argument as never));
    } catch (error) {
      sendJson(response, 400, { error: String(error) });
    }
  };
}
