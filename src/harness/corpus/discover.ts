import { type Dirent, existsSync, statSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { PortproofError } from '../../platform/error.js';
import { type CorpusCase, invalidCase } from './case.js';
import { isFixtureFile, readFixture } from './read-fixture.js';
import { FORMASAURUS_FILES, readFormasaurus } from './read-formasaurus.js';
import { readLabelled } from './read-labelled.js';

const LABELLED = /\.(jsonl|ndjson)(\.gz)?$/i;
const SKIPPED = /^(\.|node_modules$|__MACOSX$)/;
/** What a browser saves beside a page, where a frame may be called page.html too. */
const SAVED_PARTS = /[_.-]files$/i;

/** A broken link counts, so that it is reported. */
function leadsToFolder(entry: Dirent, directory: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  const path = join(directory, entry.name);
  return !existsSync(path) || statSync(path).isDirectory();
}

/**
 * `trail` leads from the path that the user gave to this folder, and names the case. An `incidental` folder lies inside
 * a case or a data set, and so need not hold a case itself.
 */
async function* readFolder(directory: string, trail: string[], incidental: boolean): AsyncGenerator<CorpusCase> {
  const id = trail.join('/') || basename(resolve(directory));
  let entries: Dirent[];
  try {
    const real = await realpath(directory);
    const above = await Promise.all(trail.map((_, steps) => realpath(join(directory, '../'.repeat(steps + 1)))));
    if (above.includes(real)) throw new Error('it is a link back to a folder above it');
    entries = await readdir(directory, { withFileTypes: true });
  } catch (error) {
    yield invalidCase(id, directory, error);
    return;
  }
  const names = entries.map(({ name }) => name);
  const inside = entries
    .filter((entry) => !SKIPPED.test(entry.name) && (LABELLED.test(entry.name) || leadsToFolder(entry, directory)))
    .map(({ name }) => name);
  const isDataSet = FORMASAURUS_FILES.every((file) => names.some((name) => name.toLowerCase() === file));
  const isRepository = existsSync(join(directory, 'formasaurus', 'data'));
  const telling = trail.some((name) => incidental && SAVED_PARTS.test(name)) ? /\.json$/i : /./;
  const isCase =
    names.some((name) => isFixtureFile(name) && telling.test(name)) ||
    // A last folder with no case in it is a broken case: leaving it out could hide a failure.
    (inside.length === 0 && trail.length > 0 && !incidental && !isDataSet);
  if (isDataSet) yield* readFormasaurus(directory);
  if (isCase) yield await readFixture(id, directory, names);
  for (const name of inside.sort()) {
    yield* readPath(join(directory, name), [...trail, name], incidental || isCase || isDataSet || isRepository);
  }
}

function readPath(path: string, trail: string[], incidental = false): AsyncGenerator<CorpusCase> {
  return LABELLED.test(path) ? readLabelled(path) : readFolder(path, trail, incidental);
}

function checkPath(path: string): void {
  if (!existsSync(path)) throw new PortproofError('portproof_file_unreadable', `there is nothing at ${path}`);
  if (!LABELLED.test(path) && !statSync(path).isDirectory()) {
    throw new PortproofError('portproof_usage', `${path} is not a corpus`, {
      hint: 'Give a fixture folder, a folder of them, a .jsonl or .jsonl.gz file, or a Formasaurus data folder.',
    });
  }
}

/** Every case under `paths`, one at a time and in a fixed order. A repeated id gains `~2`, `~3` and so on. */
export async function* readCorpus(paths: readonly string[]): AsyncGenerator<CorpusCase> {
  paths.forEach(checkPath);
  const uses = new Map<string, number>();
  const unique = (id: string): string => {
    const count = (uses.get(id) ?? 0) + 1;
    uses.set(id, count);
    return count === 1 ? id : unique(`${id}~${count}`);
  };
  for (const path of paths) {
    let empty = true;
    for await (const found of readPath(path, [])) {
      empty = false;
      yield { ...found, id: unique(found.id) };
    }
    if (empty) yield invalidCase(unique(basename(resolve(path))), path, `${path} holds no case`);
  }
}
