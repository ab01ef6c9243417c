import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { PortproofError } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';

/** At most one of `impl` and `module`; with neither, the reference implementation runs. */
export interface ImplementationChoice {
  /** A shell command that speaks the adapter protocol. */
  impl?: string;
  /** An ES module with Hardwire's export names. */
  module?: string;
}

export interface Implementation {
  /** As reports show it. */
  name: string;
  command: string;
  args: string[];
  shell: boolean;
}

export function resolveImplementation({ impl, module }: ImplementationChoice = {}): Implementation {
  if (impl !== undefined && module !== undefined) {
    throw new PortproofError('portproof_usage', 'give either --impl or --module, not both');
  }
  if (impl?.trim() === '') throw new PortproofError('portproof_usage', '--impl needs a command');
  if (impl !== undefined) return { name: impl, command: impl, args: [], shell: true };
  const file = module === undefined ? packagePath('dist/hardwire/index.js') : resolve(module);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new PortproofError('portproof_file_unreadable', `there is no module at ${file}`);
  const args = [packagePath('dist/harness/bin/module-host.js'), file];
  return { name: module ?? 'reference', command: process.execPath, args, shell: false };
}
