import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { quote } from '../../platform/shell-word.js';
import type { Packages } from './recipe.js';

export function searchPath(prefix: string): string[] {
  // Debian keeps servers in sbin, which an ordinary user's PATH lacks.
  const own = [join(prefix, 'bin'), join(prefix, 'node_modules', '.bin')];
  return [...own, ...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
}

export function missingNeeds(needs: readonly string[], prefix: string): string[] {
  return needs.filter((need) => !searchPath(prefix).some((folder) => existsSync(resolve(folder, need))));
}

/** The shell command that installs an app. */
export function installCommand({ debian, condaForge, npm }: Packages, prefix: string): string {
  const sudo = process.getuid?.() === 0 ? [] : ['sudo'];
  // WordPress depends on a web server. The last two settings tell systemd and SysV init not to start it.
  const settings = ['DEBIAN_FRONTEND=noninteractive', 'SYSTEMD_OFFLINE=1', 'RUNLEVEL=1'];
  const apt = [...sudo, 'env', ...settings, 'apt-get', '-o', 'DPkg::Lock::Timeout=600'];
  const steps = [
    debian && [...sudo, 'apt-get', 'update'],
    debian && [...apt, 'install', '-y', '--no-install-recommends', ...debian],
    condaForge && ['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', ...condaForge],
    npm && ['npm', 'install', '--prefix', prefix, '--omit=dev', '--ignore-scripts', '--legacy-peer-deps', ...npm],
  ];
  return steps.flatMap((words) => words?.map(quote).join(' ') ?? []).join(' && ');
}

/** Output goes to stderr, since stdout may be a report. The caller looks again at what is missing. */
export function install(command: string): void {
  spawnSync(command, { shell: true, stdio: ['inherit', 2, 2] });
}
