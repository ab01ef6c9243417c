import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, PortproofError } from '../../platform/error.js';
import { packagePath } from '../../platform/package.js';
import { readJsonFile } from '../documents/json-file.js';
import { conforming } from '../documents/schemas.js';
import type { Label, ObservedLabels } from './observed/labels.js';
import type { Recipe } from './recipe.js';
import type { ArgumentTruth, Truth, WrittenLabels } from './written/truth.js';

export interface App {
  name: string;
  /** Whether it ships with the package. */
  bundled: boolean;
  folder: string;
  recipe: Recipe;
  /** From `truth.json` and `arguments.json`. */
  written?: WrittenLabels;
  /** From `observed.json`. */
  stored: Label[];
}

const BUNDLED = packagePath('corpus', 'apps');

function bundledApps(): string[] {
  return readdirSync(BUNDLED).filter((name) => existsSync(join(BUNDLED, name, 'recipe.mjs')));
}

async function loadApp(choice: string): Promise<App> {
  const bundled = bundledApps().find((name) => name === choice.toLowerCase());
  const folder = bundled ? join(BUNDLED, bundled) : resolve(choice);
  const path = join(folder, 'recipe.mjs');
  if (!existsSync(path)) {
    throw new PortproofError('portproof_usage', `${choice} is no app`, {
      hint: `Name one of ${bundledApps().join(', ')}, or a folder with a recipe.mjs.`,
    });
  }
  const { default: recipe } = await import(pathToFileURL(path).href).catch((cause: unknown) => {
    throw new PortproofError('portproof_file_invalid', `cannot load ${path}: ${messageOf(cause)}`, { cause });
  });
  const lacking = [
    ...['packages', 'needs'].filter((key) => !recipe?.[key]),
    ...['seed', 'start'].filter((key) => typeof recipe?.[key] !== 'string').map((key) => `a ${key} command`),
  ];
  if (lacking.length > 0) {
    throw new PortproofError('portproof_file_invalid', `the default export of ${path} lacks ${lacking.join(', ')}`, {
      hint: `seed and start are shell commands, and signIn is an address: see ${join(BUNDLED, 'README.md')}.`,
    });
  }
  const read = async <T>(name: string): Promise<T> => {
    const file = join(folder, `${name}.json`);
    return conforming<T>(`app-${name}`, await readJsonFile(file), file);
  };
  const written = existsSync(join(folder, 'truth.json'))
    ? { truth: await read<Truth>('truth'), arguments: (await read<ArgumentTruth>('arguments')).pages }
    : undefined;
  return {
    name: basename(folder),
    bundled: bundled !== undefined,
    folder,
    recipe,
    written,
    stored: existsSync(join(folder, 'observed.json')) ? (await read<ObservedLabels>('observed')).operations : [],
  };
}

/** Loads apps by name or folder; with none, all that ship with the package. */
export async function loadApps(choices: readonly string[]): Promise<App[]> {
  const apps = await Promise.all((choices.length > 0 ? choices : bundledApps()).map(loadApp));
  const twice = apps.find(({ name }, index) => apps.findIndex((app) => app.name === name) < index);
  if (twice) throw new PortproofError('portproof_usage', `two apps are named ${twice.name}`);
  return apps;
}
