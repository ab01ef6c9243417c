import { type ChildProcess, spawn } from 'node:child_process';
import { readSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { PortproofError } from '../../platform/error.js';
import { killGroup, ownGroup } from '../../platform/process-group.js';
import { currentLane } from './lane.js';
import { OUTSIDE_SOCKETS_FD } from './messages.js';
import { innerArguments } from './mounts.js';
import { existingSockets, socketNames } from './sockets.js';

/** Says on descriptor 4 that the sandbox stands, which tells its faults from the command's. */
const ANNOUNCE = 'echo up >&4; exec 3>&- 4>&- /bin/sh -c "$0"';

function outsideSockets(): string[] {
  const [buffer, parts]: [Buffer, Buffer[]] = [Buffer.allocUnsafe(65_536), []];
  for (let [position, length] = [0, 1]; length > 0; position += length) {
    length = readSync(OUTSIDE_SOCKETS_FD, buffer, 0, buffer.length, position);
    parts.push(Buffer.from(buffer.subarray(0, length)));
  }
  return socketNames(Buffer.concat(parts).toString());
}

/** A shell command that runs in the subject's sandbox. */
export class Program {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Resolves to how it ended, such as `exit code 1`. */
  readonly ended: Promise<string>;
  readonly pid: number;
  alive = true;
  readonly #child: ChildProcess;
  /** The first process of its PID namespace, whose end is the end of all the others. */
  #init: number | undefined;
  #output = '';

  private constructor(child: ChildProcess) {
    this.#child = ownGroup(child);
    this.pid = Number(child.pid);
    this.stdin = (child.stdin as Writable).on('error', () => {});
    this.stdout = child.stdout as Readable;
    this.keep(child.stderr as Readable);
    this.ended = new Promise((resolve) => {
      const end = (how: string): void => {
        this.alive = false;
        killGroup(child);
        // Its last words may still be in the pipe, which a stray process may hold open.
        const timer = setTimeout(resolve, 200, how);
        const closed = (): void => {
          clearTimeout(timer);
          resolve(how);
        };
        if (child.stderr?.closed) closed();
        else child.stderr?.once('close', closed);
      };
      child.on('error', ({ message }) => end(message)).on('exit', (code, signal) => end(signal ?? `exit code ${code}`));
    });
  }

  static async start(command: string, env: Record<string, string>): Promise<Program> {
    const { lane, caller } = currentLane();
    const options = { env, cwd: lane.options.cwd, detached: true };
    if (!lane.bwrap) return new Program(spawn('/bin/sh', ['-c', command], options));
    for (let tries = 5; ; tries--) {
      const sockets = existingSockets([...lane.sockets, ...outsideSockets()]);
      const args = [...innerArguments(lane, caller, sockets), '--info-fd', '3', '/bin/sh', '-c', ANNOUNCE, command];
      const child = spawn(lane.bwrap, args, { ...options, stdio: Array(5).fill('pipe') });
      const program = new Program(child);
      const [info, up] = await Promise.all([3, 4].map((descriptor) => text(child.stdio[descriptor] as Readable)));
      program.#init = Number(/"child-pid": (\d+)/.exec(info ?? '')?.[1]);
      if (up) return program;
      await program.ended;
      // A socket may go between being listed and being covered.
      if (tries === 0)
        throw new PortproofError('portproof_sandbox_unavailable', `the sandbox did not start: ${program.output}`, {
          hint: 'The package bubblewrap must be allowed to nest user namespaces. Or pass --no-sandbox.',
        });
    }
  }

  /** The end of what it wrote to stderr, and to any stream given to `keep`. */
  get output(): string {
    return this.#output.trim();
  }

  keep(stream: Readable): void {
    stream.on('data', (chunk) => {
      const all = this.#output + chunk;
      // Whole lines go, so that no secret is cut in two and escapes its mask.
      this.#output = all.length > 3000 ? all.slice(-3000).replace(/^.*\n?/, '') : all;
    });
  }

  /** Ends it and all that it started. */
  async stop(): Promise<void> {
    try {
      if (this.alive && this.#init) process.kill(this.#init, 'SIGKILL');
      else killGroup(this.#child);
    } catch {
      // It has just ended by itself.
    }
    await this.ended;
    this.stdout.destroy();
  }
}
