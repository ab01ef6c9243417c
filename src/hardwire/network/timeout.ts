import { HardwireError } from '../format/error.js';

export const MAX_TIMEOUT_MS = 120_000;

export function checkTimeout(timeoutMs: number): void {
  if (Number.isInteger(timeoutMs) && timeoutMs >= 1 && timeoutMs <= MAX_TIMEOUT_MS) return;
  throw new HardwireError('hardwire_probe_invalid', 'timeoutMs', `must be a whole number from 1 to ${MAX_TIMEOUT_MS}`);
}
