import type { HardwireError } from '../../format/error.js';
import type { Result } from './command.js';

export function errorLine({ code, path, detail }: HardwireError): string {
  return [code, path, detail].filter(Boolean).join(': ');
}

/** How a coded error ends a command. */
export function refusal(error: HardwireError): Result & { json: object } {
  const { code, path, message } = error;
  return { json: { error: { code, path, message } }, lines: [], errors: [errorLine(error)], failed: true };
}
