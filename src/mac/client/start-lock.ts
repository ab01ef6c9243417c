import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** No start takes this long, so an older claim's pid belongs to another process by now. */
const CLAIM_LIFETIME_MS = 60_000;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function dropDeadClaims(lock: string): void {
  for (const name of readdirSync(lock)) {
    const claim = join(lock, name);
    const age = Date.now() - (statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (!isAlive(Number(name)) || age > CLAIM_LIFETIME_MS) rmSync(claim, { force: true });
  }
}

/**
 * Gives the right to start the daemon to one process, and that process the means to give it up.
 * The lock is a folder that holds a file named for its owner. A rename replaces only an empty folder,
 * and a dead owner's file is removed by name, so neither taking nor breaking the lock can race.
 */
export function tryStartLock(folder: string): (() => void) | undefined {
  const lock = join(folder, 'start.lock');
  const owner = String(process.pid);
  const offer = `${lock}.${owner}`;
  mkdirSync(offer, { recursive: true });
  writeFileSync(join(offer, owner), '');
  try {
    renameSync(offer, lock);
    return () => rmSync(join(lock, owner), { force: true });
  } catch {
    rmSync(offer, { recursive: true });
    dropDeadClaims(lock);
    return undefined;
  }
}
