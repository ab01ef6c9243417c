import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, PortproofError } from '../../../platform/error.js';
import { type Files, parentOf } from '../../files/entry.js';
import type { Address, Server } from './server.js';

export interface DataFolder {
  engine: 'PostgreSQL' | 'MariaDB' | 'MongoDB';
  path: string;
}

/** Where the subject's servers listen, and what the user said of them. */
export interface Surroundings {
  root: string;
  database?: string;
  /** The command lines of the subject's processes. */
  commands(): string[][];
  sockets(): string[];
  /** How long a server may take to start. */
  waitMs: number;
}

/** The folders in which a database server keeps its data, known by the files that it always writes. */
export function dataFolders(files: Files): DataFolder[] {
  return [...files.keys()].flatMap((file): DataFolder[] => {
    if (!/\/(PG_VERSION|ibdata1|WiredTiger)$/.test(file)) return [];
    const path = parentOf(file);
    if (file.endsWith('/PG_VERSION')) return files.has(`${path}/global`) ? [{ engine: 'PostgreSQL', path }] : [];
    return [{ engine: file.endsWith('/ibdata1') ? 'MariaDB' : 'MongoDB', path }];
  });
}

function given(url: string | undefined, scheme: RegExp): Address {
  if (!url || !scheme.test(url)) return {};
  const { hostname, port, username, password, pathname, searchParams } = new URL(url);
  const texts = { host: hostname, user: username, password, database: pathname.slice(1) };
  const named = Object.entries(texts).flatMap(([name, text]) => (text ? [[name, decodeURIComponent(text)]] : []));
  const socket = searchParams.get('host') ?? searchParams.get('socket');
  return { ...Object.fromEntries(named), ...(port && { port: Number(port) }), ...(socket && { host: socket }) };
}

function postgresAddresses(folder: string, { database, sockets }: Surroundings): Address[] {
  const [, , , port, socketFolder, listen] = readFileSync(join(folder, 'postmaster.pid'), 'utf8').split('\n');
  const socket = sockets().find((path) => path.endsWith(`/.s.PGSQL.${port}`));
  const hosts = [socket ? parentOf(socket) : socketFolder, listen && '127.0.0.1'].filter(Boolean);
  const users = new Set(['postgres', userInfo().username, 'nobody']);
  const stated = given(database, /^postgres/);
  return hosts.flatMap((host) => [...users].map((user) => ({ host, port: Number(port), user, ...stated })));
}

function mariadbAddresses({ database, commands, sockets }: Surroundings): Address[] {
  const line = commands().find(([program = '']) => /(mariadbd|mysqld)$/.test(program)) ?? [];
  const port = Number(/ (?:--port[= ]|-P ?)(\d+)/.exec(line.join(' '))?.[1] ?? 3306);
  const hosts = [...sockets().filter((path) => !path.includes('.s.PGSQL.')), '127.0.0.1'];
  const stated = given(database, /^(mariadb|mysql)/);
  return hosts.flatMap((host) => ['root', userInfo().username].map((user) => ({ host, port, user, ...stated })));
}

const SERVER_PROGRAM = { PostgreSQL: /(postgres|postmaster)$/, MariaDB: /(mariadbd|mysqld)$/, MongoDB: /mongod$/ };

/** A data folder that no server uses, such as a backup, is only files. */
export function isServed({ engine }: DataFolder, { commands }: Surroundings): boolean {
  return commands().some(([program = '']) => SERVER_PROGRAM[engine].test(program));
}

/** Connects to the server of a data folder, waiting while it starts. */
export async function connect({ engine, path }: DataFolder, around: Surroundings): Promise<Server> {
  const open =
    engine === 'PostgreSQL'
      ? (await import('./postgres.js')).connectPostgres
      : (await import('./mariadb.js')).connectMariadb;
  for (const deadline = Date.now() + around.waitMs; ; await sleep(50)) {
    const faults: unknown[] = [];
    try {
      const all =
        engine === 'PostgreSQL' ? postgresAddresses(join(around.root, path), around) : mariadbAddresses(around);
      for (const address of all) {
        const server = await open(address).catch((error) => void faults.push(error));
        if (server) return server;
      }
    } catch (error) {
      faults.push(error);
    }
    const refusal = faults.find((fault) => /password|authentication|denied|not exist|pg_hba/i.test(messageOf(fault)));
    if (refusal || Date.now() > deadline)
      throw new PortproofError(
        'portproof_database_unreachable',
        `cannot read ${engine}: ${messageOf(refusal ?? faults[0])}`,
        {
          hint: `Say how to connect, with --database ${engine === 'MariaDB' ? 'mariadb' : 'postgres'}://USER:PASSWORD@127.0.0.1:PORT/NAME`,
        },
      );
  }
}
