import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A file that ships with the package, wherever it is installed. */
export function packagePath(...segments: string[]): string {
  return join(import.meta.dirname, '..', '..', ...segments);
}

export const VERSION: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
