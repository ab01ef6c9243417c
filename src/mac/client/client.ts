import { findCommand } from '../commands/table.js';
import { Deadline } from '../contract/deadline.js';
import { type Envelope, failure } from '../contract/envelope.js';
import { type Fields, MacError, toMacError } from '../contract/error.js';
import { stateFiles } from '../state/state-files.js';
import wire from '../state/wire.cjs';
import { startDaemon } from './start-daemon.js';

export interface CallOptions {
  confined?: boolean;
  signal?: AbortSignal;
}

/** The daemon took a command and gave no reply. It is never sent again, since it may have run. */
export function unanswered(name: string, outcome: 'lost' | 'silent'): Envelope {
  const mutates = (findCommand(name)?.safety ?? 'SAFE') !== 'SAFE';
  const warning = mutates ? ' The action may have landed.' : '';
  const details = mutates ? { delivery: 'unknown' } : {};
  const { pid } = stateFiles(wire.stateFolder());
  return failure(
    name,
    outcome === 'lost'
      ? new MacError(
          'BACKEND_UNAVAILABLE',
          `The daemon ended during the command, and its sessions with it.${warning}`,
          {
            details,
            next: mutates ? 'mac element inspect' : 'mac session start',
            hint: 'Run `mac session start` and `mac app activate BUNDLE` to go on. Apps keep their state.',
          },
        )
      : new MacError('TIMEOUT', `The daemon does not answer.${warning}`, {
          details,
          next: mutates ? 'mac element inspect' : 'mac daemon status',
          hint: `If it stays frozen, kill the process named in ${pid}.`,
        }),
  );
}

/** Makes sure that a daemon of this build listens. An older one is replaced only if that loses nothing. */
export async function ensureDaemon(found: 'absent' | 'outdated', deadline: Deadline): Promise<void> {
  if (found === 'outdated' && (await wire.exchange({ control: 'retire' }, deadline.remainingMs)).outcome === 'failed') {
    throw new MacError('BACKEND_UNAVAILABLE', 'The daemon belongs to another build of mac, and has open sessions.', {
      next: 'mac daemon stop',
      details: { reason: 'daemon_outdated' },
    });
  }
  await startDaemon(deadline);
}

/** Runs one command in the daemon, which is started if need be. */
export async function call(command: string, args: Fields, { confined, signal }: CallOptions = {}): Promise<Envelope> {
  const given = Number.isInteger(args.timeout) ? Number(args.timeout) : undefined;
  const deadline = new Deadline(Math.min(Math.max(given ?? wire.DEFAULT_TIMEOUT_MS, 0), 2 ** 30));
  const send = (timeout: unknown): Promise<wire.Reply> =>
    wire.exchange({ command, args: { ...args, timeout }, confined }, deadline.remainingMs, signal);
  try {
    let reply = await send(args.timeout);
    if (reply.outcome === 'absent' || reply.outcome === 'outdated') {
      await ensureDaemon(reply.outcome, deadline);
      reply = await send(given === undefined ? args.timeout : deadline.remainingMs);
    }
    const { outcome, output } = reply;
    if (outcome === 'ok' || outcome === 'failed') return JSON.parse(output.toString());
    if (outcome === 'lost' || outcome === 'silent') return unanswered(command, outcome);
    throw new MacError('BACKEND_UNAVAILABLE', 'The daemon was replaced as it started.', { next: 'mac daemon status' });
  } catch (cause) {
    return failure(command, toMacError(cause));
  }
}
