import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { resolve } from 'import-meta-resolve';

/** The installed versions of dependencies. Not all of them export their package.json, so it is found by path. */
export function versionsOf(names: string[]): Record<string, string> {
  const versionOf = (name: string): string => {
    const entry = fileURLToPath(resolve(name, import.meta.url));
    const folder = entry.slice(0, entry.lastIndexOf(`/node_modules/${name}/`));
    return JSON.parse(readFileSync(`${folder}/node_modules/${name}/package.json`, 'utf8')).version;
  };
  return Object.fromEntries(names.map((name) => [name, versionOf(name)]));
}
