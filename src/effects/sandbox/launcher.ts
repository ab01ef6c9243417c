import { readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { PortproofError } from '../../platform/error.js';
import { freePort } from '../../platform/free-port.js';
import { afterDeath } from '../../platform/process-group.js';
import { quote } from '../../platform/shell-word.js';
import { dataFolder, type Lane } from './options.js';
import { Outbound } from './outbound.js';
import { carriersOf, type Family, familyOf } from './processes.js';
import { Program } from './program.js';
import { socketNames } from './sockets.js';

/** Resolves once a program that has just started can be used. `signal` aborts when it ends, or its time is up. */
export type Ready = (program: Program, context: { port: number; signal: AbortSignal }) => Promise<void>;

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(socket.destroy().destroyed));
    socket.on('error', () => resolve(false));
  });
}

const listening: Ready = async (program, { port, signal }) => {
  program.keep(program.stdout);
  while (!signal.aborted && !(await isListening(port))) await sleep(5);
};

/** Starts and stops the subject's command, in the environment of the run. */
export class Launcher {
  readonly port: number;
  readonly outbound: Outbound;
  readonly env: Record<string, string>;
  /** The shortest time that a start has taken. */
  startMs: number = Number.POSITIVE_INFINITY;
  readonly #lane: Lane;
  readonly #ready: Ready;
  #program: Program | undefined;

  private constructor(lane: Lane, port: number, outbound: Outbound, ready: Ready) {
    [this.#lane, this.port, this.outbound, this.#ready] = [lane, port, outbound, ready];
    const [STATE, HOME, TMPDIR] = ['state', 'home', 'tmp'].map((name) => join(dataFolder(lane.folder), name));
    const own = { PATH: process.env.PATH ?? '', STATE, HOME, TMPDIR, PORT: String(port), ...outbound.env };
    this.env = { ...own } as Record<string, string>;
    const named = (lane.options.env ?? []).map((entry) => {
      const [name = '', value] = entry.split(/=(.*)/s);
      return [name, value === undefined ? process.env[name] : this.expand(value)];
    });
    Object.assign(this.env, Object.fromEntries(named));
  }

  static async open(lane: Lane, ready?: Ready): Promise<Launcher> {
    const outbound = await Outbound.open({ contained: Boolean(lane.bwrap), browser: !ready });
    const launcher = new Launcher(lane, await freePort(), outbound, ready ?? listening);
    if (!lane.bwrap) {
      // A daemon leaves its process group, but keeps the variable that names this run's scratch.
      const carriers = `grep -lzxF ${quote(launcher.#mark)} /proc/[0-9]*/environ | cut -d/ -f3`;
      afterDeath(`kill -s KILL $(${carriers})`);
      return launcher;
    }
    try {
      // This namespace's closed connections need not hold the port against a restart.
      writeFileSync('/proc/sys/net/ipv4/tcp_max_tw_buckets', '0');
    } catch {
      // Most servers reuse their address anyway.
    }
    return launcher;
  }

  get #mark(): string {
    return `STATE=${this.env.STATE}`;
  }

  get startTimeout(): number {
    return this.#lane.options.startTimeout ?? 60_000;
  }

  get alive(): boolean {
    return this.#program?.alive ?? false;
  }

  /** Fills in the run's own variables. */
  expand(template: string): string {
    const variable = /\$(?:(STATE|HOME|TMPDIR|PORT|SMTP_PORT)\b|\{(STATE|HOME|TMPDIR|PORT|SMTP_PORT)\})/g;
    return template.replace(variable, (_, bare, braced) => this.env[bare ?? braced] ?? '');
  }

  family(): Family {
    if (!this.#program?.alive) return { pids: [], busy: false };
    return familyOf(this.#program.pid);
  }

  /** Without a PID namespace, a daemon is no longer below the process that started it. */
  pids(): string[] {
    return [...new Set([...this.family().pids, ...(this.#lane.bwrap ? [] : carriersOf(this.#mark))])];
  }

  /** The Unix sockets on which the subject listens. */
  sockets(): string[] {
    const names = process.platform === 'linux' ? socketNames(readFileSync('/proc/net/unix', 'utf8')) : [];
    const worker = join(this.#lane.folder, 'worker');
    return names.filter(
      (name) => name.startsWith(this.#lane.bwrap ? '/' : this.#lane.folder) && !name.startsWith(worker),
    );
  }

  async start(): Promise<void> {
    const [{ start }, { startTimeout }] = [this.#lane.options, this];
    const began = performance.now();
    const program = await Program.start(start, this.env);
    this.#program = program;
    const control = new AbortController();
    const late = sleep(startTimeout, `was not ready after ${startTimeout / 1000} s`, { signal: control.signal });
    const ended = program.ended.then((how) => `ended (${how}) before it was ready`);
    try {
      const fault = await Promise.race([
        this.#ready(program, { port: this.port, signal: control.signal }),
        ended,
        late,
      ]);
      this.startMs = Math.min(this.startMs, performance.now() - began);
      if (!fault) return;
      await this.stop();
      throw this.#fault('portproof_subject_not_started', `--start ${fault}`, program);
    } finally {
      control.abort();
    }
  }

  async stop(): Promise<void> {
    await this.#program?.stop();
    for (const pid of this.#lane.bwrap ? [] : carriersOf(this.#mark)) {
      try {
        process.kill(Number(pid), 'SIGKILL');
      } catch {
        // It has gone.
      }
    }
  }

  /** The error for a subject that has ended by itself, if it has. */
  async death(): Promise<PortproofError | undefined> {
    const program = this.#program;
    if (!program || program.alive) return undefined;
    return this.#fault('portproof_subject_died', `the subject ended (${await program.ended})`, program);
  }

  /** Runs another command as the subject would, and resolves to its stdout. */
  async run(command: string, timeoutMs: number = 120_000): Promise<string> {
    const program = await Program.start(command, this.env);
    const timer = setTimeout(() => program.stop(), timeoutMs);
    program.stdin.end();
    const [output, how] = await Promise.all([text(program.stdout).catch(() => ''), program.ended]);
    clearTimeout(timer);
    if (how === 'exit code 0') return output;
    throw this.#fault('portproof_command_failed', `${command} failed (${how})`, program);
  }

  #fault(code: `portproof_${string}`, message: string, { output }: Program): PortproofError {
    const hint = /read-only file system|EROFS|readonly database/i.test(output)
      ? 'In the sandbox it can write only under $STATE, $HOME and $TMPDIR. Point its data at $STATE.'
      : code === 'portproof_subject_not_started'
        ? 'It must stay in the foreground, and a server must listen on 127.0.0.1:$PORT. It gets only the variables that --env names.'
        : undefined;
    const last = output.split('\n').slice(-15).join('\n  | ');
    return new PortproofError(code, output ? `${message}. Its last output:\n  | ${last}` : message, { hint });
  }
}
