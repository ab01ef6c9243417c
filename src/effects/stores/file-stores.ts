import { isUtf8 } from 'node:buffer';
import { Bytes } from '../files/bytes.js';
import { type Entry, type Files, touchedPaths } from '../files/entry.js';
import { type Change, changeOf, type Fields, type Place } from '../records/change.js';
import { diffJson, type Json, parseDocument } from '../records/json.js';
import { diffLines, LINES } from '../records/lines.js';
import { diffRows } from '../records/pairing.js';
import { gitIndexRows } from './git-index.js';
import { isSqlite, Pages } from './sqlite/pages.js';
import { diffSqlite } from './sqlite/tables.js';

/** In the tree of a run, the stores are under this folder. The rest is scratch. */
export const STATE = 'state';

/** A longer file is compared by its bytes. */
const MAX_TEXT = 256 * 1024 ** 2;
/** Git's notes on its own last steps. History itself is in `objects` and `refs`. */
const GIT_NOTES = /(^|[/.])git\/(index$|logs\/|(ORIG_HEAD|FETCH_HEAD|COMMIT_EDITMSG)$)/;

export const storeOf = (path: string): string => path.slice(STATE.length + 1) || '.';

export function textOf(bytes: Bytes): string | undefined {
  if (bytes.size > MAX_TEXT || bytes.chunks[0]?.includes(0)) return undefined;
  const buffer = bytes.slice();
  return isUtf8(buffer) ? buffer.toString() : undefined;
}

const documents = new WeakMap<Bytes, Json | undefined>();

export function documentOf(bytes: Bytes): Json | undefined {
  if (!documents.has(bytes)) {
    const text = /^\s*([[{]|$)/.test(bytes.slice(0, 256).toString()) ? textOf(bytes) : undefined;
    documents.set(bytes, text === undefined ? undefined : parseDocument(text));
  }
  return documents.get(bytes);
}

export function pagesAt(files: Files, path: string): Pages | undefined {
  const entry = files.get(path);
  return entry && isSqlite(entry.bytes) ? new Pages(entry.bytes, files.get(`${path}-wal`)?.bytes) : undefined;
}

/** The database that a log or journal belongs to, or else the path itself. */
export function mainFile(path: string, ...versions: Files[]): string {
  const main = path.replace(/-(wal|shm|journal)$/, '');
  return main !== path && versions.some((files) => isSqlite(files.get(main)?.bytes ?? Bytes.EMPTY)) ? main : path;
}

function fieldsOf(entry: Entry | undefined): Fields | undefined {
  if (!entry || entry.type === 'special') return undefined;
  if (entry.type === 'link') return { target: textOf(entry.bytes) ?? entry.bytes };
  const mode = entry.mode.toString(8);
  return entry.type === 'folder' ? { folder: true, mode } : { content: entry.bytes, mode };
}

/** The changed records of a file that was there and still is. Nothing if it has no records. */
function diffContent(place: Place, path: string, before: Files, after: Files): Change[] | undefined {
  const [old, now] = [pagesAt(before, path), pagesAt(after, path)];
  if (old && now) return diffSqlite(place.store, old, now);
  const [a, b] = [before, after].map((files) => files.get(path)?.bytes) as [Bytes, Bytes];
  if (a.equals(b)) return [];
  if ([a, b].every((bytes) => bytes.slice(0, 4).toString() === 'DIRC'))
    return diffRows({ ...place, table: 'entries' }, gitIndexRows(a.slice()), gitIndexRows(b.slice()));
  if (a.size > 0 && b.startsWith(a) && (a.size > 64 || a.slice().includes('\n'))) {
    // An append costs only what was appended, however long the log.
    const tail = Bytes.of(b.slice(a.size));
    const records = /^\s*\{/.test(a.slice(0, 64).toString()) ? documentOf(tail) : undefined;
    if (records !== undefined) return diffJson(place, [], records);
    return changeOf({ ...place, table: LINES }, undefined, undefined, { text: textOf(tail) ?? tail });
  }
  const [first, second] = [documentOf(a), documentOf(b)];
  const blank = [first, second].every((document) => Array.isArray(document) && document.length === 0);
  if (first !== undefined && second !== undefined && !(blank && [a, b].every((bytes) => !bytes.slice().includes('['))))
    return diffJson(place, first, second);
  const [x, y] = [textOf(a), textOf(b)];
  return x === undefined || y === undefined ? undefined : diffLines(place, x, y);
}

/** Compares the stores among two versions of a tree, but for the paths that `covered` says are read another way. */
export function diffFiles(before: Files, after: Files, covered: (path: string) => boolean = () => false): Change[] {
  const touched = touchedPaths(before, after).filter((path) => path.split('/', 1)[0] === STATE && !covered(path));
  return [...new Set(touched.map((path) => mainFile(path, before, after)))].flatMap((path) => {
    const place = { store: storeOf(path), ...(GIT_NOTES.test(path) && { derived: true }) };
    const [a, b] = [before.get(path), after.get(path)];
    const [old, now] = [fieldsOf(a), fieldsOf(b)];
    if (a?.type !== b?.type) return [...changeOf(place, undefined, old), ...changeOf(place, undefined, undefined, now)];
    if (a?.type !== 'file' || !old || !now) return changeOf(place, undefined, old, now);
    try {
      const records = diffContent(place, path, before, after);
      if (records)
        return [...changeOf(place, undefined, { ...old, content: null }, { ...now, content: null }), ...records];
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    // What cannot be read as records is compared by its bytes, its log included.
    const [x, y] = [before, after].map((files) => files.get(`${path}-wal`)?.bytes ?? null);
    return changeOf(place, undefined, { ...old, ...(x && { log: x }) }, { ...now, ...(y && { log: y }) });
  });
}
