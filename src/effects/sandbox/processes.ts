// What Linux says of the subject's processes. Elsewhere there are none to see, and callers do without.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

function attempt<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

const list = (path: string): string[] => attempt(() => readdirSync(`/proc/${path}`), []);
const read = (path: string): string => attempt(() => readFileSync(`/proc/${path}`, 'utf8'), '');

export interface Family {
  pids: string[];
  /** Whether any thread is running, or waiting for the disk. */
  busy: boolean;
}

/** A process and all below it. In a PID namespace that includes daemons, which its first process adopts. */
export function familyOf(pid: number): Family {
  const family: Family = { pids: [String(pid)], busy: false };
  for (const member of family.pids)
    for (const task of list(`${member}/task`)) {
      family.busy ||= /\) [RD] [^)]*$/.test(read(`${member}/task/${task}/stat`));
      family.pids.push(...(read(`${member}/task/${task}/children`).match(/\d+/g) ?? []));
    }
  return family;
}

/** The processes that inherited a variable of this run, wherever they have gone since. */
export function carriersOf(variable: string): string[] {
  return list('').filter((pid) => /^\d+$/.test(pid) && read(`${pid}/environ`).split('\0').includes(variable));
}

export const commandOf = (pid: string): string[] => read(`${pid}/cmdline`).split('\0');

export const openFilesOf = (pid: string): string[] =>
  list(`${pid}/fd`).map((descriptor) => attempt(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`), ''));

/** Files that it can change through memory, which leaves no stamp. */
export const mappedFilesOf = (pid: string): string[] =>
  [...read(`${pid}/maps`).matchAll(/^\S+ rw.s [^/\n]+(\/.*)$/gm)].map(([, path]) => path as string);
