import { ensureDaemon, unanswered } from '../client/client.js';
import { Deadline } from '../contract/deadline.js';
import { type Envelope, failure, success } from '../contract/envelope.js';
import { toMacError } from '../contract/error.js';
import wire from '../state/wire.cjs';

/** A daemon that works answers these at once, or after closing its backend session. */
const CONTROL_TIMEOUT_MS = 5000;

export async function control(action: 'status' | 'stop', timeoutMs = CONTROL_TIMEOUT_MS): Promise<Envelope> {
  const name = `daemon.${action}`;
  const { outcome, output } = await wire.exchange({ control: action }, timeoutMs);
  if (outcome === 'silent') return unanswered(name, outcome);
  if (outcome === 'ok' || outcome === 'failed') return JSON.parse(output.toString());
  return success(name, action === 'stop' ? { stopped: false } : { running: false });
}

export async function start(timeoutMs = wire.DEFAULT_TIMEOUT_MS): Promise<Envelope> {
  try {
    // Asking a daemon of this build to retire does nothing.
    await ensureDaemon('outdated', new Deadline(timeoutMs));
    return { ...(await control('status')), command: 'daemon.start' };
  } catch (cause) {
    return failure('daemon.start', toMacError(cause));
  }
}
