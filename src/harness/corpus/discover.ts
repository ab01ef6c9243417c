import { type Dirent, existsSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { PortproofError } from '../../platform/error.js';
import { type CorpusCase, invalidCase } from './case.js';
import { FIXTURE_FILES, readFixture } from './read-fixture.js';
import { FORMASAURUS_FILES, readFormasaurus } from './read-formasaurus.js';
import { readLabelled } from './read-labelled.js';

const LABELLED = /\.(jsonl|ndjson)(\.gz)?$/i;
const SKIPPED = /^(\.|node_modules$|__MACOSX$)/;
/** Stops a link that leads back to its own parent. */
const MAX_DEPTH = 8;

/** A broken link counts, so that it is reported. */
function leadsToFolder(entry: Dirent, directory: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  const path = join(directory, entry.name);
  return !existsSync(path) || statSync(path).isDirectory();
}

/** `trail` leads from the path that the user gave to this folder, and names the case. */
async function* readFolder(directory: string, trail: string[]): AsyncGenerator<CorpusCase> {
  const id = trail.join('/') || basename(resolve(directory));
  let entries: Dirent[];
  try {
    if (trail.length > MAX_DEPTH) throw new Error(`it is more than ${MAX_DEPTH} folders deep`);
    entries = await readdir(directory, { withFileTypes: true });
  } catch (error) {
    yield invalidCase(id, directory, error);
    return;
  }
  const has = (file: string): boolean => entries.some(({ name }) => name.toLowerCase() === file);
  if (FORMASAURUS_FILES.every(has)) return yield* readFormasaurus(directory);
  const inside = entries
    .filter((entry) => !SKIPPED.test(entry.name) && (LABELLED.test(entry.name) || leadsToFolder(entry, directory)))
    .map(({ name }) => name);
  // A last folder with no case in it is a broken case: leaving it out could hide a failure.
  const isCase = FIXTURE_FILES.some(has) || (inside.length === 0 && trail.length > 0);
  if (isCase) yield await readFixture(id, directory);
  for (const name of inside.sort()) {
    const path = join(directory, name);
    // Other folders inside a case hold what a browser saved with the page.
    if (!isCase || existsSync(join(path, 'expected.json'))) yield* readPath(path, [...trail, name]);
  }
}

async function* readPath(path: string, trail: string[]): AsyncGenerator<CorpusCase> {
  if (LABELLED.test(path)) return yield* readLabelled(path);
  const repositoryData = join(path, 'formasaurus', 'data');
  yield* readFolder(existsSync(repositoryData) ? repositoryData : path, trail);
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
