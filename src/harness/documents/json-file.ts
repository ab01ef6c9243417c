import { createReadStream } from 'node:fs';
import { HardwireError } from '../../hardwire/format/error.js';
import { readUpTo } from '../../platform/bounded-read.js';
import { messageOf, PortproofError } from '../../platform/error.js';
import { JSON_LIMITS, JsonError, type JsonLimits, parseJson, tooManyBytes } from '../../platform/json-text.js';

/** Both command lines, and the invalid cases of stored reports, know refused JSON by this code. */
function coded({ source, detail }: JsonError): HardwireError {
  return new HardwireError('hardwire_json_invalid', source, detail);
}

export function parseDocument(bytes: Uint8Array, source: string, limits: JsonLimits): unknown {
  try {
    return parseJson(bytes, source, limits);
  } catch (error) {
    throw error instanceof JsonError ? coded(error) : error;
  }
}

/** The default limits suit a file that is written by hand. */
export async function readJsonFile(path: string, limits: JsonLimits = JSON_LIMITS.settings): Promise<unknown> {
  const bytes = await readUpTo(createReadStream(path), limits.maxBytes).catch((cause: unknown) => {
    throw new PortproofError('portproof_file_unreadable', `cannot read ${path}: ${messageOf(cause)}`, { cause });
  });
  if (!bytes) throw coded(tooManyBytes(path, limits));
  return parseDocument(bytes, path, limits);
}
