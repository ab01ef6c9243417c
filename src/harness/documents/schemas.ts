import { readdirSync, readFileSync } from 'node:fs';
import { Ajv2020, type ErrorObject } from 'ajv/dist/2020.js';
import { PortproofError } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';

let registry: Ajv2020 | undefined;

/** The published schemas refer to each other by file name. */
function loadSchemas(): Ajv2020 {
  const ajv = new Ajv2020({ allowUnionTypes: true, strictTypes: false });
  for (const file of readdirSync(packagePath('schemas'))) {
    ajv.addSchema(JSON.parse(readFileSync(packagePath('schemas', file), 'utf8')), file);
  }
  return ajv;
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const subject: unknown =
    params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValue ?? params.allowedValues;
  return `${instancePath || 'the document'} ${message}${subject === undefined ? '' : `: ${JSON.stringify(subject)}`}`;
}

/** Why `value` breaks `schemas/<name>.schema.json`, or nothing if it conforms. */
export function schemaViolation(name: string, value: unknown): string | undefined {
  registry ??= loadSchemas();
  return registry.validate(`${name}.schema.json`, value) ? undefined : registry.errors?.map(describe)[0];
}

/** Parses outside data into its type, once, at the boundary. */
export function conforming<T>(name: string, value: unknown, source: string): T {
  const violation = schemaViolation(name, value);
  if (violation) throw new PortproofError('portproof_file_invalid', `${source} is not a valid ${name}: ${violation}`);
  return value as T;
}
