import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { KnownFailure } from '../gate/baseline.js';
import { type CorpusCase, SHIPPED_FIXTURES } from './case.js';
import type { Whereabouts } from './known-failures.js';
import { isFixtureFile } from './read-fixture.js';

const isWithin = (path: string, folder: string): boolean => `${path}${sep}`.startsWith(join(folder, sep));

const isFixture = (path: string): boolean =>
  existsSync(path) && statSync(path).isDirectory() && readdirSync(path).some(isFixtureFile);

/** Tells a deleted case from one in a corpus that this run was not given, since one baseline may serve both. */
export class Census implements Whereabouts {
  readonly #sources = new Map<string, string>();
  readonly #paths: string[];
  readonly #baselineFolder: string;
  #blind = false;

  constructor(paths: readonly string[], baselinePath: string) {
    this.#paths = paths.map((path) => resolve(path));
    this.#baselineFolder = dirname(resolve(baselinePath));
  }

  note(found: CorpusCase): void {
    // What cannot be read may hold any case.
    if (found.type === 'invalid') this.#blind = true;
    else this.#sources.set(found.id, resolve(found.source));
  }

  /** Nothing for a shipped fixture, whose place depends on the install. */
  sourceOf(id: string): string | undefined {
    const source = this.#sources.get(id);
    if (source === undefined || isWithin(source, SHIPPED_FIXTURES)) return undefined;
    return relative(this.#baselineFolder, source).replaceAll(sep, '/');
  }

  isGone(id: string, { source }: KnownFailure): boolean {
    if (this.#blind || this.#sources.has(id)) return false;
    if (source === undefined) {
      const neighbours = [SHIPPED_FIXTURES, ...this.#paths.map((path) => dirname(path))];
      return !neighbours.some((folder) => isFixture(join(folder, id)));
    }
    const path = resolve(this.#baselineFolder, source);
    if (!existsSync(path)) return true;
    // A fixture that is run by its own folder has a shorter id than in its tree.
    return !isFixture(path) && this.#paths.some((folder) => isWithin(path, folder));
  }
}
