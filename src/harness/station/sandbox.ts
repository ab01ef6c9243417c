import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { formatJson } from '../../platform/files.js';
import { afterDeath, ownFolder } from '../../platform/process-group.js';
import { quote } from '../../platform/shell-word.js';
import { HOST_PROGRAMS, type Simulator } from '../../simulator/index.js';
import { attempt } from './failure.js';
import type { Invocation } from './invocation.js';
import { anchored, type Output, runShell } from './shell.js';

export interface MacProgram {
  /** A shell command, to which the arguments are appended. */
  command: string;
  /** A shell command that ends its daemon. Default: the program's own `daemon stop`. */
  stop?: string;
  timeoutMs: number;
}

function writeScript(path: string, line: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
}

/** A scratch HOME for one implementation, in which the Mac's own programs are replaced by the simulator's. */
export class Sandbox {
  private readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), 'pp-')));
  readonly home: string = join(this.root, 'home');
  private readonly stateFolder: string = join(this.home, '.fsq-mac');
  private readonly removeRoot: () => void = ownFolder(this.root);
  private readonly withdrawStop: () => void;
  readonly command: string;
  readonly env: NodeJS.ProcessEnv;

  constructor(
    private readonly program: MacProgram,
    simulator: Simulator | undefined,
  ) {
    mkdirSync(this.stateFolder, { recursive: true });
    this.command = anchored(program.command);
    const PATH = [join(this.root, 'host'), process.env.PATH].join(delimiter);
    // Only loopback is spoken to, so proxies are in the way, and extra certificates just slow Node's start.
    const { NODE_EXTRA_CA_CERTS: _certificates, ...inherited } = process.env;
    this.env = { ...inherited, HOME: this.home, PATH, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };
    writeScript(join(this.root, 'bin', 'mac'), `export PATH=${quote(PATH)}\n${this.command} "$@"`);
    if (simulator) {
      for (const name of HOST_PROGRAMS) {
        writeScript(join(this.root, 'host', name), `exec ${simulator.standIn(name).map(quote).join(' ')} "$@"`);
      }
      writeScript(join(this.root, 'host', 'open'), 'echo "open is not available in the simulator" >&2; exit 1');
    }
    // A daemon leaves its process group, so it must be told to stop, even after this process is killed.
    const stop = program.stop
      ? anchored(program.stop)
      : `ls ${quote(this.stateFolder)} | grep -qvx config.json && ${this.command} daemon stop`;
    this.withdrawStop = afterDeath(
      `export HOME=${quote(this.home)} PATH=${quote(PATH)}; cd ${quote(process.cwd())}; ${stop}`,
    );
  }

  /** Without `--stop`, only a daemon that has left files in this HOME is known to be ours to end. */
  private get stopCommand(): string | undefined {
    if (this.program.stop) return anchored(this.program.stop);
    const used = readdirSync(this.stateFolder).some((name) => name !== 'config.json');
    return used ? `${this.command} daemon stop` : undefined;
  }

  newFolder(): string {
    return mkdtempSync(join(this.root, 'work-'));
  }

  writeConfig(config: Record<string, unknown>): void {
    writeFileSync(join(this.stateFolder, 'config.json'), formatJson(config));
  }

  run({ run, env, cwd, stdin }: Invocation): Promise<Output> {
    return runShell(this.command, run, { env: { ...this.env, ...env }, cwd, stdin, timeoutMs: this.program.timeoutMs });
  }

  /** Runs a bash script, in which `mac` is the implementation. */
  runScript(path: string, env: Record<string, string> = {}): Promise<Output> {
    const PATH = [join(this.root, 'bin'), this.env.PATH].join(delimiter);
    return runShell('bash', [path], { env: { ...this.env, ...env, PATH }, timeoutMs: this.program.timeoutMs });
  }

  /** Resolves to false if the implementation did not take the order. */
  async stopDaemon(): Promise<boolean> {
    const command = this.stopCommand;
    if (command === undefined) return true;
    const { exit } = await runShell(command, [], { env: this.env, timeoutMs: this.program.timeoutMs });
    // A user's own command may well fail when there is nothing to stop.
    return exit === 0 || this.program.stop !== undefined;
  }

  /** Kills the process named in this HOME's `daemon.pid`. Returns false if there is none. */
  killDaemon(): boolean {
    try {
      const pid = Number(readFileSync(join(this.stateFolder, 'daemon.pid'), 'utf8'));
      return pid > 1 && pid !== process.pid && process.kill(pid, 'SIGKILL');
    } catch {
      return false;
    }
  }

  async dispose(): Promise<void> {
    await attempt(() => this.stopDaemon());
    this.withdrawStop();
    this.removeRoot();
  }
}
