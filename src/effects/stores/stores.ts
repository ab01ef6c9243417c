import { messageOf, PortproofError } from '../../platform/error.js';
import { type Files, isWithin } from '../files/entry.js';
import type { LookOptions, Tree } from '../files/tree.js';
import type { Change } from '../records/change.js';
import { diffText } from '../records/text.js';
import { diffFiles, documentOf, STATE, storeOf } from './file-stores.js';
import { connect, type DataFolder, dataFolders, isServed, type Surroundings } from './servers/find.js';
import { diffTables, NO_TABLES, restoreTables, type Server, type Tables } from './servers/server.js';
import { isSqlite } from './sqlite/pages.js';

export const DUMP = 'dump';

/** Everything that the subject keeps, at one moment. */
export interface Snapshot {
  files: Files;
  /** By data folder. */
  servers: ReadonlyMap<string, Tables>;
  dump?: string;
}

/** The stores of one subject: its files, the database servers that it started, and what `--dump` prints. */
export class Stores {
  readonly #tree: Tree;
  readonly #around: Surroundings;
  readonly #dump: (() => Promise<string>) | undefined;
  readonly #servers = new Map<string, { server: Server; tables: Tables }>();
  #folders: DataFolder[] = [];

  constructor(tree: Tree, around: Surroundings, dump?: () => Promise<string>) {
    [this.#tree, this.#around, this.#dump] = [tree, around, dump];
  }

  /** Finds the servers of a subject that has just started. */
  async attach(): Promise<void> {
    const found = dataFolders(await this.#tree.look({ skip: this.#folders.map(({ path }) => path) }));
    const known = (folder: DataFolder): boolean => this.#folders.some(({ path }) => path === folder.path);
    this.#folders = found.filter(
      (folder) => isWithin(folder.path, STATE) && (known(folder) || isServed(folder, this.#around)),
    );
    for (const folder of this.#folders) {
      if (folder.engine !== 'MongoDB')
        this.#servers.set(folder.path, { server: await connect(folder, this.#around), tables: NO_TABLES });
      else if (!this.#dump)
        throw new PortproofError('portproof_database_unreachable', `${storeOf(folder.path)} holds MongoDB's data`, {
          hint: 'Give a command that prints its documents, with --dump.',
        });
    }
  }

  async detach(): Promise<void> {
    for (const { server } of this.#servers.values()) await server.close();
    this.#servers.clear();
  }

  /** Whether a path is a server's, and so is not compared as a file. */
  readonly covers = (path: string): boolean => this.#folders.some((folder) => isWithin(path, folder.path));

  /** The dump costs a process, so a caller that only watches for stillness may keep the one that it has. */
  async snapshot(options: LookOptions & { dump?: string } = {}): Promise<Snapshot> {
    const servers = new Map<string, Tables>();
    for (const [path, open] of this.#servers) {
      open.tables = await open.server.read(open.tables).catch((cause) => {
        throw new PortproofError('portproof_database_unreachable', `cannot read ${storeOf(path)}: ${messageOf(cause)}`);
      });
      servers.set(path, open.tables);
    }
    const dump = options.dump ?? (await this.#dump?.());
    const files = await this.#tree.look({ skip: this.#folders.map(({ path }) => path), ...options });
    return { files, servers, dump };
  }

  diff(before: Snapshot, after: Snapshot): Change[] {
    const tables = [...after.servers].flatMap(([path, now]) => diffTables(before.servers.get(path) ?? NO_TABLES, now));
    return [
      ...diffFiles(before.files, after.files, this.covers),
      ...tables,
      ...diffText(DUMP, before.dump ?? '', after.dump ?? ''),
    ];
  }

  /** Resolves to whether every statement was accepted. */
  async restoreRows(present: Snapshot, wanted: Snapshot): Promise<boolean> {
    try {
      for (const [path, { server }] of this.#servers)
        await restoreTables(server, present.servers.get(path) ?? NO_TABLES, wanted.servers.get(path) ?? NO_TABLES);
      return true;
    } catch {
      return false;
    }
  }

  /** What was found, in words. */
  describe({ files }: Snapshot): string[] {
    const own = [...files].filter(([path, { type }]) => type === 'file' && isWithin(path, STATE) && !this.covers(path));
    const databases = own.filter(([, { bytes }]) => isSqlite(bytes));
    const json = own.filter(
      ([, { bytes }]) => bytes.size < 2 ** 20 && documentOf(bytes) && /\S/.test(String(bytes.slice())),
    );
    const others = own.length - databases.length - json.length;
    return [
      ...this.#folders.map(({ engine, path }) => `${storeOf(path)} (${engine})`),
      ...databases.map(([path]) => `${storeOf(path)} (SQLite)`),
      ...(json.length > 5 ? [`${json.length} JSON files`] : json.map(([path]) => `${storeOf(path)} (JSON)`)),
      ...(others > 0 ? [`${others} other ${others === 1 ? 'file' : 'files'}`] : []),
      ...(this.#dump ? ['the output of --dump'] : []),
    ];
  }
}
