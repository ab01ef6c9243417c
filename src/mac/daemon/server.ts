import { once } from 'node:events';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { type Envelope, failure, success } from '../contract/envelope.js';
import { toMacError } from '../contract/error.js';
import { stateFiles } from '../state/state-files.js';
import wire from '../state/wire.cjs';
import { parseCommandLine } from '../syntax/argv.js';
import { render } from '../syntax/render.js';
import { Engine } from './engine.js';
import { HttpRoute } from './http.js';

const IDLE_MS = 30 * 60_000;
const WATCH_MS = 2000;

type Answer = [outcome: wire.Header['outcome'], output?: string];

const answerWith = (envelope: Envelope, output = JSON.stringify(envelope)): Answer => [
  envelope.ok ? 'ok' : 'failed',
  output,
];

function readRequest(socket: Socket): Promise<wire.Request> {
  return new Promise<string>((resolve, reject) => {
    let line = '';
    socket.setEncoding('utf8').on('data', (chunk: string) => {
      line += chunk;
      if (chunk.endsWith('\n')) resolve(line);
    });
    socket.on('error', reject).on('close', reject);
  }).then(JSON.parse);
}

/** Serves one request per connection on a socket in the state folder, which is the working directory. */
class Daemon {
  readonly #engine: Engine;
  readonly #http: HttpRoute;
  readonly #ended = new AbortController();
  #socketId = 0;
  #busy = 0;
  #lastUsed = performance.now();
  #closing: Promise<void> | undefined;

  constructor(readonly folder: string) {
    this.#engine = new Engine(folder);
    this.#http = new HttpRoute(folder, (name, args, caller) =>
      this.#working(() => this.#engine.call(name, args, caller)),
    );
  }

  async run(): Promise<void> {
    // The socket has its mode from the start, so no other user can ever open it.
    const mask = process.umask(0o177);
    const server = createServer((socket) => this.#serve(socket)).listen(wire.SOCKET);
    process.umask(mask);
    await once(server, 'listening');
    this.#socketId = statSync(wire.SOCKET).ino;
    const files = stateFiles(this.folder);
    for (const stale of [files.sessions, files.port, files.token]) rmSync(stale, { recursive: true, force: true });
    writeFileSync(files.pid, `${process.pid}\n`);
    process.send?.('listening', () => process.connected && process.disconnect());

    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => this.#end());
    setInterval(() => {
      const idle = this.#busy === 0 && performance.now() - this.#lastUsed > IDLE_MS;
      if (idle || !this.#ownsSocket()) this.#end();
    }, WATCH_MS);
    await once(this.#ended.signal, 'abort');
  }

  #end(): void {
    this.#close().finally(() => this.#ended.abort());
  }

  /** Not once the folder is deleted, or another daemon has taken over: no client can reach this one then. */
  #ownsSocket(): boolean {
    return statSync(wire.SOCKET, { throwIfNoEntry: false })?.ino === this.#socketId;
  }

  /** The socket goes last: a successor's backend session would not survive the closing of this one's. */
  #close(): Promise<void> {
    this.#closing ??= this.#engine.loader.close().finally(() => {
      this.#http.close();
      if (!this.#ownsSocket()) return;
      const { pid, sessions } = stateFiles(this.folder);
      for (const path of [pid, sessions, wire.SOCKET]) rmSync(path, { recursive: true, force: true });
    });
    return this.#closing;
  }

  async #working<T>(work: () => Promise<T>): Promise<T> {
    this.#busy++;
    try {
      return await work();
    } finally {
      this.#busy--;
      this.#lastUsed = performance.now();
    }
  }

  async #serve(socket: Socket): Promise<void> {
    const gone = new AbortController();
    socket.on('close', () => gone.abort(null));
    try {
      const request = await readRequest(socket);
      const [outcome, output = ''] =
        'control' in request
          ? await this.#control(request)
          : await this.#working(() => this.#answer(request, gone.signal));
      socket.end(`${JSON.stringify({ outcome, bytes: Buffer.byteLength(output) })}\n${output}`, () => {
        if (this.#closing && 'control' in request) this.#end();
      });
    } catch {
      socket.destroy();
    }
  }

  async #answer(request: Exclude<wire.Request, { control: string }>, signal: AbortSignal): Promise<Answer> {
    if (request.build !== wire.BUILD || this.#closing) return ['outdated'];
    const caller = { cwd: request.cwd, secrets: request.secrets, signal };
    // A fault of the route shows in `mac daemon status`, and is no reason to fail a command.
    this.#followConfig().catch(() => {});
    if ('command' in request) {
      return answerWith(
        await this.#engine.call(request.command, request.args, { ...caller, confined: request.confined }),
      );
    }
    const line = parseCommandLine(request.argv);
    if (line.kind !== 'command') return ['declined'];
    const envelope = await this.#engine.call(line.command.name, line.args, caller);
    return answerWith(envelope, render(envelope, line));
  }

  async #followConfig(): Promise<number | undefined> {
    return this.#http.listenOn((await this.#engine.loader.current()).config.http_port);
  }

  /** These work between any two builds. */
  async #control({ control, build }: Extract<wire.Request, { control: string }>): Promise<Answer> {
    const { sessions, recording } = this.#engine;
    if (control === 'ping') return ['ok'];
    if (control === 'status') {
      const data = {
        running: true,
        pid: process.pid,
        build: wire.BUILD,
        outdated: build !== wire.BUILD,
        sessions: sessions.all.length,
      };
      return this.#followConfig().then(
        (port) =>
          answerWith(
            success('daemon.status', { ...data, memory_bytes: process.memoryUsage.rss(), http_port: port ?? null }),
          ),
        (cause: unknown) => answerWith(failure('daemon.status', toMacError(cause).with({ details: data }))),
      );
    }
    if (control === 'retire' && !this.#closing) {
      // Another client may have replaced the old daemon already.
      if (build === wire.BUILD) return ['ok'];
      if (sessions.all.length > 0 || recording || this.#busy > 0) return ['failed'];
    }
    // A signal or the idle limit cuts a recording short, and so leaves it unfinished.
    recording?.stop();
    await this.#close();
    return answerWith(success('daemon.stop', { stopped: true, pid: process.pid }));
  }
}

/** Resolves when the daemon has been stopped, has been idle for 30 minutes, or has lost its socket. */
export function runDaemon(folder: string): Promise<void> {
  return new Daemon(folder).run();
}
