// Two sandboxes, one inside the other. The outer one has the network namespace, and holds the worker with its browser
// or client. The inner one holds the subject, and is made anew at each start.
import { chmodSync, existsSync, mkdirSync, readdirSync, readlinkSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../platform/package.js';
import { dataFolder, type Lane } from './options.js';

/** Where common programs write whatever `$TMPDIR` says. The subject gets scratch of its own there. */
const FIXED_SCRATCH = ['/tmp', '/var/lib/php/sessions', '/run/postgresql', '/run/mysqld'];
/** bubblewrap takes a limited number of arguments. */
const MAX_TEMPORARY = 1000;
/** Root keeps what it needs to own files and to become a service's user, and nothing that could undo a mount. */
const ROOT_KEEPS = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'SETUID', 'SETGID', 'SETFCAP', 'AUDIT_WRITE'];
/** For the resolver's port, the namespace's settings, unreadable files in the copy, and the inner sandbox. */
const WORKER_NEEDS = ['NET_BIND_SERVICE', 'NET_ADMIN', 'DAC_OVERRIDE', 'SETFCAP'];

const APART = ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--unshare-pid', '--unshare-ipc'];

const capabilities = (names: string[]): string[] => names.flatMap((name) => ['--cap-add', `CAP_${name}`]);
const bound = (path: string): string[] => ['--bind', path, path];
const fixedScratch = (): string[] => FIXED_SCRATCH.filter(existsSync).map((path) => realpathSync(path));

/** Programs get installed in `/tmp`, so what is there stays readable under the private one. */
function temporaryEntries({ options }: Lane): string[] {
  const named = [JSON.stringify(options), process.env.PATH, process.execPath, packagePath()].join();
  return readdirSync('/tmp', { withFileTypes: true })
    .filter((entry) => !entry.isSocket() && !entry.isFIFO() && !entry.name.startsWith('portproof-run-'))
    .map((entry) => ({ entry, path: join('/tmp', entry.name) }))
    .map((one) => ({ ...one, rank: named.includes(one.path) ? 0 : one.entry.isFile() ? 2 : 1 }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_TEMPORARY)
    .flatMap(({ entry, path }) =>
      entry.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind-try', path, path],
    );
}

export function outerArguments(lane: Lane, writable: readonly string[]): string[] {
  const resolver = join(lane.folder, 'resolv.conf');
  writeFileSync(resolver, 'nameserver 127.0.0.1\n');
  const scratch = fixedScratch().flatMap((path) => {
    const own = join(dataFolder(lane.folder), 'system', path);
    mkdirSync(own, { recursive: true });
    chmodSync(own, 0o1777);
    return ['--bind', own, path];
  });
  return [
    ...APART,
    ...['--unshare-net', '--die-with-parent'],
    ...(process.getuid?.() === 0
      ? bound('/proc/sys/net')
      : ['--unshare-user', '--uid', '0', '--gid', '0', ...capabilities(WORKER_NEEDS)]),
    ...scratch,
    ...temporaryEntries(lane),
    ...[...writable, lane.folder].flatMap(bound),
    ...(existsSync('/etc/resolv.conf') ? ['--ro-bind', resolver, realpathSync('/etc/resolv.conf')] : []),
    ...['--chdir', lane.options.cwd],
  ];
}

export interface Caller {
  uid: number;
  gid: number;
  /** What the worker may write, and the subject may not. */
  writable: readonly string[];
}

export function innerArguments({ folder, options }: Lane, caller: Caller, sockets: readonly string[]): string[] {
  return [
    ...APART,
    ...['--die-with-parent', '--cap-drop', 'ALL'],
    ...(caller.uid === 0
      ? capabilities(ROOT_KEEPS)
      : ['--unshare-user', '--uid', String(caller.uid), '--gid', String(caller.gid)]),
    ...fixedScratch().flatMap(bound),
    ...caller.writable.flatMap((path) => ['--ro-bind', path, path]),
    ...['--tmpfs', folder, '--perms', '0755', '--dir', dataFolder(folder)],
    ...['state', 'home', 'tmp'].flatMap((name) => bound(join(dataFolder(folder), name))),
    ...['--remount-ro', folder],
    ...sockets.flatMap((path) => ['--ro-bind', '/dev/null', path]),
    ...['--chdir', options.cwd],
  ];
}
