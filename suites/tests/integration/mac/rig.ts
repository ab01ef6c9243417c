import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { type Simulation, startSimulation } from '../../../../src/harness/station/simulation.js';
import { packagePath } from '../../../../src/platform/package.js';
import type { SimulatorOptions } from '../../../../src/simulator/index.js';
import { askDaemon } from './direct.js';

export const MAC = packagePath('dist', 'mac', 'bin', 'mac.cjs');
export const CALCULATOR = 'com.apple.calculator';
export const EDITOR = 'com.apple.TextEdit';
export const LIST = 'dev.portproof.list';
export const SIGN_IN = 'dev.portproof.signin';

type RunOptions = { input?: string | Buffer; env?: Record<string, string> };

/** A user with a scratch HOME. The config is written first, so `mac` never tries its default server. */
export class User {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'mac-')));
  readonly cwd = join(this.root, 'work');
  /** Whether `mac`, `ok` and `fails` skip the client's process. */
  direct = false;
  readonly state: string;
  readonly env: Record<string, string>;

  constructor(config: object, homeName = 'home') {
    const home = join(this.root, homeName);
    this.state = join(home, '.fsq-mac');
    for (const folder of [this.state, this.cwd, join(this.root, 'bin')]) mkdirSync(folder, { recursive: true });
    symlinkSync(MAC, join(this.root, 'bin', 'mac'));
    this.env = { HOME: home, PATH: `${join(this.root, 'bin')}${delimiter}${process.env.PATH}` };
    this.configure(config);
  }

  configure(config: object | string) {
    writeFileSync(join(this.state, 'config.json'), typeof config === 'string' ? config : JSON.stringify(config));
  }

  get daemonPid() {
    return Number(readFileSync(join(this.state, 'daemon.pid'), 'utf8'));
  }

  exec(program: string, argv: string[], { input = '', env }: RunOptions = {}) {
    return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd: this.cwd, env: { ...this.env, ...env }, maxBuffer: 2 ** 26 };
      const child = execFile(program, argv, options, (_, stdout, stderr) =>
        resolve({ status: child.exitCode ?? -1, stdout, stderr }),
      );
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  run(argv: string[], options?: RunOptions) {
    return this.exec(process.execPath, [MAC, ...argv], options);
  }

  async mac(...argv: string[]) {
    const reply = this.direct && (await askDaemon(argv, this.env, this.cwd));
    const { status, stdout } = reply ? { ...reply, status: reply.exit } : await this.run(argv);
    const envelope = JSON.parse(stdout);
    expect(status).toBe(envelope.ok ? 0 : 1);
    return envelope;
  }

  /** The data of a command that must succeed. */
  async ok(...argv: string[]) {
    const { data, error } = await this.mac(...argv);
    expect(error).toBeNull();
    return data;
  }

  /** The error of a command that must fail with this code. */
  async fails(code: string, ...argv: string[]) {
    const { error } = await this.mac(...argv);
    expect(error).toMatchObject({ code });
    return error;
  }

  async leave() {
    await this.run(['daemon', 'stop']);
    rmSync(this.root, { recursive: true, force: true });
  }
}

/** Real Appium and driver in front of the simulator, and one user of them, for a test file. */
export function useRig(options: SimulatorOptions = {}) {
  let simulation: Simulation;
  let user: User;
  beforeAll(async () => {
    simulation = await startSimulation(options);
    user = new User(simulation.config);
    user.direct = true;
  });
  afterAll(async () => {
    await user?.leave();
    await simulation?.stop();
  });
  return {
    get simulation() {
      return simulation;
    },
    get simulator() {
      return simulation.simulator;
    },
    get user() {
      return user;
    },
    /** A new session with a newly started app, and empty records. */
    async open(app: string) {
      await simulation.simulator.reset();
      await user.ok('session', 'start');
      await user.ok('app', 'launch', app);
      simulation.simulator.clear();
    },
    appState: (app: string) => simulation.simulator.state().apps[app],
    done: (action: string) => simulation.simulator.log().filter((entry) => entry.action === action),
  };
}

export function refOf({ elements }: { elements: { name: string; ref: string }[] }, name: string, nth = 0) {
  return elements.filter((element) => element.name === name)[nth].ref;
}
