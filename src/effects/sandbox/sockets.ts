// A read-only mount does not close a Unix socket, so each one outside the run is covered.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';

/** The names in the text of `/proc/net/unix`. Abstract ones belong to a network namespace, and need no cover. */
export function socketNames(listing: string): string[] {
  return [...new Set([...listing.matchAll(/^\S+:(?: +\w+){6} ([^@].*)$/gm)].map(([, name]) => name as string))];
}

/** The real paths of those that are sockets now. */
export function existingSockets(paths: readonly string[]): string[] {
  const real = paths.filter(isAbsolute).flatMap((path) => {
    try {
      return statSync(path).isSocket() ? [realpathSync.native(path)] : [];
    } catch {
      return [];
    }
  });
  return [...new Set(real)];
}

function within(folder: string, depth: number): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isSocket() ? [path] : entry.isDirectory() && depth > 0 ? within(path, depth - 1) : [];
    });
  } catch {
    return [];
  }
}

/** Those bound by a relative name, and those of another network namespace, such as Docker's inside a container. */
export function unlistedSockets(): string[] {
  const relative = socketNames(readFileSync('/proc/net/unix', 'utf8')).filter((name) => !isAbsolute(name));
  const processes = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return existingSockets([
    ...relative.flatMap((name) => processes.map((pid) => `/proc/${pid}/cwd/${name}`)),
    ...within('/run', 3),
    process.env.SSH_AUTH_SOCK ?? '',
  ]);
}
