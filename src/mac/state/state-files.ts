import { join } from 'node:path';

/** What the daemon keeps in its state folder, `~/.fsq-mac`. */
export function stateFiles(folder: string): Record<'config' | 'pid' | 'port' | 'token' | 'log' | 'sessions', string> {
  return {
    config: join(folder, 'config.json'),
    pid: join(folder, 'daemon.pid'),
    port: join(folder, 'daemon.port'),
    token: join(folder, 'daemon.token'),
    log: join(folder, 'daemon.log'),
    sessions: join(folder, 'sessions'),
  };
}
