import type { Command } from '../commands/definition.js';
import { COMMANDS } from '../commands/table.js';
import type { Fields } from '../contract/error.js';
import { GLOBAL } from '../contract/params.js';
import { wordsOf } from '../contract/signature.js';
import wire from '../state/wire.cjs';
import { argumentsSchema } from './arguments-schema.js';
import { envelopeSchema } from './contract.js';

const ENVELOPE = '#/components/schemas/Envelope';

const json = (schema: unknown): Fields => ({ content: { 'application/json': { schema } } });
const envelope = (description: string): Fields => ({ description, ...json({ $ref: ENVELOPE }) });

function operation(command: Command): Fields {
  return {
    operationId: command.name,
    tags: [wordsOf(command)[0]],
    summary: command.summary,
    'x-safety': command.safety,
    requestBody: json(argumentsSchema({ ...command.params, ...GLOBAL })),
    responses: {
      200: envelope(`The command's result, whether ok or not. Data: ${command.returns}.`),
      '4XX': envelope('The token is wrong, or the body is not JSON or too large.'),
    },
  };
}

/** OpenAPI 3.1 for the HTTP route that `http_port` in the config turns on. */
export function describeHttpRoute(): Fields {
  const health = { type: 'object', properties: { status: { const: 'ok' }, pid: { type: 'integer' } } };
  // The schema's references to its own parts move with it.
  const Envelope = JSON.parse(JSON.stringify(envelopeSchema()).replaceAll('"$ref":"#', `"$ref":"${ENVELOPE}`));
  return {
    openapi: '3.1.0',
    info: { title: 'mac daemon', version: wire.VERSION },
    servers: [
      {
        url: 'http://127.0.0.1:{port}',
        variables: { port: { default: '19444', description: 'In ~/.fsq-mac/daemon.port.' } },
      },
    ],
    security: [{ token: [] }],
    paths: {
      '/health': {
        get: { operationId: 'health', responses: { 200: { description: 'The daemon runs.', ...json(health) } } },
      },
      ...Object.fromEntries(
        COMMANDS.map((command) => [`/api/${wordsOf(command).join('/')}`, { post: operation(command) }]),
      ),
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', description: 'In ~/.fsq-mac/daemon.token.' } },
      schemas: { Envelope },
    },
  };
}
