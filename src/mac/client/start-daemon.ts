import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../platform/error.js';
import type { Deadline } from '../contract/deadline.js';
import { MacError } from '../contract/error.js';
import { stateFiles } from '../state/state-files.js';
import wire from '../state/wire.cjs';
import { tryStartLock } from './start-lock.js';

const POLL_MS = 20;

function spawnDaemon(folder: string): Promise<void> {
  const { log } = stateFiles(folder);
  const descriptor = openSync(log, 'w', 0o600);
  // Secrets travel with each request, and have no place in a process that outlives the caller.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith(wire.SECRET_PREFIX)));
  const daemon = spawn(process.execPath, [join(import.meta.dirname, '..', 'bin', 'daemon.js')], {
    cwd: folder,
    // webdriverio would send even loopback requests, typed text included, through HTTP_PROXY.
    env: { ...env, NO_PROXY: [env.NO_PROXY, '127.0.0.1', 'localhost', '[::1]'].filter(Boolean).join() },
    detached: true,
    stdio: ['ignore', descriptor, descriptor, 'ipc'],
  });
  closeSync(descriptor);
  daemon.unref();
  daemon.channel?.unref();
  return new Promise((resolve, reject) => {
    daemon.once('message', () => resolve());
    daemon.once('error', reject);
    daemon.once('exit', () => reject(new Error(`it exited; see ${log}`)));
  });
}

const isListening = async (deadline: Deadline): Promise<boolean> =>
  (await wire.exchange({ control: 'ping' }, deadline.remainingMs)).outcome !== 'absent';

/** Returns once a daemon listens. Of clients that race here, one starts it and the others wait. */
export async function startDaemon(deadline: Deadline): Promise<void> {
  const folder = wire.stateFolder();
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    while (!(await isListening(deadline))) {
      const unlock = tryStartLock(folder);
      try {
        if (!unlock) await deadline.bound(() => sleep(POLL_MS), 'TIMEOUT', 'the daemon to start');
        else if (!(await isListening(deadline))) {
          // Left by a daemon that was killed.
          rmSync(join(folder, wire.SOCKET), { force: true });
          await deadline.bound(() => spawnDaemon(folder), 'TIMEOUT', 'the daemon to start');
        }
      } finally {
        unlock?.();
      }
    }
  } catch (cause) {
    if (cause instanceof MacError) throw cause;
    throw new MacError('BACKEND_UNAVAILABLE', `Cannot start the daemon in ${folder}: ${messageOf(cause)}`);
  }
}
