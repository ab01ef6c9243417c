import type { Simulator } from '../../simulator/index.js';
import { COMMANDS, commandOf } from './contract.js';
import { attempt, during, Failure, notRun } from './failure.js';
import type { Invocation } from './invocation.js';
import type { Relay } from './relay.js';
import { judge, type Reply } from './reply.js';
import { type MacProgram, Sandbox } from './sandbox.js';
import type { Simulation } from './simulation.js';

const ELSEWHERE =
  "no harmless command reached this run's backend, so no mutation was sent. " +
  'If a daemon with another config is running, end it with --stop';

/** One implementation, wired to the simulator or to a real Appium. Every command passes its guard. */
export class Station {
  readonly sandbox: Sandbox;
  /** Whether the daemon now running has been seen to use our backend. */
  private proven: boolean = false;
  /** Whether the one open session was left for the next `open`. */
  hasSpareSession: boolean = false;
  private honoursHost: boolean | undefined = undefined;
  private mayBeRecording: boolean = false;
  /** The open sessions, while every reply has been as expected. Knowing them saves a command in each scenario. */
  private sessions: Set<unknown> | undefined = new Set();

  constructor(
    program: MacProgram,
    readonly relay: Relay,
    /** Absent with `--backend`. */
    readonly simulation: Simulation | undefined,
  ) {
    this.sandbox = new Sandbox(program, simulation?.simulator);
    this.configure();
  }

  get simulator(): Simulator {
    if (!this.simulation) throw notRun('needs the simulator');
    return this.simulation.simulator;
  }

  configure(extra: Record<string, unknown> = {}): void {
    this.sandbox.writeConfig({ ...this.simulation?.config, server_url: this.relay.url, ...extra });
  }

  /** Runs a command and judges its reply. Anything but a SAFE command waits for the proof. */
  async mac(invocation: Invocation): Promise<Reply> {
    const command = commandOf(invocation.run) ?? '';
    if (COMMANDS.get(command) !== 'SAFE') await this.prove();
    this.mayBeRecording ||= command === 'trace.start';
    const { sessions } = this;
    this.sessions = undefined;
    const reply = judge(invocation, await this.sandbox.run(invocation));
    if (command === 'session.start') sessions?.add(reply.envelope?.data?.session_id);
    if (command === 'session.end') sessions?.delete(reply.envelope?.data?.ended);
    this.sessions = sessions;
    return reply;
  }

  async script(path: string, env?: Record<string, string>): Promise<Reply> {
    await this.prove();
    this.sessions = undefined;
    return this.sandbox.runScript(path, env);
  }

  /** A scratch HOME is no proof: a daemon on a fixed port may still hold the config of someone's real Mac. */
  async prove(): Promise<void> {
    if (this.proven) return;
    const failure = await attempt(() => this.probe());
    if (!this.proven) throw notRun(failure ? `${failure.message.trim()}; ${ELSEWHERE}` : ELSEWHERE);
  }

  /** Whether questions for the host go to the stand-in, and so not to the real desktop. */
  async hostIsSimulated(): Promise<boolean> {
    const { simulator } = this;
    if (this.honoursHost === undefined) {
      const before = simulator.counts().hostQuestions;
      await this.inOwnSession((session) => this.sandbox.run({ run: ['app', 'list', ...session] }));
      this.honoursHost = simulator.counts().hostQuestions > before;
    }
    return this.honoursHost;
  }

  /** Starts a session and launches the app in it. Only the effect counts: the reply may depend on the host. */
  async open(bundleId: string): Promise<void> {
    if (!this.hasSpareSession)
      await during('setting up, mac session start', () => this.mac({ run: ['session', 'start'] }));
    this.hasSpareSession = false;
    await during(`setting up, mac app launch ${bundleId}`, async () => {
      const { envelope } = await this.mac({ run: ['app', 'launch', bundleId], expect: 'any' });
      const frontmost = this.simulation?.simulator.state().frontmost ?? bundleId;
      if (frontmost === bundleId) return;
      this.proven = false;
      throw new Failure('the simulator did not launch the app', { actual: envelope });
    });
  }

  async endDaemon(how: 'stop' | 'kill'): Promise<void> {
    const ended = how === 'kill' ? this.sandbox.killDaemon() : await this.sandbox.stopDaemon();
    if (!ended && how === 'kill') throw new Failure('~/.fsq-mac/daemon.pid names no process');
    if (!ended) throw notRun('needs a new daemon, and `daemon stop` failed: give --stop');
    this.proven = this.hasSpareSession = false;
    this.sessions = undefined;
  }

  /** Puts back what a scenario changed. A daemon that is not proven may be someone else's, and is left alone. */
  async tidy({ keepSession = false } = {}): Promise<void> {
    this.hasSpareSession = keepSession && this.proven && this.sessions?.size === 1;
    this.relay.down = false;
    await this.simulation?.simulator.heal();
    if (this.proven && (await attempt(() => this.endEverything()))) await attempt(() => this.endDaemon('stop'));
    await this.simulation?.simulator.reset();
  }

  private async endEverything(): Promise<void> {
    if (this.mayBeRecording) await this.sandbox.run({ run: ['trace', 'stop'] });
    this.mayBeRecording = false;
    if (this.hasSpareSession) return;
    for (const id of [...(this.sessions ?? (await this.listSessions()))]) {
      await this.mac({ run: ['session', 'end', '--session', String(id)] });
    }
    this.sessions = new Set();
  }

  private async listSessions(): Promise<unknown[]> {
    const { envelope } = await this.mac({ run: ['session', 'list'] });
    return ((envelope?.data?.sessions ?? []) as { session_id: string }[]).map(({ session_id }) => session_id);
  }

  /** Replies are read leniently here, so that a malformed envelope fails scenarios and does not just prevent them. */
  private async inOwnSession(work: (sessionFlag: string[]) => Promise<unknown>): Promise<void> {
    const { stdout, stderr, exit } = await this.sandbox.run({ run: ['session', 'start'] });
    const id = /"session_id":\s*"([^"]+)"/.exec(stdout)?.[1];
    if (!id)
      throw new Failure(
        `session start gave no session, exit status ${exit}: ${(stdout + stderr).slice(0, 200) || 'no output'}`,
      );
    await work(['--session', id]).finally(() => this.sandbox.run({ run: ['session', 'end', '--session', id] }));
  }

  private probe(): Promise<void> {
    const seen = (): number => this.simulation?.simulator.counts().requests ?? this.relay.requests;
    return this.inOwnSession(async (session) => {
      const before = seen();
      const { exit } = await this.sandbox.run({ run: ['element', 'inspect', ...session] });
      this.proven = seen() > before;
      if (this.proven) return;
      if (exit === 0) throw new Failure('element inspect was answered from somewhere else');
      // fsq-mac has no backend session before `app launch`. Its doctor, though, asks the daemon's Appium for /status.
      const relayed = this.relay.requests;
      await this.sandbox.run({ run: ['doctor', 'backend'] });
      this.proven = this.relay.requests > relayed;
    });
  }
}
