import { join } from 'node:path';

/** What the daemon keeps in its state folder, `~/.fsq-mac`, beside its socket. */
export const STATE_FILES = {
  config: { name: 'config.json', holds: 'The config.' },
  pid: { name: 'daemon.pid', holds: "The daemon's process id." },
  port: { name: 'daemon.port', holds: "The HTTP route's port, while it is on." },
  token: { name: 'daemon.token', holds: "The HTTP route's bearer token, while it is on." },
  log: { name: 'daemon.log', holds: 'Any crash.' },
  sessions: { name: 'sessions', holds: "Each session's state as of its last change of app." },
} as const;

type Paths = Record<keyof typeof STATE_FILES, string>;

export function stateFiles(folder: string): Paths {
  return Object.fromEntries(Object.entries(STATE_FILES).map(([key, { name }]) => [key, join(folder, name)])) as Paths;
}
