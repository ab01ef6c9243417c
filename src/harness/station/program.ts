import { PortproofError } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';
import { quote } from '../../platform/shell-word.js';

/** The shell command for `--impl`. Without one, it is the reference implementation. */
export function macCommand(impl?: string): string {
  if (impl?.trim() === '') throw new PortproofError('portproof_usage', '--impl needs a command');
  return impl ?? [process.execPath, packagePath('dist/mac/bin/mac.cjs')].map(quote).join(' ');
}

export function checkBackend(url: string | undefined): void {
  if (url === undefined || /^https?:$/.test(URL.parse(url)?.protocol ?? '')) return;
  throw new PortproofError('portproof_usage', `--backend needs an http or https URL, not "${url}"`);
}
