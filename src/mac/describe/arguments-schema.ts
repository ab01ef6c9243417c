import type { ObjectSchema } from '../../hardwire/format/index.js';
import type { Params } from '../contract/signature.js';

/** A JSON Schema for arguments, within the subset that a Hardwire panel allows. */
export function argumentsSchema(params: Params): ObjectSchema {
  const entries = Object.entries(params);
  return {
    type: 'object',
    properties: Object.fromEntries(
      entries.map(([key, { type, description, choices, secret }]) => [
        key,
        { type, description, ...(choices && { enum: [...choices] }), ...(secret && { writeOnly: true }) },
      ]),
    ),
    required: entries.filter(([, { required }]) => required).map(([key]) => key),
    additionalProperties: false,
  };
}
