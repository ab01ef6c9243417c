import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ValidateFunction } from 'ajv';
import { packagePath } from '../../platform/package.js';
import { HardwireError } from '../format/error.js';
import { isObject } from '../format/values.js';
import { BINDINGS_VERSION, type Bindings } from './types.js';

let validate: ValidateFunction<Bindings> | undefined;

/** Ajv is loaded on first use, since most commands read no bindings. */
function compileSchema(): ValidateFunction<Bindings> {
  const { Ajv2020 } = createRequire(import.meta.url)('ajv/dist/2020.js') as typeof import('ajv/dist/2020.js');
  const schema = JSON.parse(readFileSync(packagePath('schemas', 'bindings.schema.json'), 'utf8'));
  return new Ajv2020({ validateSchema: false }).compile<Bindings>(schema);
}

/**
 * Checks that parsed JSON is a `hardwire.bindings/1`.
 *
 * @throws `hardwire_version_unsupported`, or `hardwire_bindings_invalid` at the first fault.
 */
export function readBindings(input: unknown): Bindings {
  if (!isObject(input) || input.bindings !== BINDINGS_VERSION) {
    throw new HardwireError('hardwire_version_unsupported', 'bindings', `must be "${BINDINGS_VERSION}"`);
  }
  validate ??= compileSchema();
  if (validate(input)) return input;
  const { instancePath = '', message = '', params = {} } = validate.errors?.[0] ?? {};
  const detail = [message, params.additionalProperty ?? params.allowedValues?.join(', ')].filter(Boolean).join(': ');
  throw new HardwireError('hardwire_bindings_invalid', instancePath.slice(1).replaceAll('/', '.'), detail);
}
