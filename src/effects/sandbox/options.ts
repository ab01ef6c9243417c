import { join } from 'node:path';

/** What the user says of the program under test. */
export interface SubjectOptions {
  /** A shell command that runs it in the foreground. */
  start: string;
  /** The seed, of which `$STATE` is a copy. Without one, `$STATE` starts empty. */
  state?: string;
  /** `NAME` passes a variable on, and `NAME=value` sets one. A value may use `$STATE` and the run's other variables. */
  env?: string[];
  /** A shell command that prints a store which is not found by itself. */
  dump?: string;
  /** The URL of the PostgreSQL or MariaDB server that `start` runs. */
  database?: string;
  ignore?: string[];
  /** `auto`, the default, restarts the subject unless it is slow to start and only database rows changed. */
  reset?: 'auto' | 'restart' | 'live';
  /** In milliseconds; 60 seconds by default. */
  startTimeout?: number;
  /** On by default. */
  sandbox?: boolean;
  /** Where commands run; the current folder by default. */
  cwd?: string;
  /** Texts that must reach no output. */
  secrets?: string[];
}

/** What a worker is told of its run. */
export interface Lane {
  options: SubjectOptions & { cwd: string };
  /** The run's private folder. */
  folder: string;
  /** The path of bubblewrap, unless the run is not contained. */
  bwrap?: string;
  /** Sockets outside the run that the kernel does not list by their path. */
  sockets: string[];
}

/** Everything that the subject can write, and that a reset puts back. */
export const dataFolder = (folder: string): string => join(folder, 'data');
