import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  type Stats,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Site } from './site.js';

/** Somewhere that an app keeps state. */
export interface Store {
  /** One line per row or file. Its first word names the table or folder; the one named `mail` is the outbox. */
  lines(): Promise<string[]>;
  /** Keeps a copy of the state, and resolves to the function that puts it back. */
  save(): Promise<() => Promise<unknown>>;
}

export function sqliteStore(site: Site, file: string): Store {
  const sqlite = (...commands: string[]): Promise<string> =>
    site.run('sqlite3', '-batch', '-bail', '-cmd', '.timeout 10000', file, ...commands);
  return {
    async lines() {
      const names = await sqlite("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
      const tables = names.split('\n').filter(Boolean);
      const selects = tables.map((table) => `SELECT '${table}' AS "@", * FROM "${table}"`);
      const rows = await sqlite('.mode json', `SELECT 'schema' AS "@", name, sql FROM sqlite_schema`, ...selects);
      // JSON mode prints a row to a line, which lets a recipe's noise name a column.
      return rows.split('\n').map((row) => row.replace(/^\[?\{"@":"([^"]*)",(.*)\}[,\]]$/s, '$1 $2'));
    },
    async save() {
      await sqlite(`.backup ${file}.saved`);
      return () => sqlite(`.restore ${file}.saved`);
    },
  };
}

interface Kept {
  stats: Stats;
  /** Absent for a folder. */
  bytes?: Buffer;
}

export function folderStore(root: string, folder: string): Store {
  const read = (path: string = folder, found: Map<string, Kept> = new Map()): Map<string, Kept> => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (stats?.isFile()) found.set(path, { stats, bytes: readFileSync(join(root, path)) });
    if (stats?.isDirectory()) {
      found.set(path, { stats });
      for (const name of readdirSync(join(root, path))) read(join(path, name), found);
    }
    return found;
  };
  return {
    lines: async () =>
      [...read()].flatMap(([path, { bytes }]) =>
        bytes ? `${folder} ${path} ${createHash('sha256').update(bytes).digest('hex')}` : [],
      ),
    async save() {
      const saved = read();
      return async () => {
        for (const [path, { bytes }] of read()) {
          const kept = saved.get(path);
          const same = kept && (bytes && kept.bytes ? bytes.equals(kept.bytes) : bytes === kept.bytes);
          if (!same) rmSync(join(root, path), { recursive: true, force: true });
        }
        for (const [path, { stats, bytes }] of saved) {
          if (existsSync(join(root, path))) continue;
          if (bytes) writeFileSync(join(root, path), bytes);
          else mkdirSync(join(root, path));
          chmodSync(join(root, path), stats.mode);
          // Some apps read a file's time as its revision.
          utimesSync(join(root, path), stats.atime, stats.mtime);
        }
      };
    },
  };
}

/** The lines of all stores, without their noise. */
export async function snapshot(stores: readonly Store[], noise: readonly RegExp[] = []): Promise<string[]> {
  const lines = (await Promise.all(stores.map((store) => store.lines()))).flat();
  return lines.map((line) => noise.reduce((rest, pattern) => rest.replace(pattern, ''), line)).filter(Boolean);
}

/** A changed row is one line removed and one added. Repeated lines count each time. */
export function difference(
  before: readonly string[],
  after: readonly string[],
): { added: string[]; removed: string[] } {
  const balance = new Map<string, number>();
  for (const line of before) balance.set(line, (balance.get(line) ?? 0) - 1);
  for (const line of after) balance.set(line, (balance.get(line) ?? 0) + 1);
  const having = (sign: number): string[] => [...balance].flatMap(([line, n]) => (Math.sign(n) === sign ? line : []));
  return { added: having(1), removed: having(-1) };
}
