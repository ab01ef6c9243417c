import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Sample } from '../../../effects/index.js';
import { type Candidate, interleaved, plain, type Request } from './candidates.js';
import type { Pool } from './pool.js';
import { stems } from './words.js';

const MOST_PATHS = 50;
/** For a tool that speaks of a sort of file. */
const EXTENSIONS = new Map([
  ['image', ['png', 'jpg', 'jpeg', 'gif', 'webp']],
  ['audio', ['mp3', 'wav', 'ogg']],
  ['excel', ['xlsx']],
  ['markdown', ['md']],
]);
const FILE = /\b(path|file|filename|filepath|pathname)\b/;
const FOLDER = /\b(dir|directory|folder|cwd|root|repo|repository|workspace)\b/;
const END = /^(source|src|destination|dest|dst|target|from|to|old|new|output|input|out)$/;

/** Whether a reply or a record names a file. One that none does may be the server's own database or log. */
const isMentioned = (file: Sample, pool: Pool): boolean =>
  [...pool.storesNaming(basename(file.store))].some((store) => store !== file.store);

export function isPath(request: Request): boolean {
  const { words, about, toolAbout, pool } = request;
  const name = words.join(' ');
  if (/ (id|content|type|text|size|pattern)$/.test(` ${name}`)) return false;
  if (FILE.test(name) || FOLDER.test(name) || /\b(path (to|of)|(file|absolute|relative) path)\b/i.test(about))
    return true;
  const subject = stems(toolAbout).join(' ');
  if (!words.some((word) => END.test(word))) return false;
  if (FILE.test(subject) || FOLDER.test(subject)) return true;
  // Nothing says what it names, but the server's replies speak of files.
  const files = pool.withField('file').filter(({ store, value }) => store === value);
  return !pool.find(request)[0]?.close && files.some((file) => isMentioned(file, pool));
}

/** Existing and new files and folders, written in each of the ways in which servers take them. */
export function pathCandidates({
  words,
  context,
  about,
  toolAbout,
  pool,
  stateDir,
  taken,
  fresh,
  creating,
}: Request): Candidate[] {
  const wanted = stems(`${about} ${toolAbout}`).flatMap((word) => [word, ...(EXTENSIONS.get(word) ?? [])]);
  const shares = (sample: Sample): number =>
    stems(sample.store).filter((word) => [...words, ...context].includes(word)).length +
    (isMentioned(sample, pool) ? 0.5 : 0) +
    (wanted.includes(extname(sample.store).slice(1).toLowerCase()) ? 2 : 0);
  const unused = (field: string): Sample[] =>
    pool
      .withField(field)
      .filter((sample) => sample.store === sample.value && !taken.includes(sample))
      .slice(0, MOST_PATHS)
      .map((sample) => ({ sample, rank: shares(sample) }))
      .sort((a, b) => b.rank - a.rank)
      .map(({ sample }) => sample);
  const [files, folders] = [unused('file'), unused('folder')];
  const like = String(files[0]?.value ?? 'a.txt');
  const ways = (path: string, from?: Sample): Candidate[] => {
    const forms = [
      join(stateDir, path),
      path,
      path.replace(/^[^/]+\//, ''),
      basename(path),
      basename(path, extname(path)),
    ];
    const relative = /relative|just the|name only/i.test(about) || /name$/.test(words.join(''));
    return (relative ? [...forms.slice(1), forms[0]] : forms).map((value) => ({ value, from }));
  };
  const isFirstOfSort = ({ store }: Sample, at: number, all: Sample[]): boolean =>
    all.findIndex((other) => extname(other.store) === extname(store)) === at;
  const existing = (samples: Sample[]): Candidate[][] =>
    samples
      .filter((one, at) => at < 3 || isFirstOfSort(one, at, samples))
      .slice(0, 6)
      .map((one) => ways(String(one.value), one));
  const [newFile, newFolder] = [fresh + (extname(like) || '.txt'), fresh].map((name) =>
    ways(join(dirname(like), name)),
  ) as [Candidate[], Candidate[]];
  const ordered = (old: Candidate[][], made: Candidate[]): Candidate[][] =>
    creating ? [made, ...old] : [...old.slice(0, 1), made, ...old.slice(1)];
  const [asFile, asFolder] = [
    ordered(existing(files), newFile),
    ordered([...existing(folders), plain(stateDir, '.')], newFolder),
  ];
  const name = words.join(' ');
  const wantsFolder = FOLDER.test(name) || (!/file/.test(name) && FOLDER.test(context.join(' ')));
  const [likely, other] = wantsFolder ? [asFolder, asFile] : [asFile, asFolder];
  const form = (things: Candidate[][], index: number): Candidate[] =>
    things.flatMap((forms) => forms.slice(index, index + 1));
  return [
    ...form(likely.slice(0, 2), 0),
    ...form(likely.slice(0, 2), 1),
    ...interleaved(form(likely, 0), form(other, 0), form(likely, 1), form(other.slice(0, 1), 1)),
    ...[2, 3, 4].flatMap((index) => form(likely.slice(0, 2), index)),
  ];
}

/** The texts of the files that are named as the argument is, such as `panel.json` for `panel_json`. */
export function fileTexts({ words, pool, stateDir }: Request): Candidate[] {
  return pool
    .withField('file')
    .filter(({ store, value }) => store === value && words.every((word) => stems(store).includes(word)))
    .slice(0, 2)
    .flatMap((from) => {
      const path = join(stateDir, from.store);
      const size = statSync(path, { throwIfNoEntry: false })?.size;
      return size && size < 256 * 1024 ? [{ value: readFileSync(path, 'utf8'), from }] : [];
    });
}
